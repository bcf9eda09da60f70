"""Very many plays, as sequences that make each one only when it is wanted."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any, overload

from tramp_rules.games.daifugo.plays import Play
from tramp_rules.games.daifugo.shapes import Combination, Product


class _Parts(Sequence[Any]):
    """Several parts of known sizes, one after another. `+` joins it with a tuple or its like."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self._starts = [0, *accumulate(sizes)]

    def _item(self, part: int, index: int) -> Any:
        raise NotImplementedError

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        index = range(len(self))[index]
        part = bisect_right(self._starts, index) - 1
        return self._item(part, index - self._starts[part])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Parts) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(len(self))

    def _identity(self) -> object:
        raise NotImplementedError

    def __add__(self, other: Sequence[Any]) -> Joined:
        return Joined(self, other)

    def __radd__(self, other: Sequence[Any]) -> Joined:
        return Joined(other, self)


class Joined(_Parts):
    def __init__(self, *parts: Sequence[Any]) -> None:
        self._parts = [
            each for part in parts for each in (part._parts if isinstance(part, Joined) else [part])
        ]
        super().__init__([len(part) for part in self._parts])

    _parts: list[Sequence[Any]]

    def _item(self, part: int, index: int) -> Any:
        return self._parts[part][index]

    def _identity(self) -> object:
        return self._parts

    def __iter__(self) -> Iterator[Any]:
        for part in self._parts:
            yield from part

    def __contains__(self, item: object) -> bool:
        return any(item in part for part in self._parts)


class Products(_Parts):
    """The plays of some products. `make` gives a combination's play; `holds` knows one of them."""

    def __init__(
        self,
        products: Sequence[Product],
        make: Callable[[Combination], Play],
        holds: Callable[[Play], bool],
    ) -> None:
        super().__init__([product.ways() for product in products])
        self._products, self._make, self._holds = products, make, holds

    def _item(self, part: int, index: int) -> Play:
        return self._make(self._products[part].combination(index))

    def _identity(self) -> object:
        return self._products

    def __iter__(self) -> Iterator[Play]:
        for product in self._products:
            yield from map(self._make, product.combinations())

    def __contains__(self, item: object) -> bool:
        return isinstance(item, Play) and self._holds(item)
