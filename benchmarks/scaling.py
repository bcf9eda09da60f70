"""`simulate` with two jobs against one, by the clock and with the workers' start included.

python -m benchmarks.scaling [SECONDS]
"""

import math
import statistics
import sys
import time

import tramp_rules as tr
from tramp_rules.analysis import Report
from tramp_rules.analysis.statistics import student

_TURNS = 5


def _timed(matches: int, jobs: int) -> tuple[float, Report]:
    began = time.perf_counter()
    report = tr.simulate("daifugo", matches=matches, seed=1, jobs=jobs)
    return time.perf_counter() - began, report


def rows(seconds: float) -> list[tuple[str, str, str]]:
    """Starting workers takes a fixed time, so a run with one job lasts at least 15 seconds."""
    _timed(20, 1)
    matches = int(20 * max(seconds, 15) / _timed(20, 1)[0])
    gains = []
    for _ in range(_TURNS):
        (alone, expected), (shared, report) = _timed(matches, 1), _timed(matches, 2)
        if report != expected:
            raise SystemExit("two jobs gave other figures than one")
        gains.append(alone / shared)
    mean = statistics.mean(gains)
    margin = student(_TURNS - 1) * statistics.stdev(gains) / math.sqrt(_TURNS)
    measured = f"{mean:.2f}× [{mean - margin:.2f}, {mean + margin:.2f}]"
    return [(f"`simulate`, two jobs against one, {matches} matches", measured, "1.7×")]


if __name__ == "__main__":
    for row in rows(float(sys.argv[1]) if len(sys.argv) > 1 else 15):
        print(*row, sep=" | ")
