"""The time to a first deal, and memory."""

import gc
import os
import random
import statistics
import subprocess
import sys
import tracemalloc

import tramp_rules as tr

_FIRST_DEAL = """
import time
import tramp_rules
tramp_rules.load("daifugo").start(1).legal_actions()
print(time.process_time())
"""
# A child inherits its parent's peak size, which would hide any growth below it. So the run is
# forked once more from the new interpreter, where that starts afresh.
_LONG_RUN = """
import os, random, resource, sys
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
import tramp_rules
rng, state = random.Random(0), tramp_rules.load("daifugo").start(0)
rounds = int(sys.argv[1])
for number in range(1, rounds + 1):
    while not state.over:
        state = state.apply(rng.choice(state.legal_actions()))
    state = state.next_round().without_history()
    if number % (rounds // 4) == 0:
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def _fresh(program: str, *arguments: str) -> list[float]:
    command = [sys.executable, "-c", program, *arguments]
    # An installed package has its bytecode; a checkout gets it from the first of these runs.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return list(map(float, subprocess.check_output(command, text=True, env=environment).split()))


def bytes_per_state(game: tr.Game) -> float:
    """What each state of a search tree adds, history included, once the tables are filled."""

    def tree() -> list[tr.State]:
        rng, states = random.Random(0), [game.start(0)]
        while len(states) < 20_000:
            state = states[-1] if rng.random() < 0.9 else rng.choice(states)
            if not state.over:
                states.append(state.apply(rng.choice(state.legal_actions())))
        return states

    tree()
    tracemalloc.start()
    kept = tree()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept)


def rows(seconds: float) -> list[tuple[str, str, str]]:
    start = statistics.median(_fresh(_FIRST_DEAL)[0] for _ in range(9))
    rounds = 100_000 if seconds >= 2 else 4000
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peaks = ", ".join(f"{peak / unit:.0f}" for peak in _fresh(_LONG_RUN, str(rounds)))
    sizes = {name: bytes_per_state(tr.load(name)) for name in tr.installed_games()}
    return [
        ("Start Python, import, load `standard`, first deal", f"{start * 1000:.0f} ms", "200 ms"),
        (
            f"Peak memory at each quarter of {rounds:,} rounds, history dropped",
            f"{peaks} MB",
            "flat",
        ),
        (
            "Each state kept in a search tree",
            ", ".join(f"{name} {size / 1024:.1f} KB" for name, size in sizes.items()),
            "2 KB",
        ),
    ]


if __name__ == "__main__":
    for row in rows(1.0):
        print(*row, sep=" | ")
