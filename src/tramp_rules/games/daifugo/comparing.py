"""Which plays a hand has in Daifugo, and which of them beat the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tramp_rules import climbing, masks
from tramp_rules.actions import ANY_RANK, Action, RankChoice
from tramp_rules.cards import BaseCard, Rank, mask_of
from tramp_rules.climbing import ClimbingEngine, Plan
from tramp_rules.errors import PluginError, blaming
from tramp_rules.games.daifugo.order import Order, Weighing
from tramp_rules.games.daifugo.plays import Play, claim
from tramp_rules.games.daifugo.position import DaifugoPosition
from tramp_rules.games.daifugo.reading import read_plays
from tramp_rules.games.daifugo.settings import Loading, WildJokers
from tramp_rules.games.daifugo.shapes import JokerSets, Sets, Shape
from tramp_rules.games.daifugo.tables import MAX_PLAYS, SMALL_POOL, Shelf, shared_tables, too_many
from tramp_rules.kernel import Refusal
from tramp_rules.kernel.hooks import Hooks
from tramp_rules.notation import name_key
from tramp_rules.text import Text

Source = tuple[int, Shelf, bool]
"""A pool's span, its plays of the table's size, and whether every one of them beats the table."""


class RankedPlan(Plan):
    """A plan with what comparing needs. Pairs are indexed by whether the order is inverted."""

    __slots__ = ("kind", "rule", "shape", "sources", "strength")

    def __init__(
        self, play: Play, hooks: Hooks, owner: tuple[str | None, Shape], orders: Sequence[Order]
    ) -> None:
        super().__init__(play, hooks)
        self.rule, self.shape = owner
        self.kind = (play.family, play.size)
        is_plain = self.shape.by_strength and not self.shape.leads_only
        self.strength = tuple([order.strength(play) for order in orders]) if is_plain else None
        self.sources: list[list[Source] | None] = [None, None]


class Comparer(ClimbingEngine[DaifugoPosition]):
    """The part of the engine that knows shapes and strength."""

    def load_shapes(
        self, loading: Loading, ranks: tuple[Rank, ...], wild: WildJokers | None
    ) -> None:
        own = [(None, Sets(wild is not None)), (None, JokerSets())]
        shapes = (*own, *self.hooks["shapes"].call(loading, Shape))
        for rule, shape in shapes:
            with blaming(rule, "shapes"):
                hash(shape)
        self._deck_mask = mask_of(self.deck)
        self.tables = shared_tables(shapes, ranks, wild)
        dealt = [pool.shelf() for pool in self.tables.pools if pool.span & self._deck_mask]
        self._leads = self.tables.lookups(dealt, self._deck_mask)
        self._owners = {shape.name: (rule, shape) for rule, shape in reversed(shapes)}
        self._sources: dict[tuple[Any, ...], list[Source]] = {}
        sets = [pool for pool in self.tables.pools if pool.rule is None]
        singles = [p for pool in sets for p in pool.shelf(1)[mask_of(self.pack.kinds) & pool.span]]
        self.orders = tuple(
            Order(ranks, inverted, self._weigh, singles) for inverted in (False, True)
        )

    def _weigh(self, weighing: Weighing) -> float | None:
        given: list[tuple[str, Any]] = self.hooks["strength"].call(weighing, (int, float))
        return given[0][1] if given else None

    def make_plan(self, play: Any) -> RankedPlan:
        return RankedPlan(play, self.hooks, self._owners[play.shape], self.orders)

    def card_count(self, play: Play) -> int:
        return len(play.cards) or play.size

    def plays_in(self, position: DaifugoPosition, hand: int) -> Sequence[Play]:
        plays: tuple[Play, ...] = ()
        for span, shelf in self._leads:
            if cards := hand & span:
                plays += shelf[cards]
        return plays

    def one_by_one(self, plays: Sequence[climbing.Play]) -> Sequence[climbing.Play]:
        if len(plays) > MAX_PLAYS:
            raise too_many()
        return plays

    def plays_like(self, position: DaifugoPosition, hand: int, like: Play) -> Sequence[Play]:
        pools = [
            pool
            for pool in self.tables.pools
            if (pool.shape.family or pool.shape.name) == like.family
        ]
        return [play for pool in pools for play in pool.shelf(like.size)[hand & pool.span]]

    def plays_over(self, position: DaifugoPosition, hand: int, top: RankedPlan) -> Sequence[Play]:
        plays: list[Play] = []
        for span, shelf, all_beat in self.sources(position, top):
            if cards := hand & span:
                if all_beat:
                    plays += shelf[cards]
                elif found := shelf[cards]:
                    plays += [play for play in found if self.beats(position, self.plan(play), top)]
        return plays

    def sources(self, position: DaifugoPosition, top: RankedPlan) -> list[Source]:
        sources = top.sources[position.inverted]
        if sources is None:
            sources = top.sources[position.inverted] = self._find_sources(position, top)
        return sources

    def _find_sources(self, position: DaifugoPosition, top: RankedPlan) -> list[Source]:
        """The pools worth looking in. A small one is tried whole, once, against this strength."""
        family, size = top.kind
        key = top.strength and (top.kind, position.inverted, top.strength[position.inverted])
        if key and key in self._sources:
            return self._sources[key]
        sources = []
        for pool in self.tables.pools:
            shape, whole = pool.shape, self._deck_mask & pool.span
            if (shape.family or shape.name) != family or shape.leads_only:
                continue
            verdicts = {True, False}
            if masks.size(whole) <= SMALL_POOL and shape.by_strength and key:
                plays = pool.shelf(size)[whole]
                verdicts = {self.beats(position, self.plan(play), top) for play in plays}
            if True in verdicts:
                sources.append((pool.span, pool.shelf(size), False not in verdicts))
        if key:
            self._sources[key] = sources
        return sources

    def beats(self, position: DaifugoPosition, plan: RankedPlan, top: RankedPlan) -> bool:
        if plan.kind != top.kind:
            return False
        if plan.strength and top.strength:
            return plan.strength[position.inverted] > top.strength[position.inverted]
        try:
            order = self.orders[position.inverted]
            return not plan.shape.leads_only and bool(plan.shape.beats(plan.play, top.play, order))
        except Exception as error:
            raise PluginError(plan.rule or "", "shapes", error) from error

    def recognise(self, position: DaifugoPosition, play: climbing.Play) -> Play | None:
        known = self.tables.known.get(play.key)
        if known is not None and (known is play or known == play):
            # The tables may have been emptied since the plan was made; it follows their new play.
            self.plan(known).play = known
            return known
        readings = self.tables.readings(mask_of(play.cards)) if play.cards else ()
        return next((each for _, each in readings if each == play), None)

    def why_weaker(self, position: DaifugoPosition, play: Play) -> tuple[Text, bool]:
        top: Play = position.top
        if self._owners[play.shape][1].leads_only:
            return Text("この役は親しか出せません", "That can only be led"), False
        if (play.family, play.size) != (top.family, top.size):
            rule = self.game.rule(self._owners[top.family][0] or "")
            shape = rule.name if rule else Text("同じ数字", "one rank")
            template = Text(
                "場と同じ出し方（{shape}・{size}枚）で出してください",
                "Follow with the table's shape and size ({shape}, {size} cards)",
            )
            if top.is_set() and top.size > 1:
                template = Text(
                    "場は{size}枚出しです。同じ数字を{size}枚出してください",
                    "Follow with {size} cards of one rank",
                )
            elif top.is_single:
                template = Text(
                    "場は1枚出しです。1枚で出してください", "Follow a single with a single"
                )
            return template.format(shape=shape, size=top.size), False
        template = Text("{play} は場の {top} より強くありません", "{play} does not beat {top}")
        if position.inverted:
            note = Text("（いまは強さが逆転しています）", " (the order is inverted)")
            template = Text.join([template, note], "", "")
        return template.format(play=play.label, top=top.label), True

    def read(self, position: DaifugoPosition, text: str) -> Sequence[Action]:
        word = self.read_word(position, text)
        if word is None and name_key(text).startswith(("RANK", "ランク")):
            word = next((each for each in ANY_RANK if each.answers_to(text)), None)
        return [word] if word else read_plays(position, self.tables, text)

    def why_not(self, position: DaifugoPosition, action: Action) -> Refusal:
        """Where rules add actions to a turn, a rank is judged as the claim of a set."""
        refusal = None
        if isinstance(action, RankChoice) and self._turn_actions.impls:
            size = position.top.size if position.top else 1
            claimed = claim(action.rank, size, self.orders[False].ranks)
            refusal = self.verdict(position, self.plan(claimed))
        return refusal or super().why_not(position, action)

    def sort(self, position: DaifugoPosition, cards: Sequence[Any]) -> tuple[BaseCard, ...]:
        return self.orders[position.inverted].sorted(cards)
