"""Which plays a hand has in Dou Dizhu, and which of them beat the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tramp_rules import climbing, masks
from tramp_rules.actions import Action
from tramp_rules.cards import BaseCard, mask_of
from tramp_rules.climbing import ClimbingEngine, Plan
from tramp_rules.games.doudizhu.book import Book
from tramp_rules.games.doudizhu.choices import Choices, counts_in
from tramp_rules.games.doudizhu.forms import Form, Forms
from tramp_rules.games.doudizhu.plays import Play, code_in
from tramp_rules.games.doudizhu.position import DoudizhuPosition
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS, counts_of, rank_of, tally
from tramp_rules.games.doudizhu.reading import lacking, read_codes
from tramp_rules.games.doudizhu.settings import WildRanks
from tramp_rules.games.doudizhu.shapes import Loading, Shape, plain_shapes
from tramp_rules.games.doudizhu.tables import BOMB_LEVEL, Tables
from tramp_rules.kernel import Refusal, knowledge
from tramp_rules.kernel.hooks import Hooks
from tramp_rules.text import Text


class RankedPlan(Plan):
    """A plan with what comparing needs."""

    __slots__ = ("form",)

    def __init__(self, play: Play, hooks: Hooks, form: Form) -> None:
        super().__init__(play, hooks)
        self.form = form


class _ByWild(dict[str, Forms]):
    """The forms of plays under each set of wild ranks."""

    def __init__(self, engine: Comparer) -> None:
        self._engine = engine

    def __missing__(self, wild: str) -> Forms:
        return self.setdefault(wild, Forms(Book(self._engine, self._engine.tables, wild)))


def is_stronger(play: Form, top: Form) -> bool:
    strength = play.strength
    return strength > top.strength and (strength >= BOMB_LEVEL or play.kind == top.kind)


class Comparer(ClimbingEngine[DoudizhuPosition]):
    """The part of the engine that knows shapes and strength."""

    def load_shapes(self, loading: Loading, without: set[str], wild: WildRanks | None) -> None:
        shapes = {shape.name: shape for shape in plain_shapes(loading)}
        given: dict[str, Shape] = {}
        for _, shape in self.hooks["shapes"].call(loading, Shape):
            given.setdefault(shape.name, shape)
        kept = [shape for shape in (shapes | given).values() if shape.name not in without]
        self.tables = Tables(kept, loading, wild)
        self.forms = _ByWild(self)

    def make_plan(self, play: Any) -> RankedPlan:
        return RankedPlan(play, self.hooks, self.forms[play._book.wild][play._code])

    def card_count(self, play: Play) -> int:
        return play.size

    def beats(self, position: DoudizhuPosition, plan: RankedPlan, top: RankedPlan) -> bool:
        return is_stronger(plan.form, top.form)

    def why_weaker(self, position: DoudizhuPosition, play: Play) -> tuple[Text, bool]:
        top: Play = position.top
        if play.is_bomb or top.is_bomb or self.plan(play).form.kind == self.plan(top).form.kind:
            template = Text("{play} は場の {top} より強くありません", "{play} does not beat {top}")
            return template.format(play=play, top=top), play.is_bomb or not top.is_bomb
        template = Text(
            "場と同じ役と枚数（{shape}・{size}枚）で出してください",
            "Follow with the table's combination and size ({shape}, {size})",
        )
        return template.format(shape=top.title, size=top.size), False

    # Listing

    def exposed(self, position: DoudizhuPosition) -> int:
        """The cards that the table knows to be in the hand of the seat whose turn it is."""
        return knowledge.pinned(position.facts, self.players, position.turn)

    def _plays(self, position: DoudizhuPosition, hand: int, codes: list[int]) -> list[Play]:
        forms = self.forms[position.wild]
        return Choices(forms, codes, hand, self.exposed(position), False).plays()

    def plays_in(self, position: DoudizhuPosition, hand: int) -> Sequence[Play]:
        book = self.forms[position.wild].book
        return self._plays(position, hand, book.codes(hand, self.tables.leads))

    def plays_over(self, position: DoudizhuPosition, hand: int, top: RankedPlan) -> Sequence[Play]:
        book = self.forms[position.wild].book
        return self._plays(position, hand, book.codes(hand, top.form.shelves, top.form.strength))

    def attempts(self, position: DoudizhuPosition) -> Sequence[Action]:
        return self.plays_in(position, position.zones[position.turn])

    def allowable(self, position: DoudizhuPosition, cards: int) -> tuple[Play, ...]:
        return tuple([p for p in self.plays_in(position, cards) if self.plan(p).allows.impls])

    def extensions(
        self, position: DoudizhuPosition, actions: Sequence[Action], chosen: Counter[BaseCard]
    ) -> set[BaseCard]:
        assert position.actor is not None
        hand, taken = position.zones[position.actor], mask_of(chosen.elements())
        if chosen.total() > masks.size(hand) or not masks.contains(hand, taken):
            return set()
        ranks, wanted = int.from_bytes(tally(taken), "little"), 0
        for counts in counts_in(actions):
            if masks.contains(counts, ranks):
                wanted |= counts - ranks
        left = self.pack.cards(hand - taken)
        return {card for card in left if wanted & 127 * counts_of(rank_of(card))}

    # One action

    def recognise(self, position: DoudizhuPosition, play: climbing.Play) -> Play | None:
        book = self.forms[position.wild].book
        if not isinstance(play, Play):
            return None
        if play._book is book:
            return play
        code = code_in(book, play)
        return None if code is None else Play(book, code, play.mask)

    def _as_held(self, position: DoudizhuPosition, code: int) -> Play:
        """The play of this code with the cards of the seat whose turn it is."""
        hand = position.zones[position.turn]
        return self.forms[position.wild][code].play(hand, self.exposed(position))

    def refusal(self, position: DoudizhuPosition, action: Action) -> Refusal | None:
        if isinstance(action, Play):
            book = self.forms[position.wild].book
            code = code_in(book, action)
            if code is None:
                return Refusal(Text("いまは役になりません", "That is no combination now"))
            if reason := lacking(book, position.zones[position.turn], code & ALL_COUNTS):
                return Refusal(reason)
            action = self._as_held(position, code)
        return super().refusal(position, action)

    def act(self, position: DoudizhuPosition, seat: int, action: Action) -> None:
        if isinstance(action, Play):
            code = code_in(self.forms[position.wild].book, action)
            assert code is not None
            action = self._as_held(position, code)
        super().act(position, seat, action)

    def read(self, position: DoudizhuPosition, text: str) -> Sequence[Action]:
        if word := self.read_word(position, text):
            return [word]
        assert position.actor is not None
        book, hand = self.forms[position.wild].book, position.zones[position.actor]
        codes, is_natural = read_codes(book, hand, text)
        plays = self._plays(position, hand, codes)
        if is_natural and len(plays) > 1 and position.prompt is None:
            bare = [p for p in plays if not p.kickers and self.refusal(position, p) is None]
            return bare or plays
        return plays

    def sort(self, position: DoudizhuPosition, cards: Sequence[Any]) -> tuple[BaseCard, ...]:
        return tuple(sorted(cards, key=lambda card: self.tables.order.index(rank_of(card))))
