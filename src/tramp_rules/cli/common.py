"""The options that several commands share, and the game that they describe."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer
from rich.console import Console

import tramp_rules as tr
from tramp_rules.notation import MAX_TEXT
from tramp_rules.plugin_files import import_plugin
from tramp_rules.text import Language, Text


class Lang(StrEnum):
    JA = "ja"
    EN = "en"

    @property
    def code(self) -> Language:
        return "ja" if self is Lang.JA else "en"


GameArgument = Annotated[
    str | None,
    typer.Argument(metavar="[GAME]", help="daifugo (the default), doudizhu, boin or hanafuda."),
]
PresetOption = Annotated[str | None, typer.Option("--preset", help="The rule set to start from.")]
PlayersOption = Annotated[int | None, typer.Option("--players", help="The number of seats.")]
RuleOption = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="ID[.OPTION=VALUE]",
        help="Switch a rule on, set an option, or switch it off with ID=false. Repeatable.",
    ),
]
RulesFileOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="A rule file, TOML or JSON.")
]
PluginOption = Annotated[
    list[Path] | None,
    typer.Option("--plugin", metavar="FILE", help="A Python file of house rules. Repeatable."),
]
LangOption = Annotated[Lang, typer.Option("--lang", case_sensitive=False, help="The language.")]


def console(*, stderr: bool = False) -> Console:
    """A console that prints text as it is, with no markup read from it."""
    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def plugin_modules(files: Sequence[Path] | None) -> list[ModuleType]:
    return [import_plugin(file) for file in files or ()]


def rule_change(word: str) -> dict[str, Any]:
    """`ID`, `ID=false` or `ID.OPTION=VALUE` as a change for `load`."""
    name, equals, text = word.replace("＝", "=").partition("=")
    name, text = unicodedata.normalize("NFKC", name).strip(), text.strip()
    if not equals:
        return {name: True}
    if text[:1] in ("[", "{", '"') and len(text) <= MAX_TEXT:
        try:
            return {name: json.loads(text)}
        except (ValueError, RecursionError):
            pass
    return {name: text}


def game_from(
    game: str | None,
    *,
    preset: str | None = None,
    players: int | None = None,
    rule: Sequence[str] | None = None,
    rules_file: Path | None = None,
    plugin: Sequence[Path] | None = None,
) -> tr.Game:
    """The game that the shared options describe.

    A plugin file's rules are switched on, unless a rule file or the file's own preset chooses.
    """
    from tramp_rules.kernel.registry import contents

    modules = plugin_modules(plugin)
    changes: list[Any] = [rule_change(word) for word in rule or ()]
    if rules_file is not None:
        if preset is not None:
            raise tr.RulesError(
                Text("--rules と --preset は同時に使えません", "Give --rules or --preset, not both")
            )
        loaded: tr.Game = tr.load_file(rules_file, players=players, rules=changes, plugins=modules)
        if game is not None and tr.Catalogue(game, modules).game != loaded.name:
            raise tr.RulesError(
                Text(
                    f"{rules_file} は {loaded.name} のルールです",
                    f"{rules_file} is for {loaded.name}",
                )
            )
        return loaded
    items = list(contents(modules))
    for module in modules:
        if not any(contents(module)):
            raise tr.RulesError(
                Text(
                    f"{module.__file__} にルールがありません（id を持つルールのクラスが必要です）",
                    f"{module.__file__} defines no rule (a rule class with an id)",
                )
            )
    name = tr.Catalogue(game or (items[0].game if items else "daifugo"), modules).game
    if not any(isinstance(item, tr.Preset) and item.name == preset for item in items):
        changes[:0] = [item.id for item in items if isinstance(item, type) and item.game == name]
    return tr.load(name, players=players, preset=preset, rules=changes, plugins=modules)
