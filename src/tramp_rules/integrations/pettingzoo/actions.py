"""Any action of any rule set, as a few choices out of one fixed list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from zlib import crc32

import attrs

from tramp_rules.actions import PASS, Action, Pick, RankChoice, SeatChoice, in_pack_order
from tramp_rules.bots.style import shortlist
from tramp_rules.cards import BaseCard, Rank
from tramp_rules.errors import IllegalAction
from tramp_rules.kernel.game import Game
from tramp_rules.kernel.view import View
from tramp_rules.text import Text

OPTIONS = 57
"""With this many slots, no two words of the bundled games share one."""
_MOST_OFFERED = 20_000


class ActionIds:
    """Where each kind of choice lies in one game's action space."""

    def __init__(self, game: Game) -> None:
        self.cards = game.engine().pack.kinds
        self.done = len(self.cards)
        self.passing = self.done + 1
        self.more = self.passing + 1
        self.ranks = self.more + 1
        self.seats = self.ranks + len(Rank)
        self.options = self.seats + game.players
        self.size = self.options + OPTIONS


@attrs.frozen
class Draft:
    """An action that a seat has begun to choose."""

    ids: ActionIds
    view: View
    legal: Sequence[Action]
    """The legal actions that hold the chosen cards. A question for cards is never listed."""
    chosen: tuple[BaseCard, ...] = ()
    is_reading: bool = False
    """Whether the cards are settled, and what is left is to say how they are read."""
    page: int = 0

    @classmethod
    def begin(cls, ids: ActionIds, view: View) -> Draft:
        legal = view.legal_actions()
        return cls(ids, view, legal if view.prompt else shortlist(legal, _MOST_OFFERED))

    @property
    def _wants_cards(self) -> bool:
        return self.view.prompt is not None and self.view.prompt.kind == "cards"

    @cached_property
    def _addable(self) -> Sequence[BaseCard]:
        held, prompt = Counter(self.chosen), self.view.prompt
        if prompt is not None and self._wants_cards:
            return list(Counter(prompt.choices) - held) if len(self.chosen) < prompt.max else []
        return list({card for action in self.legal for card in Counter(action.cards) - held})

    @cached_property
    def _complete(self) -> Sequence[Action]:
        """The legal actions that are made of exactly the chosen cards."""
        if self._wants_cards:
            action = Pick(self.chosen) if self.chosen else PASS
            return [action] if action in self.legal else []
        return [action for action in self.legal if len(action.cards) == len(self.chosen)]

    @cached_property
    def choices(self) -> Mapping[int, Action | BaseCard | str]:
        """For each id that may be chosen now: a whole action, a card to add, `done` or `more`."""
        ids = self.ids
        found: dict[int, Action | BaseCard | str] = {}
        options = list(self._complete) if self.is_reading else []
        if not self.is_reading:
            found |= {card.index: card for card in self._addable}
            if self.chosen and self._complete:
                found[ids.done] = "done"
            for action in () if self.chosen else self._complete:
                if (own := self._own_id(action)) is None:
                    options.append(action)
                else:
                    found[own] = action
        for number, action in enumerate(options[self.page * OPTIONS :][:OPTIONS]):
            slot = number if self.is_reading else crc32(str(action).encode()) % OPTIONS
            while ids.options + slot in found:
                slot = (slot + 1) % OPTIONS
            found[ids.options + slot] = action
        if len(options) > (self.page + 1) * OPTIONS:
            found[ids.more] = "more"
        return dict(sorted(found.items()))

    def _own_id(self, action: Action) -> int | None:
        if action == PASS:
            return self.ids.passing
        if isinstance(action, RankChoice):
            return self.ids.ranks + action.rank - Rank.THREE
        if isinstance(action, SeatChoice) and self.view.seat is not None:
            return self.ids.seats + (action.seat - self.view.seat) % self.view.game.players
        return None

    def after(self, number: int) -> Draft | Action:
        """The draft after a choice that `choices` has, or the action that it completes."""
        choice = self.choices[number]
        if isinstance(choice, Action):
            return choice
        if number == self.ids.more:
            return attrs.evolve(self, page=self.page + 1)
        draft = self
        if isinstance(choice, BaseCard):
            chosen, legal = in_pack_order((*self.chosen, choice)), self.legal
            if not self._wants_cards:
                copies = chosen.count(choice)
                legal = [action for action in legal if action.cards.count(choice) >= copies]
            draft = Draft(self.ids, self.view, legal, chosen)
            if draft._addable:
                return draft
        readings = draft._complete
        return readings[0] if len(readings) == 1 else attrs.evolve(draft, is_reading=True, page=0)

    def path_to(self, action: Action) -> list[int]:
        """The choices that lead from here to a legal action."""
        path: list[int] = []
        step: Draft | Action = self
        while isinstance(step, Draft):
            ids = {choice: number for number, choice in step.choices.items()}
            lacking = list(Counter(action.cards) - Counter(step.chosen))
            wanted: list[Action | BaseCard | str] = [action, "more"]
            if action.cards and not step.is_reading:
                wanted = [lacking[0] if lacking else "done"]
            number = next((ids[each] for each in wanted if each in ids), None)
            if number is None:
                break
            path.append(number)
            step = step.after(number)
        if step != action:
            raise IllegalAction(
                Text(
                    f"すでに選んだカードからは {action} にできません",
                    f"The cards already chosen cannot become {action}",
                )
            )
        return path
