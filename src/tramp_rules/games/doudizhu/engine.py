"""A round of Dou Dizhu from the deal to the result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from tramp_rules.cards import labels
from tramp_rules.climbing import Stage
from tramp_rules.errors import PluginError, RulesError
from tramp_rules.games.doudizhu import dealing
from tramp_rules.games.doudizhu.context import Attempt, Scoring, Spot, Turn
from tramp_rules.games.doudizhu.effects import Appointed, DealtAgain
from tramp_rules.games.doudizhu.position import KITTY, DoudizhuPosition
from tramp_rules.games.doudizhu.rule import DoudizhuRule
from tramp_rules.games.doudizhu.settings import (
    Add,
    Deck,
    Multiply,
    NoStake,
    OpenKitty,
    RankOrder,
    Setting,
    WildRanks,
    Without,
)
from tramp_rules.games.doudizhu.shapes import Loading
from tramp_rules.games.doudizhu.shortcuts import Shortcuts
from tramp_rules.kernel import Mode, Setup, payment
from tramp_rules.kernel.game import Game
from tramp_rules.text import Text

S = TypeVar("S", bound=Setting)
_LAST = 1000
_appointed = lru_cache(maxsize=256)(Appointed)
_BID = Text("競りの点", "The bid")


class Doudizhu(Shortcuts):
    title = Text("闘地主", "Dou Dizhu")
    aliases = ("斗地主", "鬥地主", "ddz", "fight the landlord")
    rule_base = DoudizhuRule
    position_type = DoudizhuPosition
    context = Turn
    outlook = Spot
    attempt = Attempt
    shared_zones = (*Shortcuts.shared_zones, KITTY)
    seats = (3, 4)
    default_players = 3
    setup_keys = ("hands", "kitty", "leader", "landlord", "wild")
    fact_names = ("landlord", "bid", "bids", "wild", "kitty", "plays")

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__(game, mode)
        settings = [each for _, each in self.hooks["settings"].call(Loading(game), Setting)]

        def first(kind: type[S]) -> S | None:
            return next((each for each in settings if isinstance(each, kind)), None)

        deck, order = first(Deck) or Deck(), first(RankOrder) or RankOrder()
        if self.players not in deck.players:
            template = Text(
                "このルールは{n}人で遊びます: players={given}",
                "These rules take {n} players, not players={given}",
            )
            counts = Text.join(deck.players, "か", " or ")
            raise RulesError(template.format(n=counts, given=self.players))
        self.deck, self.chainable = deck.cards, order.chainable
        self.hand_size = (len(self.deck) - deck.kitty) // self.players
        largest = len(self.deck) - self.hand_size * (self.players - 1)
        loading = Loading(game, self.deck, order.ranks + "BR", order.chainable, largest)
        for rule, reason in self.hooks["check"].call(loading, Text):
            raise RulesError(Text.join([rule, reason], ": ", ": "))
        without = {name for each in settings if isinstance(each, Without) for name in each.shapes}
        self.load_shapes(loading, without, first(WildRanks))
        singles = {body.ranks for body in self.tables.by_size.get(1, ())}
        if not singles.issuperset(loading.sets(1)):
            raise RulesError(
                Text(
                    "どのカードも1枚で出せなければなりません", "Every card must be a play by itself"
                )
            )
        self.load_shortcuts()
        self._shows_kitty = first(OpenKitty) is not None
        self._has_stakes = first(NoStake) is None

    def _then(self, position: DoudizhuPosition, hook: str, step: str, *args: Any) -> None:
        """Call a hook, and the engine's next step once its effects are done."""
        position.stage = Stage.AT_ONCE
        if self.hooks[hook].impls:
            context = Turn if position.winner is None else Scoring
            position.run(self.hooks[hook], context(position))
        if position.agenda:
            position.later(_LAST, step, *args)
        else:
            getattr(self, step)(position, *args)

    # The deal and the auction

    def begin(
        self, position: DoudizhuPosition, setup: Setup, last: DoudizhuPosition | None
    ) -> None:
        self.seat_everyone(position)
        position.first_bidder, landlord = setup.seat("leader"), setup.seat("landlord")
        position.fixed_wild = dealing.given_wild(self, setup)
        hands, kitty = dealing.given_cards(self, setup)
        if hands is None:
            dealing.deal(position, kitty, last)
        else:
            dealing.lay_out(position, hands, kitty or ())
        self._then(position, "on_deal", "open_auction", landlord)

    def deal_again(self, position: DoudizhuPosition, rule: str) -> None:
        position.gather()
        position.forget("trick", "round")
        position.agenda = position.bids = ()
        position.first_bidder, position.bid, position.wild = None, 0, ""
        position.emit(DealtAgain(rule=rule))
        dealing.deal(position, None, None)
        self._then(position, "on_deal", "open_auction", None)

    def open_auction(self, position: DoudizhuPosition, landlord: int | None) -> None:
        if landlord is None and position.landlord is None:
            self._then(position, "auction", "close_auction", None)
        else:
            self.close_auction(position, landlord)

    def close_auction(self, position: DoudizhuPosition, given: int | None) -> None:
        if position.landlord is None:
            self.appoint(position, given or 0, 1, None)
        self._then(position, "on_landlord", "choose_leader", given)

    def appoint(self, position: DoudizhuPosition, seat: int, bid: int, rule: str | None) -> None:
        position.landlord, position.bid, position.turn = seat, bid, seat
        position.emit(_appointed(seat, bid, rule=rule))
        kitty = position.cards(KITTY)
        if self._shows_kitty:
            position.kitty = kitty
        position.transfer(KITTY, seat, kitty, shown=self._shows_kitty)

    def choose_leader(self, position: DoudizhuPosition, given: int | None) -> None:
        hook = self.hooks["first_leader"]
        if given is None and hook.impls and (named := hook.call(Turn(position), int)):
            rule, position.turn = named[0]
            if not 0 <= position.turn < self.players:
                raise PluginError(rule, hook.name, ValueError(f"there is no seat {position.turn}"))

    # Tricks and the end

    def clear(self, position: DoudizhuPosition, rule: str | None = None, won: bool = True) -> None:
        trick = position.trick
        Shortcuts.clear(self, position, rule, won)
        position.earlier += trick

    def settle_places(self, position: DoudizhuPosition) -> None:
        if position.winner is None and not all(position.zones[: self.players]):
            position.later(Stage.PLACES, "end_round", None, first=True)

    def end_round(self, position: DoudizhuPosition, order: Sequence[int] | None) -> None:
        """The side of the first empty hand wins, or of the first in `order`; else nobody does."""
        position.agenda, position.resolution = (), None
        lap = position.laps[position.turn]
        first = order or [seat for seat in (lap[-1], *lap) if not position.zones[seat]]
        if position.winner is not None:
            position.finish(order)
        elif position.landlord is None or not first:
            position.finish(order, void=True)
        else:
            position.winner = first[0]
            if self._has_stakes:
                self._settle_stakes(position, position.landlord)
            self._then(position, "on_score", "close", order)

    def _settle_stakes(self, position: DoudizhuPosition, landlord: int) -> None:
        scoring = Scoring(position)
        terms: list[tuple[str, Any]] = self.hooks["stake"].call(scoring, (Add, Multiply))
        for rule, term in terms:
            if term.peasant not in (None, *scoring.peasants):
                raise PluginError(rule, "stake", ValueError(f"{term.peasant!r} is no peasant"))
        for peasant in scoring.peasants:
            own = [(rule, term) for rule, term in terms if term.peasant in (None, peasant)]
            sums = [(rule, t.reason, t.points) for rule, t in own if isinstance(t, Add)]
            factors = [(rule, t.reason, t.factor) for rule, t in own if isinstance(t, Multiply)]
            payer, payee = (peasant, landlord) if scoring.landlord_won else (landlord, peasant)
            items = payment(payer, payee, [(None, _BID, position.bid), *sums], factors)
            position.scores += tuple(items)

    def close(self, position: DoudizhuPosition, order: Sequence[int] | None) -> None:
        position.finish(order)

    # What displays show

    def facts(self, position: DoudizhuPosition) -> Mapping[str, Any]:
        return {
            **super().facts(position),
            "landlord": position.landlord,
            "bid": position.bid,
            "bids": position.bids,
            "wild": tuple(position.wild),
            "kitty": position.kitty,
            "plays": tuple([(each.seat, each.play) for each in position.earlier + position.trick]),
            "winner": position.winner,
        }

    def status(self, position: DoudizhuPosition) -> Sequence[Text]:
        seat, bid, notes = position.landlord, position.bid, []
        if seat is not None:
            notes.append(Text(f"地主: 席{seat}（{bid}点）", f"Landlord: seat {seat} at {bid}"))
        elif bid:
            notes.append(Text(f"競り: {bid}点", f"Standing bid: {bid}"))
        if position.kitty:
            notes.append(Text("底札: {c}", "Kitty: {c}").format(c=labels(position.kitty)))
        if position.wild:
            notes.append(Text("癩子: {r}", "Wild: {r}").format(r=" ".join(position.wild)))
        return [*notes, *super().status(position)]
