"""Which plays a hand has in Dou Dizhu, and which of them beat the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tramp_rules import climbing, masks
from tramp_rules.actions import PASS, Action
from tramp_rules.cards import BaseCard, mask_of
from tramp_rules.climbing import ClimbingEngine, Plan
from tramp_rules.games.doudizhu.book import Book
from tramp_rules.games.doudizhu.plays import Choices, Play, code_in, counts_in, suited
from tramp_rules.games.doudizhu.position import DoudizhuPosition
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS, counts_of, rank_of, tally
from tramp_rules.games.doudizhu.reading import lacking, read_codes
from tramp_rules.games.doudizhu.settings import WildRanks
from tramp_rules.games.doudizhu.shapes import Loading, Shape, plain_shapes
from tramp_rules.games.doudizhu.tables import BOMB_LEVEL, Tables
from tramp_rules.kernel import Refusal, knowledge
from tramp_rules.kernel.hooks import Hooks
from tramp_rules.text import Text

_ONLY_PASS = (PASS,)
_LEGALITY_HOOKS = ("allows", "forbids", "allows_pass", "forbids_pass", "turn_actions")


class RankedPlan(Plan):
    """A plan with what comparing needs."""

    __slots__ = ("kind", "shelves", "strength")

    def __init__(self, play: Play, hooks: Hooks, tables: Tables) -> None:
        super().__init__(play, hooks)
        self.kind = play._book.body(play._code).kind
        self.strength = play.strength
        self.shelves = tables.over(self.kind, self.strength)


class _Books(dict[str, Book]):
    """A book for each set of wild ranks."""

    def __init__(self, engine: Comparer, tables: Tables) -> None:
        self._engine, self._tables = engine, tables

    def __missing__(self, wild: str) -> Book:
        return self.setdefault(wild, Book(self._engine, self._tables, wild))


class Comparer(ClimbingEngine[DoudizhuPosition]):
    """The part of the engine that knows shapes and strength."""

    def load_shapes(self, loading: Loading, without: set[str], wild: WildRanks | None) -> None:
        shapes = {shape.name: shape for shape in plain_shapes(loading)}
        given: dict[str, Shape] = {}
        for _, shape in self.hooks["shapes"].call(loading, Shape):
            given.setdefault(shape.name, shape)
        kept = [shape for shape in (shapes | given).values() if shape.name not in without]
        self.tables = Tables(kept, loading, wild)
        self.books = _Books(self, self.tables)
        self._has_judges = any(self.hooks[name].impls for name in _LEGALITY_HOOKS)

    def make_plan(self, play: Any) -> RankedPlan:
        return RankedPlan(play, self.hooks, self.tables)

    def card_count(self, play: Play) -> int:
        return play.size

    def beats(self, position: DoudizhuPosition, plan: RankedPlan, top: RankedPlan) -> bool:
        strength = plan.strength
        return strength > top.strength and (strength >= BOMB_LEVEL or plan.kind == top.kind)

    def why_weaker(self, position: DoudizhuPosition, play: Play) -> tuple[Text, bool]:
        top: Play = position.top
        if play.is_bomb or top.is_bomb or self.plan(play).kind == self.plan(top).kind:
            template = Text("{play} は場の {top} より強くありません", "{play} does not beat {top}")
            return template.format(play=play, top=top), play.is_bomb or not top.is_bomb
        template = Text(
            "場と同じ役と枚数（{shape}・{size}枚）で出してください",
            "Follow with the table's combination and size ({shape}, {size})",
        )
        return template.format(shape=top.title, size=top.size), False

    # Listing

    def _exposed(self, position: DoudizhuPosition) -> int:
        return knowledge.pinned(position.facts, self.players, position.turn)

    def _choices(
        self, position: DoudizhuPosition, hand: int, top: RankedPlan | None
    ) -> Choices | None:
        book = self.books[position.wild]
        if top is None:
            codes = book.codes(hand, self.tables.leads)
        else:
            codes = book.codes(hand, top.shelves, top.strength)
        if not codes:
            return None
        exposed = position.marked & hand and self._exposed(position)
        return Choices(book, codes, hand, exposed, top is not None)

    def plays_in(self, position: DoudizhuPosition, hand: int) -> Sequence[Play]:
        return self.plays_over(position, hand, None)

    def plays_over(
        self, position: DoudizhuPosition, hand: int, top: RankedPlan | None
    ) -> Sequence[Play]:
        choices = self._choices(position, hand, top)
        return list(choices.plays()) if choices else []

    def allowable(self, position: DoudizhuPosition, cards: int) -> tuple[Play, ...]:
        return tuple([p for p in self.plays_in(position, cards) if self.plan(p).allows.impls])

    def actions(self, position: DoudizhuPosition) -> Sequence[Action]:
        if self._has_judges or position.restrictions:
            return super().actions(position)
        top = position.top
        under = top and (self.plans.get(top.key) or self.plan(top))
        return self._choices(position, position.zones[position.turn], under) or _ONLY_PASS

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
        book = self.books[position.wild]
        if not isinstance(play, Play):
            return None
        if play._book is book:
            return play
        code = code_in(book, play)
        return None if code is None else Play(book, code, play.mask)

    def _as_held(self, position: DoudizhuPosition, code: int) -> Play:
        """The play of this code with the cards of the seat whose turn it is."""
        hand = position.zones[position.turn]
        exposed = position.marked & hand and self._exposed(position)
        return Play(self.books[position.wild], code, suited(code & ALL_COUNTS, hand, exposed))

    def refusal(self, position: DoudizhuPosition, action: Action) -> Refusal | None:
        if isinstance(action, Play):
            book, hand = self.books[position.wild], position.zones[position.turn]
            if (
                action._book is not book
                or self._has_judges
                or not masks.contains(hand, action.mask)
            ):
                code = code_in(book, action)
                if code is None:
                    return Refusal(Text("いまは役になりません", "That is no combination now"))
                if reason := lacking(book, hand, code & ALL_COUNTS):
                    return Refusal(reason)
                action = self._as_held(position, code)
        return ClimbingEngine.refusal(self, position, action)

    def act(self, position: DoudizhuPosition, seat: int, action: Action) -> None:
        if isinstance(action, Play):
            code = code_in(self.books[position.wild], action)
            assert code is not None
            action = self._as_held(position, code)
        ClimbingEngine.act(self, position, seat, action)

    def read(self, position: DoudizhuPosition, text: str) -> Sequence[Action]:
        if word := self.read_word(position, text):
            return [word]
        assert position.actor is not None
        book, hand = self.books[position.wild], position.zones[position.actor]
        codes, is_natural = read_codes(book, hand, text)
        exposed = knowledge.pinned(position.facts, self.players, position.actor)
        plays = list(Choices(book, codes, hand, exposed, False).plays())
        if is_natural and len(plays) > 1 and position.prompt is None:
            bare = [p for p in plays if not p.kickers and self.refusal(position, p) is None]
            return bare or plays
        return plays

    def sort(self, position: DoudizhuPosition, cards: Sequence[Any]) -> tuple[BaseCard, ...]:
        return tuple(sorted(cards, key=lambda card: self.tables.order.index(rank_of(card))))
