"""The `tramp` command. Typer and Rich are imported only from here."""

from __future__ import annotations

import re
import sys
from importlib import import_module

import typer

from tramp_rules.errors import TrampError

COMMANDS = ("play", "rules", "sheet", "diff", "replay", "simulate", "check", "new-plugin")
"""Each is the function `command` of the module of that name."""


def make_app(only: str | None = None) -> typer.Typer:
    """The application, with all its commands or, to start sooner, with one."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def tramp() -> None:
        """Play card games, look up and compare rules, and test your own."""

    for name in [only] if only in COMMANDS and only else COMMANDS:
        app.command(name)(import_module(f"{__name__}.{name.replace('-', '_')}").command)
    return app


def _in_language(error: TrampError, arguments: list[str]) -> str:
    """An error in the language of `--lang`, or without that flag in both."""
    chosen = re.findall(r"(?:^| )--lang[ =](ja|en)\b", " ".join(arguments).lower())
    return error.message[chosen[-1]] if chosen else str(error)


def main(arguments: list[str] | None = None) -> None:
    """Run a command. The library's own errors end it with their message and the status 2."""
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    try:
        make_app(arguments[0] if arguments else None)(arguments, prog_name="tramp")
    except TrampError as error:
        print(f"tramp: {_in_language(error, arguments)}", file=sys.stderr)
        raise SystemExit(2) from None
