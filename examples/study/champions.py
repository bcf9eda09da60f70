"""What 都落ち, 革命 and the exchange each do to a champion's chance of staying on top.

python champions.py [--matches N] [--jobs N] [--plot FILE]
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import tramp_rules as tr
from tramp_rules.analysis import Comparison, Estimate, Figures
from tramp_rules.analysis.plots import bars, drawing

RULES = ("都落ち", "革命", "exchange")
QUESTIONS: dict[str, Callable[[Figures], Estimate]] = {
    "The champion wins the next round": lambda figures: figures.champion_stays,
    "The champion comes last in the next round": lambda figures: figures.transitions[0][-1],
}


def study(matches: int, jobs: int) -> list[Comparison]:
    """Standard Daifugo against itself less one rule, for each rule, on the same deals."""
    game = tr.load("daifugo", preset="standard")
    comparisons = []
    for rule in RULES:
        report = tr.simulate(game, compare=rule, matches=matches, seed=1, jobs=jobs)
        if not report.complete or report.comparison is None:
            raise SystemExit("Interrupted.")
        comparisons.append(report.comparison)
    return comparisons


def show(comparisons: Sequence[Comparison]) -> None:
    for question, figure in QUESTIONS.items():
        print(f"| {question} | with | without | effect |\n|---|---|---|---|")
        for each in comparisons:
            cells = [f"{figure(arm):.1%}" for arm in (each.with_rule, each.without_rule)]
            print(f"| {each.name.ja}", *cells, f"{figure(each.effect):+.1%} |", sep=" | ")
        print()


def plot(comparisons: Sequence[Comparison], path: Path) -> None:
    with drawing(path, "ja", (10, 3.8)) as (figure, language):
        names = [
            f"{each.name.ja}  {each.name.en}" if language == "ja" else each.name.en
            for each in comparisons
        ]
        panels = figure.subplots(1, 2, sharex=True, sharey=True)
        for axes, (question, chance) in zip(panels, QUESTIONS.items(), strict=True):
            series = {
                "standard rules": [chance(each.with_rule) for each in comparisons],
                "without this rule": [chance(each.without_rule) for each in comparisons],
            }
            bars(axes, names, series)
            axes.axvline(0.25, color="#777777", linestyle="--", linewidth=1, label="pure chance")
            axes.set_title(question, fontsize="medium")
        handles, labels = panels[0].get_legend_handles_labels()
        figure.legend(handles, labels, loc="outside upper center", ncols=3, frameon=False)
        figure.supxlabel("Four greedy bots; black lines are 95% intervals", fontsize="medium")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--plot", type=Path, default=Path("champions.png"))
    options = parser.parse_args()
    found = study(options.matches, options.jobs)
    show(found)
    plot(found, options.plot)
