"""`tramp simulate`: many matches between bots, and a report on the balance of the rules."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from tramp_rules.cli.common import (
    BotsOption,
    GameArgument,
    Lang,
    LangOption,
    PlayersOption,
    PluginOption,
    PresetOption,
    RuleOption,
    RulesFileOption,
    bot_names,
    console,
    game_from,
    refuse_both,
    rule_change,
)
from tramp_rules.text import Text

_INTERRUPTED = 130


def command(
    game: GameArgument = None,
    preset: PresetOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    rules: RulesFileOption = None,
    plugin: PluginOption = None,
    matches: Annotated[int, typer.Option(metavar="N", help="Independent matches to play.")] = 100,
    rounds: Annotated[int, typer.Option(metavar="N", help="The most rounds in a match.")] = 10,
    seed: Annotated[
        str | None,
        typer.Option("--seed", metavar="S", help="The same seed gives the same figures."),
    ] = None,
    bots: BotsOption = None,
    rotate: Annotated[bool, typer.Option(help="Move the bots on one seat each match.")] = True,
    compare: Annotated[
        str | None,
        typer.Option(metavar="RULE", help="Play with and without a rule, or ID.OPTION=VALUE."),
    ] = None,
    max_steps: Annotated[
        int | None, typer.Option(metavar="N", help="Give up on a round after so many actions.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Processes to use.")] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this scheduler's Dask cluster.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw a PNG, SVG or PDF.")
    ] = None,
    lang: LangOption = Lang.JA,
) -> None:
    """Play many matches between bots, and report on the balance of the rules."""
    from tramp_rules.analysis import simulate
    from tramp_rules.analysis.wording import interruption

    refuse_both("--json", "--csv", as_json and as_csv)
    refuse_both("--jobs", "--dask", jobs is not None and dask is not None)
    # What a rule or a bot prints must not mix with the report.
    with redirect_stdout(sys.stderr):
        loaded = game_from(
            game, preset=preset, players=players, rule=rule, rules_file=rules, plugin=plugin
        )
    if plot is not None:
        from tramp_rules.analysis.plots import check_target

        check_target(plot)
    workers: AbstractContextManager[tuple[Any, int | None]] = nullcontext((None, jobs))
    if dask is not None:
        from tramp_rules.integrations.dask import connect

        workers = connect(dask)
    with (
        redirect_stdout(sys.stderr),
        workers as (executor, count),
        _progress_bar(matches, lang) as progress,
    ):
        report = simulate(
            loaded,
            matches=matches,
            rounds=rounds,
            bots=bot_names(bots),
            seed=None if seed is None else _seed(seed),
            compare=None if compare is None else _change(compare),
            rotate=rotate,
            max_steps=max_steps,
            jobs=count,
            executor=executor,
            progress=progress,
        )
    if as_json or as_csv:
        sys.stdout.buffer.write(
            (report.to_json() if as_json else report.to_csv()).encode(errors="replace")
        )
        if not report.complete:
            print(interruption(report)[lang.code], file=sys.stderr)
    else:
        sys.stdout.write(report.to_text(lang.code))
    sys.stdout.flush()
    if plot is not None and report.matches:
        report.plot(plot, lang.code)
    if not report.complete:
        raise typer.Exit(_INTERRUPTED)


def _seed(text: str) -> int | str:
    """A number however it was typed, or else the text."""
    return int(text) if text.strip().isdecimal() and len(text) < 100 else text


def _change(word: str) -> str | dict[str, Any]:
    """A rule's name alone means the rule, whether it is now on or off."""
    change = rule_change(word)
    ((name, setting),) = change.items()
    return name if setting is True else change


@contextmanager
def _progress_bar(matches: int, lang: Lang) -> Iterator[Callable[[int, int], None]]:
    from rich import progress

    terminal = console(stderr=True)
    with progress.Progress(
        progress.TextColumn(Text("試合", "Matches")[lang.code]),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=terminal,
        transient=True,
        disable=not terminal.is_terminal,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("", total=matches)
        yield lambda done, _: bar.update(task, completed=done)
