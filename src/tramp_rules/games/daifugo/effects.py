"""The effects and events that only Daifugo has."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, ClassVar, Literal

import attrs

from tramp_rules.climbing import Stage
from tramp_rules.climbing.position import laps_of
from tramp_rules.games.daifugo.position import DaifugoPosition
from tramp_rules.kernel import Effect, Event, Naming, Proposal
from tramp_rules.kernel.effect import as_seats
from tramp_rules.text import Text

_INVERSION, _REVOLUTION = frozenset({"inversion"}), frozenset({"revolution"})
Placing = Literal["next", "top", "bottom"]


@attrs.frozen
class Inverted(Event):
    """A revolution, or a `temporary` inversion, began (`on`) or ended."""

    temporary: bool
    on: bool

    @property
    def tags(self) -> frozenset[str]:
        return _INVERSION if self.temporary else _REVOLUTION

    def wording(self, name: Naming) -> Text:
        if self.temporary and self.on:
            return Text("場が流れるまで強さが逆転します", "The order is inverted for this trick")
        if self.temporary:
            return Text("一時的な逆転が終わりました", "The temporary inversion is over")
        if self.on:
            return Text("革命！ 強さが逆転しました", "Revolution! The order is inverted")
        return Text("革命返し！ 強さが元に戻りました", "Counter-revolution! The order is restored")


_inverted = lru_cache(maxsize=256)(Inverted)


@attrs.frozen
class Finished(Event):
    """A seat left play, and for now has this `place`, counted from 0."""

    seat: int
    place: int
    how: Placing = "next"
    tags: frozenset[str] = frozenset()

    @property
    def is_first(self) -> bool:
        """Whether the seat took first place."""
        return self.place == 0 and self.how != "bottom"

    def wording(self, name: Naming) -> Text:
        if self.how == "next":
            template = Text("{seat}が{place}位であがりました", "{seat} goes out in place {place}")
        elif self.how == "top":
            template = Text("{seat}が1位になりました", "{seat} goes to the top")
        elif "foul" in self.tags:
            template = Text("{seat}は反則で{place}位です", "{seat} fouls, and takes place {place}")
        else:
            template = Text("{seat}は{place}位に落ちました", "{seat} falls to place {place}")
        return template.format(seat=name(self.seat), place=self.place + 1)


@attrs.frozen
class Reseated(Event):
    order: tuple[int, ...]

    def wording(self, name: Naming) -> Text:
        order = Text.join(map(name, self.order), " → ", " → ")
        return Text("席順: {order}", "The turn order is {order}").format(order=order)


@attrs.frozen
class Invert(Effect):
    """Flip the order for the round, or `temporary` for so many `tricks`.

    With `to`, put that inversion on or off whatever it was. It is tagged `revolution` or
    `inversion` (unless it only ends one), and like ones in a batch count once.
    """

    usual_stage: ClassVar[int | None] = Stage.ORDER
    temporary: bool = attrs.field(default=False, kw_only=True)
    to: bool | None = attrs.field(default=None, kw_only=True)
    tricks: int = attrs.field(default=1, kw_only=True)

    def all_tags(self) -> frozenset[str]:
        if self.temporary and self.to is False:
            return self.tags
        own = _INVERSION if self.temporary else _REVOLUTION
        return self.tags | own if self.tags else own

    def merge_key(self) -> Hashable:
        return ("invert", self.temporary, self.to, self.tricks)

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        was = bool(position.inversion) if self.temporary else position.revolution
        on = not was if self.to is None else self.to
        if self.temporary:
            position.inversion = max(position.inversion, self.tricks) if on else 0
        else:
            position.revolution = on
        position.inverted = position.revolution != bool(position.inversion)
        if on != was:
            position.emit(_inverted(self.temporary, on, rule=proposal.rule), proposal.cause)


@attrs.frozen
class Place(Effect):
    """Send a seat to the `top` or the `bottom`; it leaves play and its hand is discarded.

    Tag it `foul` if it is one. A seat already out can be moved, but not one at the bottom.
    """

    usual_stage: ClassVar[int | None] = Stage.PLACES
    seat: int
    where: Literal["top", "bottom"] = attrs.field(validator=attrs.validators.in_(("top", "bottom")))

    def __attrs_post_init__(self) -> None:
        # Going to the top comes before a finish is judged, so it is never a foul.
        if self.where == "top" and self.stage is None:
            object.__setattr__(self, "stage", Stage.PLACES - 1)

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        seat = position.engine.layout.seat(self.seat)
        position.engine.place(position, seat, self.where, self.tags, proposal.rule, proposal.cause)


@attrs.frozen
class Reseat(Effect):
    """Set the turn order, for this round or, if `lasting`, for later ones too. Seat numbers stay."""

    usual_stage: ClassVar[int | None] = Stage.AT_ONCE
    order: tuple[int, ...] = attrs.field(converter=as_seats)
    lasting: bool = attrs.field(default=False, kw_only=True)

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        position.laps = laps_of(_every_seat(position, self.order))
        if self.lasting:
            position.seating = self.order
        position.emit(Reseated(self.order, rule=proposal.rule), proposal.cause)


@attrs.frozen
class Rerank:
    """From `on_rank`: move a seat to this place, counted from 0. Moves apply in rule id order."""

    seat: int
    place: int


def _every_seat(position: DaifugoPosition, seats: tuple[int, ...]) -> tuple[int, ...]:
    if sorted(seats) != list(range(position.engine.players)):
        raise ValueError(f"list every seat once, not {seats}")
    return seats


def _close(position: DaifugoPosition, **changes: Any) -> None:
    if position.closing is None:
        raise ValueError("this effect belongs in on_score")
    position.closing = position.closing._replace(**changes)


def _as_texts(texts: Iterable[Text | str]) -> tuple[Text, ...]:
    return tuple(map(Text.of, texts))


@attrs.frozen
class Titles(Effect):
    """From `on_score`: each seat's title, by seat. The first by rule id stands."""

    titles: tuple[Text, ...] = attrs.field(converter=_as_texts)

    def merge_key(self) -> Hashable:
        return "titles"

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        if len(self.titles) != position.engine.players:
            raise ValueError("give one title for each seat")
        _close(position, titles=self.titles)


@attrs.frozen
class Standings(Effect):
    """From `on_score`: rank the match so far by something other than points, with `notes` on it."""

    order: tuple[int, ...] = attrs.field(converter=as_seats)
    notes: tuple[Text, ...] = attrs.field(default=(), converter=_as_texts)

    def merge_key(self) -> Hashable:
        return "standings"

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        _close(position, standings=_every_seat(position, self.order), notes=self.notes)


@attrs.frozen
class ForgetRanks(Effect):
    """From `on_score`: the next round has no champion and no loser, like the first."""

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        _close(position, forgets_ranks=True)


@attrs.frozen
class EndMatch(Effect):
    """From `on_score`: no round follows."""

    def apply(self, position: DaifugoPosition, proposal: Proposal) -> None:
        _close(position, ends_match=True)
