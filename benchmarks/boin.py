"""Boin: random play beside python-chess, and what holds over many random rounds."""

import argparse
import random
from collections import Counter

from benchmarks.measure import chess_play, random_play, rates

import tramp_rules as tr

MAX_DECISIONS = 10_000
"""A round of 1,000 turns of six players cannot take as many."""


def faults(state: tr.State) -> list[str]:
    """What is wrong with the state in which a round was left."""
    result, found = state.result, []
    if sorted(card for zone in state.zones.values() for card in zone) != sorted(state.game.deck):
        found.append("cards not conserved")
    if result is None:
        found.append("no end")
    elif sum(result.points) or sum(result.totals):
        found.append("sum not zero")
    return found


def survey(rounds: int, seed: int = 0) -> tuple[Counter[str], Counter[str]]:
    """How random rounds of two to six players ended, and the faults found in them."""
    rng = random.Random(seed)
    endings: Counter[str] = Counter()
    found: Counter[str] = Counter()
    state = None
    for _ in range(rounds):
        if state is None or state.match_over or not state.over:
            state = tr.load("boin", players=rng.randint(2, 6)).start(rng.getrandbits(60))
        else:
            state = state.next_round().without_history()
        for _ in range(MAX_DECISIONS):
            if state.over:
                break
            state = state.apply(rng.choice(state.legal_actions()))
        wins = [event.rule for event in state.events if event.kind == "declared"]
        endings[str(wins[0]) if wins else "void"] += 1
        found.update(faults(state))
    return endings, found


def rows(seconds: float, rounds: int = 10_000) -> list[tuple[str, str, str]]:
    """Work, what was measured, and the target."""
    rate = rates({"chess": chess_play(), "boin": random_play(tr.load("boin"))}, seconds)
    speed = f"{rate['boin']:,.0f} decisions/s, {rate['boin'] / rate['chess']:.1f}× python-chess"
    endings, found = survey(rounds)
    ended = ", ".join(f"{count:,} {name}" for name, count in endings.most_common())
    wrong = ", ".join(f"{count:,} {name}" for name, count in found.items()) or "no fault"
    return [
        ("Boin, 4 players, random play", speed, "2× python-chess"),
        (
            f"Boin, {rounds:,} random rounds",
            f"{wrong} ({ended})",
            "zero sums, cards conserved, every round ends",
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3.0, help="CPU time for each engine")
    parser.add_argument("--rounds", type=int, default=10_000, help="random rounds to check")
    options = parser.parse_args()
    for work, measured, target in rows(options.seconds, options.rounds):
        print(f"{work}: {measured} (target: {target})")


if __name__ == "__main__":
    main()
