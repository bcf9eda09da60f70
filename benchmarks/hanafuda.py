"""Random play of hanafuda beside python-chess, and a long check that every round adds up."""

import random

from benchmarks.measure import chess_play, random_play, rates

import tramp_rules as tr

TABLES = (
    ("family", 3),
    ("family", 4),
    ("family", 5),
    ("family", 6),
    ("koikoi", 2),
    ("koikoi_ai", 2),
)
MAX_DECISIONS = 70
"""More than a round can take: 21 cards, two choices of capture for each, and 5 seats asked."""


def faults_of(state: tr.State, chance: random.Random) -> tuple[tr.State, list[str]]:
    """Play a round out at random. Gives its last state and whatever was wrong on the way."""
    deck, faults = sorted(card.index for card in state.game.deck), []
    for _ in range(MAX_DECISIONS):
        if sorted(card.index for cards in state.zones.values() for card in cards) != deck:
            faults.append("cards are not conserved")
        if state.result is not None:
            return state, faults + ["points do not sum to 0"] * (sum(state.result.points) != 0)
        state = state.apply(chance.choice(state.legal_actions()))
    return state, [*faults, "the round does not end"]


def faulty_rounds(game: tr.Game, rounds: int, seed: int = 0) -> list[str]:
    """A line for each of so many random rounds, played as matches, that went wrong."""
    chance, found = random.Random(seed), []
    state = None
    for _ in range(rounds):
        if state is None or state.match_over or not state.over:
            seed += 1
            state = game.start(seed)
        else:
            state = state.next_round()
        state, faults = faults_of(state, chance)
        if faults:
            found.append(f"seed {seed}, round {state.round}: {', '.join(sorted(set(faults)))}")
    return found


def rows(seconds: float) -> list[tuple[str, str, str]]:
    works = {name: random_play(tr.load("hanafuda", preset=name)) for name in ("family", "koikoi")}
    measured = rates({"chess": chess_play(), **works}, seconds)
    return [
        (
            f"Hanafuda `{name}`, random play",
            f"{measured[name]:,.0f} decisions/s, {measured[name] / measured['chess']:.1f}× python-chess",
            "2× python-chess",
        )
        for name in works
    ]


def main() -> int:
    for row in rows(3.0):
        print(" | ".join(row))
    failed = False
    for preset, players in TABLES:
        found = faulty_rounds(tr.load("hanafuda", preset=preset, players=players), 10_000)
        print(
            f"{preset}, {players} seats: {len(found)} of 10,000 rounds are faulty",
            *found[:5],
            sep="\n",
        )
        failed = failed or bool(found)
    return int(failed)


if __name__ == "__main__":
    raise SystemExit(main())
