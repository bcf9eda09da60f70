"""The plays of a hand, given their suits only when they are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, repeat
from typing import overload

from tramp_rules.actions import PASS, Action
from tramp_rules.games.doudizhu.forms import Forms, suited
from tramp_rules.games.doudizhu.plays import Play, code_in, many_plays
from tramp_rules.games.doudizhu.ranks import ALL_COUNTS

_FEW = 32
_LOW_RANKS = (1 << 8 * 6) - 1
_HIGH_RANKS = ALL_COUNTS - _LOW_RANKS


class Choices(Sequence[Action]):
    """The plays of a hand, and perhaps `pass` after them."""

    __slots__ = ("_codes", "_exposed", "_forms", "_hand", "_size")

    def __init__(
        self, forms: Forms, codes: list[int], hand: int, exposed: int, passes: bool
    ) -> None:
        self._forms = forms
        self._codes = codes
        self._hand = hand
        self._exposed = exposed
        self._size = len(codes) + passes

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: int | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple([self[at] for at in range(self._size)[index]])
        if not 0 <= index < self._size:
            index = range(self._size)[index]
        if index == len(self._codes):
            return PASS
        forms, code = self._forms, self._codes[index]
        return (forms.known.get(code) or forms[code]).play(self._hand, self._exposed)

    def plays(self) -> list[Play]:
        forms, codes, hand, exposed = self._forms, self._codes, self._hand, self._exposed
        if len(codes) <= _FEW:
            return [forms[code].play(hand, exposed) for code in codes]
        # Among many plays, most agree with others in their low and in their high ranks.
        part = cache(lambda counts: suited(counts, hand, exposed))
        cards = [part(code & _LOW_RANKS) + part(code & _HIGH_RANKS) for code in codes]
        return many_plays(forms.book, codes, cards)

    def __iter__(self) -> Iterator[Action]:
        return chain(self.plays(), repeat(PASS, self._size - len(self._codes)))

    def __contains__(self, action: object) -> bool:
        if isinstance(action, Play):
            return code_in(self._forms.book, action) in self._codes
        return action == PASS and self._size > len(self._codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choices | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self[:20]))
        return f"({shown}{', …' * (self._size > 20)})"


def counts_in(actions: Sequence[Action]) -> set[int]:
    """The counts of the cards of each play among these actions."""
    if isinstance(actions, Choices):
        return {code & ALL_COUNTS for code in actions._codes}
    return {action._code & ALL_COUNTS for action in actions if isinstance(action, Play)}
