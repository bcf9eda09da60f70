"""A room as an immutable value. Each change returns a new room, or raises and changes nothing."""

import hashlib
import secrets
import unicodedata
from collections.abc import Mapping
from typing import Any, Self

import attrs
from examples.table.limits import MAX_GAMES, SEATS, Refused, field
from examples.table.menu import Menu, Rules, replacing, rules_of

import tramp_rules as tr
from tramp_rules import Text


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise draw the cards beside it into its own direction."""
    is_reversed = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_reversed else name


@attrs.frozen
class Member:
    """Whoever holds a seat. Ids are public, and never used twice in a room."""

    id: int
    name: Text
    key: str | None = None
    """The digest of the person's token; `None` for a bot, and for someone who has left."""
    bot: bool = False
    """Whether a bot makes this seat's moves."""
    person: bool = True


@attrs.frozen
class Room:
    code: str
    preset: str
    rules: Rules
    """The rules of the game under way, or else of the next."""
    members: tuple[Member, ...] = ()
    """By seat."""
    host: int = 1
    last_id: int = 0
    match: int = 0
    """Counts the matches begun here, so that a move meant for one cannot land in the next."""
    dealt_at: int = 0
    """The step count when this game was dealt."""
    past: tuple[Mapping[str, Any], ...] = ()
    """The results of this match's games."""
    state: tr.State | None = attrs.field(default=None, eq=False)
    """`None` in the lobby."""

    @property
    def playing(self) -> bool:
        return self.state is not None and not self.state.over

    @property
    def deserted(self) -> bool:
        return not any(member.key for member in self.members)

    @property
    def names(self) -> list[Text]:
        """By seat, as they stand in a sentence."""
        return [Text(_isolated(m.name.ja), _isolated(m.name.en)) for m in self.members]

    def holder(self, token: str) -> Member | None:
        key = digest(token)
        return next((m for m in self.members if secrets.compare_digest(m.key or "", key)), None)

    def seat_of(self, member_id: int) -> int:
        for seat, member in enumerate(self.members):
            if member.id == member_id:
                return seat
        raise Refused("その人はこのルームにいません", "That player is not in this room")

    def member(self, member_id: int) -> Member:
        return self.members[self.seat_of(member_id)]

    def with_member(self, member_id: int, **changes: Any) -> Self:
        members = [attrs.evolve(m, **changes) if m.id == member_id else m for m in self.members]
        return attrs.evolve(self, members=tuple(members))

    # Seats

    def _in_lobby(self) -> None:
        if self.state is not None:
            raise Refused(
                "対戦中です。席を変えられるのは、ホストがロビーに戻ってからです",
                "A match is under way. Seats can change once the host returns to the lobby",
                409,
            )

    def _has_name(self, name: Text) -> bool:
        taken = {word.casefold() for m in self.members for word in (m.name.ja, m.name.en)}
        return name.ja.casefold() in taken or name.en.casefold() in taken

    def joined(self, name: Text, token: str | None) -> Self:
        """With one more seat: a person's, or without a token a bot's."""
        self._in_lobby()
        if len(self.members) >= SEATS[-1]:
            raise Refused("このルームは満席です", "This room is full", 409)
        if self._has_name(name):
            raise Refused("その名前はもう使われています", "That name is taken", 409)
        key = digest(token) if token else None
        member = Member(self.last_id + 1, name, key, bot=not key, person=bool(key))
        return attrs.evolve(self, members=(*self.members, member), last_id=member.id)

    def with_bot(self) -> Self:
        names = (Text(f"ボット{n}", f"Bot {n}") for n in range(1, SEATS[-1] + 2))
        return self.joined(next(name for name in names if not self._has_name(name)), None)

    def without(self, member_id: int, present: frozenset[int]) -> Self:
        """After someone leaves. In a match, a bot plays their cards out."""
        room = self.with_member(self.member(member_id).id, key=None, bot=True)
        if self.state is None:
            room = attrs.evolve(room, members=tuple(m for m in room.members if m.id != member_id))
        if member_id == self.host:
            heirs = sorted((m for m in room.members if m.key), key=lambda m: m.id not in present)
            room = attrs.evolve(room, host=heirs[0].id if heirs else 0)
        return room

    def back_in_lobby(self) -> Self:
        """With the match ended, and the seats of those who left it free again."""
        members = tuple(m for m in self.members if m.key or not m.person)
        return attrs.evolve(self, members=members, state=None, past=(), dealt_at=0)

    # Games

    def _between_games(self) -> None:
        if self.playing:
            raise Refused("ゲームの途中ではできません", "That must wait until this game is over")

    def with_rules(self, menu: Menu, preset: str, *changes: Rules) -> Self:
        self._between_games()
        game = menu.game(preset, changes, len(self.members), exact=self.state is not None)
        return attrs.evolve(self, preset=preset, rules=rules_of(game))

    def dealt(self, menu: Menu) -> Self:
        self._between_games()
        if len(self.members) not in SEATS:
            raise Refused(
                f"始めるには{SEATS[0]}人以上が必要です", f"It takes at least {SEATS[0]} players"
            )
        if len(self.past) >= MAX_GAMES:
            raise Refused(
                f"1回の対戦は{MAX_GAMES}ゲームまでです。ロビーに戻ってください",
                f"A match is at most {MAX_GAMES} games. Return to the lobby",
            )
        if self.state is None:
            state = menu.game(self.preset, [self.rules], len(self.members), exact=True).start()
            return attrs.evolve(self, match=self.match + 1, dealt_at=0).at(state)
        state = self.state.next_round(rules=replacing(rules_of(self.state.game), self.rules))
        return attrs.evolve(self, dealt_at=state.step).at(state)

    def at(self, state: tr.State) -> Self:
        """With the match at a new state. Some rules change the rules in mid-game."""
        is_same = self.playing and self.state is not None and self.state.game is state.game
        rules = self.rules if is_same else rules_of(state.game)
        past = self.past
        if state.result is not None:
            past = (*past, _summary(state.round, state.result, self.names))
        return attrs.evolve(self, state=state, rules=rules, past=past)

    def current(self, message: Mapping[str, Any]) -> tr.State:
        """The state of the match that a message is meant for."""
        if self.state is None or field(message, "match", int) != self.match:
            raise Refused("その対戦はもう終わっています", "That match is over")
        return self.state

    def after(
        self, sender: int, message: Mapping[str, Any], menu: Menu, present: frozenset[int]
    ) -> Self:
        """The room after a member's command. `present` are the members who are connected."""
        kind, seat = field(message, "type", str), self.seat_of(sender)
        if kind == "act":
            action, step = field(message, "action", str), field(message, "step", int)
            return self.at(self.current(message).apply(action, seat=seat, step=step))
        if kind == "leave":
            return self.without(sender, present)
        if kind not in ("preset", "rules", "deal", "lobby", "add_bot", "remove", "hand_to_bot"):
            raise Refused("その種類のメッセージはありません", "There is no such type of message")
        if sender != self.host:
            raise Refused("それができるのはホストだけです", "Only the host can do that", 403)
        match kind:
            case "preset":
                name = field(message, "name", str)
                return self.with_rules(menu, name, menu.preset_rules(name))
            case "rules":
                return self.with_rules(menu, self.preset, self.rules, field(message, "rules", dict))
            case "deal":
                return self.dealt(menu)
            case "lobby":
                return self.back_in_lobby()
            case "add_bot":
                return self.with_bot()
        member = self.member(field(message, "member", int))
        if kind == "remove":
            self._in_lobby()
            return self.without(member.id, present)
        if member.id in present:
            raise Refused("その人は接続しています", "That player is still connected")
        return self.with_member(member.id, bot=True)


def _summary(number: int, result: tr.Result, names: list[Text]) -> dict[str, Any]:
    return {
        "round": number,
        "order": list(result.order),
        "titles": [title.to_dict() for title in result.titles],
        "points": list(result.points),
        "totals": list(result.totals),
        "standings": list(result.standings),
        "notes": [note.with_names(names).to_dict() for note in result.notes],
    }
