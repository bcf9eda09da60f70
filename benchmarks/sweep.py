"""`check_rules` over every loadable pair of a game's rules, and over random rule sets.

python -m benchmarks.sweep --jobs 2
python -m benchmarks.sweep --pairs 200 --sets 200 --seed 7
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from itertools import combinations
from typing import NamedTuple

import tramp_rules as tr
from tramp_rules.testing import CheckError, Report, check_rules
from tramp_rules.testing.pairs import smallest_table
from tramp_rules.testing.rulesets import Subject, plain_preset

EFFORT = 1 / 30
"""One match of three rounds for each rule set."""
SET_SIZES = range(5, 61)
MOST_PLAYERS = 8


class Job(NamedTuple):
    """A `pair` of rules, or else the random rule set of this seed."""

    game: str
    seed: int
    effort: float
    pair: tuple[str, ...] = ()


class Outcome(NamedTuple):
    """A report, or a fault, or neither for a pair that does not load."""

    job: Job
    report: Report | None
    fault: str
    seconds: float


def random_table(game: str, chance: random.Random) -> tr.Game:
    """5 to 60 rules with random options, for 2 to 8 players; drawn again until they load."""
    nothing = Subject.of((), game, ())
    pool = nothing.catalogue.rules()
    fewest, most = nothing.catalogue.engine.seats
    size = min(chance.choice(SET_SIZES), len(pool))
    players = chance.randint(fewest, min(most, MOST_PLAYERS))
    while True:
        subject = nothing.company(chance.randrange, chance.sample(pool, len(pool)), size)
        with suppress(tr.RulesError):
            return subject.load(plain_preset(game), players)
        if chance.random() < 0.05:  # Some games take this number only under another preset.
            players = chance.randint(fewest, min(most, MOST_PLAYERS))


def pair_table(game: str, pair: Sequence[str], chance: random.Random) -> tr.Game | None:
    subject = Subject.of(list(pair), game, ())
    with suppress(tr.RulesError):
        return subject.load(plain_preset(game), chance.randint(3, 5))
    with suppress(tr.RulesError):
        return smallest_table(subject)
    return None


def run(job: Job) -> Outcome:
    began, chance = time.process_time(), random.Random(job.seed)
    table = pair_table(job.game, job.pair, chance) if job.pair else random_table(job.game, chance)
    report, fault = None, ""
    try:
        report = table and check_rules(table, effort=job.effort, seed=job.seed)
    except CheckError as error:
        fault = str(error)
    return Outcome(job, report or None, fault, time.process_time() - began)


def jobs_of(game: str, pairs: int | None, sets: int, seed: int, effort: float) -> list[Job]:
    """A seeded sample of so many pairs, or all of them; and then the random rule sets."""
    every = list(combinations([kind.id for kind in tr.Catalogue(game).rules()], 2))
    first = seed * 10**6
    paired = [Job(game, first + number, effort, pair) for number, pair in enumerate(every)]
    if pairs is not None and pairs < len(paired):
        paired = random.Random(seed).sample(paired, pairs)
    return paired + [Job(game, first + number, effort) for number in range(sets)]


def outcomes(jobs: Sequence[Job], processes: int) -> Iterator[Outcome]:
    with ExitStack() as stack:
        if processes == 1:
            yield from map(run, jobs)
        else:
            pool = stack.enter_context(ProcessPoolExecutor(processes))
            yield from pool.map(run, jobs, chunksize=10)


def totals(title: str, done: Sequence[Outcome]) -> str:
    reports = [each.report for each in done if each.report]
    faults = sum(bool(each.fault) for each in done)
    fired: Counter[str] = Counter()
    for report in reports:
        fired.update(report.fired)
    idle = ", ".join(sorted(rule for rule, count in fired.items() if not count)) or "none"
    return (
        f"{title}: {len(reports):,} passed, {faults:,} failed, "
        f"{len(done) - len(reports) - faults:,} do not load; "
        f"{sum(report.rounds for report in reports):,} rounds, "
        f"{sum(report.actions for report in reports):,} actions, "
        f"{sum(report.cut_short for report in reports):,} rounds cut short; "
        f"{sum(each.seconds for each in done):,.0f} s of CPU; rules that never fired: {idle}"
    )


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--game", default="daifugo")
    parser.add_argument("--pairs", type=int, help="a sample of so many pairs (default: all)")
    parser.add_argument("--sets", type=int, default=10_000, help="random rule sets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=EFFORT)
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    given = parser.parse_args(arguments)
    jobs = jobs_of(given.game, given.pairs, given.sets, given.seed, given.effort)
    done: list[Outcome] = []
    faults = 0
    for outcome in outcomes(jobs, given.jobs):
        done.append(outcome)
        if outcome.fault:
            faults += 1
            print(f"FAULT in {outcome.job}\n{outcome.fault}\n", flush=True)
        if len(done) % 250 == 0:
            print(f"{len(done):,} of {len(jobs):,}, {faults} failed", file=sys.stderr, flush=True)
    print(totals("Pairs", [each for each in done if each.job.pair]))
    print(totals("Random rule sets", [each for each in done if not each.job.pair]))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
