"""How often the bots come first in standard Daifugo without the exchange, and how long search takes.

python -m benchmarks.bots [--rounds N] [--jobs N]
"""

import argparse
import time

import tramp_rules as tr
from tramp_rules.analysis import Estimate
from tramp_rules.bots import make_bot

SEED = 2025


def _game() -> tr.Game:
    return tr.load("daifugo", preset="standard", rules={"exchange": False})


def first_place(bot: str, others: str, rounds: int, jobs: int = 1) -> Estimate:
    """One bot's chance of first place among three others. Each round is a match of its own."""
    bots = [bot, others]
    report = tr.simulate(_game(), bots=bots, matches=rounds, rounds=1, seed=SEED, jobs=jobs)
    return report.figures.bots[bot].first


def search_times(game: tr.Game, moves: int) -> list[float]:
    """The CPU seconds of each move at which search has a choice, shortest first."""
    search, greedy = make_bot("search", SEED), make_bot("greedy", SEED)
    times: list[float] = []
    while len(times) < moves:
        state = game.start(f"{SEED} {len(times)}")
        while state.actor is not None:
            view = state.view(state.actor)
            began = time.process_time()
            action = (greedy if state.actor else search)(view)
            if not state.actor and len(view.legal_actions()) > 1:
                times.append(time.process_time() - began)
            state = state.apply(action)
    return sorted(times)


def time_row(moves: int) -> tuple[str, str, str]:
    times = search_times(_game(), moves)
    median, longest = 1000 * times[len(times) // 2], 1000 * times[-1]
    return "`search`, one move", f"median {median:.0f} ms, longest {longest:.0f} ms", "100 ms"


def rows(seconds: float) -> list[tuple[str, str, str]]:
    """For the table of speeds. Win rates do not depend on the machine, so they are left out."""
    return [time_row(max(10, int(seconds * 30)))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=480, help="rounds for search")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    print(*time_row(200), sep=" | ", flush=True)
    for bot, others, rounds, target in (
        ("greedy", "random", 2000, "over 70%"),
        ("search", "greedy", options.rounds, "over 35%"),
    ):
        rate = first_place(bot, others, rounds, options.jobs)
        print(f"{bot} among 3 {others}, {rounds} rounds | {rate:.1%} | {target}", flush=True)


if __name__ == "__main__":
    main()
