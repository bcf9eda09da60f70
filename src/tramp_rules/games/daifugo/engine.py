"""A round of Daifugo from the deal to the result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from tramp_rules.cards import Rank
from tramp_rules.climbing import Stage
from tramp_rules.climbing.position import TRICK_ZONES
from tramp_rules.errors import PluginError, RulesError
from tramp_rules.games.daifugo import dealing
from tramp_rules.games.daifugo.context import Attempt, Scoring, Spot, Turn
from tramp_rules.games.daifugo.effects import Finished, Placing, Rerank
from tramp_rules.games.daifugo.position import (
    HELD,
    LEFT,
    UNDEALT,
    Closing,
    DaifugoPosition,
    Fall,
    Past,
)
from tramp_rules.games.daifugo.rule import DaifugoRule
from tramp_rules.games.daifugo.settings import (
    Loading,
    Passing,
    RankOrder,
    SetAside,
    Setting,
    WildJokers,
)
from tramp_rules.games.daifugo.shortcuts import Shortcuts
from tramp_rules.kernel import Mode, Setup
from tramp_rules.kernel.effect import NO_TAGS, Secret
from tramp_rules.kernel.game import Game
from tramp_rules.text import Text

S = TypeVar("S", bound=Setting)
_LAST = 1000
_finished = lru_cache(maxsize=1024)(Finished)


def _first(settings: Sequence[Setting], kind: type[S]) -> S | None:
    return next((each for each in settings if isinstance(each, kind)), None)


class Daifugo(Shortcuts):
    title = Text("大富豪", "Daifugo")
    aliases = ("大貧民", "階級闘争", "人生ゲーム", "daihinmin", "daifugō", "daifugou")
    rule_base = DaifugoRule
    position_type = DaifugoPosition
    context = Turn
    outlook = Spot
    attempt = Attempt
    shared_zones = (*TRICK_ZONES, UNDEALT)
    seat_zones = (LEFT, HELD)
    seats = (2, 32)
    default_players = 4
    setup_keys = ("hands", "leader", "previous", "newcomers")
    fact_names = ("inverted", "revolution", "places")

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__(game, mode)
        stated = self.hooks["settings"].call(Loading(game), Setting)
        for rule, each in stated:
            if isinstance(each, RankOrder) and sorted(each.ranks) != list(Rank):
                raise PluginError(rule, "settings", ValueError("list each of the 13 ranks once"))
        settings = [each for _, each in stated]
        self.deck = dealing.build_deck(settings)
        self._set_aside = sum(each.count for each in settings if isinstance(each, SetAside))
        passing = _first(settings, Passing) or Passing()
        self.passing_is_final = passing.is_final
        self.top_plays_on = passing.is_final and passing.top_plays_on
        loading = Loading(game, self.deck, len(self.deck) - self._set_aside)
        dealing.check_table(loading)
        for rule, reason in self.hooks["check"].call(loading, Text):
            raise RulesError(Text.join([rule, reason], ": ", ": "))
        order = _first(settings, RankOrder)
        ranks = tuple(order.ranks if order else Rank)
        self.load_shapes(loading, ranks, _first(settings, WildJokers))
        self.load_shortcuts()
        self._on_finish = self.hooks["on_finish"]

    # The start

    def begin(self, position: DaifugoPosition, setup: Setup, last: DaifugoPosition | None) -> None:
        if last is not None:
            position.seating, position.past = last.seating, _past_after(last)
        previous = setup.order("previous")
        if previous and not (position.past and position.past.order == previous):
            position.past = Past(previous)
        if (new := setup.seats("newcomers")) and (past := position.past):
            position.past = Past(
                past.order,
                1 if past.order[0] in new else past.champion_streak,
                1 if past.order[-1] in new else past.loser_streak,
                new,
            )
        self.seat_everyone(position, position.seating)
        hands, leader = Secret(setup.hands()), setup.seat("leader")
        position.run(self.hooks["before_deal"], Turn(position))
        if position.agenda:
            position.later(_LAST, "deal", hands, leader)
        else:
            self.deal(position, hands, leader)

    def deal(self, position: DaifugoPosition, hands: Secret, leader: int | None) -> None:
        position.stage = Stage.AT_ONCE
        if hands.value is None:
            dealing.deal(position, self._set_aside)
        else:
            dealing.deal_given(position, hands.value)
        position.run(self.hooks["on_round_start"], Turn(position))
        if position.agenda:
            position.later(_LAST, "choose_leader", leader)
        else:
            self.choose_leader(position, leader)

    def choose_leader(self, position: DaifugoPosition, leader: int | None) -> None:
        if leader is None:
            named = self.hooks["first_leader"].call(Turn(position), int)
            rule, leader = named[0] if named else ("", 0)
            if not 0 <= leader < self.players:
                raise PluginError(rule, "first_leader", ValueError(f"there is no seat {leader}"))
        position.turn = leader

    # Tricks

    def before_play(self, position: DaifugoPosition) -> tuple[bool, bool]:
        return position.revolution, position.inverted

    def clear(self, position: DaifugoPosition, rule: str | None = None, won: bool = True) -> None:
        Shortcuts.clear(self, position, rule, won)
        if position.inversion:
            position.inversion -= 1
            position.inverted = position.revolution != bool(position.inversion)

    def on_stuck(self, position: DaifugoPosition, seat: int) -> None:
        """The leader goes to the bottom; it is a foul if a ban on one of its plays is tagged so."""
        plays = self.plays_in(position, position.zones[seat])
        bans = [ban for play in plays for ban in self.objections(position, seat, self.plan(play))]
        rule, ban = next((each for each in bans if "foul" in each[1].tags), bans[0])
        self.place(position, seat, "bottom", ban.tags & {"foul"}, rule, None)

    # Places

    def settle_places(self, position: DaifugoPosition) -> None:
        """Let the next empty hand finish, with all that follows from it, or end the round."""
        active, now = position.active, position.resolution
        if position.closing is not None:
            return
        if not active & (active - 1):
            self.end_round(position, None)
            return
        lap = position.laps[now.played.seat if now else position.turn]
        for seat in (lap[-1], *lap):
            if active >> seat & 1 and not position.zones[seat]:
                played = now.played if now else None
                if self._on_finish.impls:
                    position.later(Stage.PLACES, "go_out", seat, played, first=True)
                    position.run(self._on_finish, Turn(position, played, seat), played)
                else:
                    self.go_out(position, seat, played)
                return

    def go_out(self, position: DaifugoPosition, seat: int, cause: Any) -> None:
        if position.active >> seat & 1 and not position.zones[seat]:
            self.place(position, seat, "next", NO_TAGS, None, cause)
        else:
            self.settle_places(position)

    def place(
        self,
        position: DaifugoPosition,
        seat: int,
        how: Placing,
        tags: frozenset[str],
        rule: str | None,
        cause: Any,
    ) -> None:
        """Take a seat out of play. What rules make of that comes before any other finish."""
        if position.closing or (how == "top" and position.out[:1] == (seat,)):
            return
        others = position.out
        if seat in others:
            others = tuple([other for other in others if other != seat])
        elif not position.active >> seat & 1:  # it is at the bottom
            return
        position.active &= ~(1 << seat)
        if position.zones[seat]:
            position.move(seat, self.layout[LEFT.of(seat)], position.zones[seat])
        if how == "bottom":
            position.out, position.fallen = others, (*position.fallen, Fall(seat, tags))
            place = self.players - len(position.fallen)
        else:
            position.out = (seat, *others) if how == "top" else (*others, seat)
            place = position.out.index(seat)
        if not position.is_pending("settle_places", "go_out"):
            position.later(Stage.PLACES, "settle_places", first=True)
        position.stage = max(position.stage, Stage.PLACES)
        position.emit(_finished(seat, place, how, tags, rule=rule), cause)

    def end_round(self, position: DaifugoPosition, order: Sequence[int] | None) -> None:
        position.agenda, position.stage, position.resolution = (), Stage.AT_ONCE, None
        position.set_off = ()
        if position.closing is not None:
            self.close(position)
            return
        if order is None:
            order = self._ranked(position)
        position.closing = Closing(tuple(order))
        position.run(self.hooks["on_score"], Scoring(position))
        position.later(_LAST, "close")

    def _ranked(self, position: DaifugoPosition) -> list[int]:
        # Only a round that a rule ends early has several seats in play; smaller hands rank higher.
        playing = [seat for seat in range(self.players) if position.active >> seat & 1]
        if len(playing) > 1:
            playing.sort(key=lambda seat: len(position.cards(seat)))
        order = [*position.out, *playing, *[fall.seat for fall in reversed(position.fallen)]]
        position.closing = Closing(tuple(order))
        for rule, move in self.hooks["on_rank"].call(Scoring(position), Rerank):
            if move.seat not in order or move.place not in range(self.players):
                raise PluginError(rule, "on_rank", ValueError(f"no such seat or place: {move}"))
            order.remove(move.seat)
            order.insert(move.place, move.seat)
        return order

    def close(self, position: DaifugoPosition) -> None:
        closing = position.closing
        assert closing is not None
        position.finish(
            closing.order,
            titles=closing.titles,
            standings=closing.standings,
            notes=closing.notes,
            match_over=closing.ends_match,
        )

    # What displays show

    def facts(self, position: DaifugoPosition) -> Mapping[str, Any]:
        places: list[int | None] = [None] * self.players
        for place, seat in enumerate(position.result.order if position.result else position.out):
            places[seat] = place
        for count, fall in enumerate(() if position.result else position.fallen):
            places[fall.seat] = self.players - 1 - count
        return {
            **super().facts(position),
            "inverted": position.inverted,
            "revolution": position.revolution,
            "places": tuple(places),
            "previous": position.past.order if position.past else None,
        }

    def status(self, position: DaifugoPosition) -> Sequence[Text]:
        notes = [Text("革命中", "Revolution")] * position.revolution
        notes += [Text("一時逆転中", "Temporary inversion")] * bool(position.inversion)
        return [*notes, *dict.fromkeys(super().status(position))]


def _past_after(last: DaifugoPosition) -> Past | None:
    assert last.closing is not None
    if last.closing.forgets_ranks:
        return None
    order, past = last.closing.order, last.past
    return Past(
        order,
        past.champion_streak + 1 if past and past.order[0] == order[0] else 1,
        past.loser_streak + 1 if past and past.order[-1] == order[-1] else 1,
    )
