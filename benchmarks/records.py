"""Saving and loading a match of 1,000 rounds, against one of 100."""

import pickle
import random
import time
from collections.abc import Callable

import tramp_rules as tr


def match(rounds: int) -> tr.State:
    """Random play of standard Daifugo, to the end of this many rounds."""
    rng, state = random.Random(0), tr.load("daifugo").start(0)
    while not (state.over and state.round == rounds):
        state = state.next_round() if state.over else state.apply(rng.choice(state.legal_actions()))
    return state


def cpu(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def times(rounds: int, repeats: int) -> tuple[float, float, float, int]:
    """The best seconds for a first save, a load and a later save; and the record's bytes."""
    state, taken = match(rounds), []
    for _ in range(repeats):
        taken.append(once(state))
    first, load, again = map(min, zip(*taken, strict=True))
    return first, load, again, len(tr.dumps(state).encode())


def once(original: tr.State) -> tuple[float, float, float]:
    state = pickle.loads(pickle.dumps(original))  # a copy, of which nothing is written yet
    first, text = cpu(lambda: tr.dumps(state)), tr.dumps(state)
    return first, cpu(lambda: tr.loads(text)), cpu(lambda: tr.dumps(state))


def rows(seconds: float) -> list[tuple[str, str, str]]:
    repeats = max(1, round(seconds / 2))
    short, long = times(100, 3 * repeats), times(1000, repeats)
    small, large = short[0] + short[1], long[0] + long[1]
    return [
        (
            "Save and load 1,000 rounds, against 100",
            f"{large / small:.1f}× ({large:.2f} s against {small:.2f} s)",
            "about 10×",
        ),
        (
            f"`dumps` after a move in round 1,000 ({long[3] / 1e6:.1f} MB)",
            f"{long[2] * 1000:.1f} ms (the first takes {long[0] * 1000:.0f} ms)",
            "",
        ),
    ]


if __name__ == "__main__":
    for row in rows(4):
        print(" | ".join(row))
