"""A new shape: three of one rank with two of another."""

from collections.abc import Iterator
from itertools import permutations, product

import attrs

from tramp_rules.games.daifugo import (
    Combination,
    DaifugoRule,
    Holding,
    Loading,
    Meta,
    Shape,
    Text,
    choices,
    hookimpl,
)


@attrs.frozen
class FullHouseShape(Shape):
    name = "full_house"
    effects = False

    def find(self, holding: Holding) -> Iterator[Combination]:
        for (place, three), (_, two) in permutations(enumerate(holding.ranks), 2):
            triples, pairs = choices(holding.of_rank(three), 3), choices(holding.of_rank(two), 2)
            for triple, pair in product(triples, pairs):
                # The span makes it as strong as its triple, in either order of strength.
                yield Combination(triple + pair, span=(place, place))


@attrs.frozen
class FullHouse(DaifugoRule):
    id = "full_house"
    name = Text(ja="フルハウス", en="Full house")
    meta = Meta(
        description=Text(
            "3枚組と2枚組を一緒に出せます。強さは3枚組で比べます。",
            "A triple and a pair may be played together, and compare by the triple.",
        )
    )

    @hookimpl
    def shapes(self, loading: Loading) -> Shape:
        return FullHouseShape()
