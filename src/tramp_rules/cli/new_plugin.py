"""`tramp new-plugin`: write an installable package with a rule and its tests."""

from __future__ import annotations

import keyword
import re
import sys
import unicodedata
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated

import typer

import tramp_rules as tr
from tramp_rules.cli import common
from tramp_rules.text import Text, quoted

_FILES = {
    "pyproject.toml": "pyproject.toml.in",
    "README.md": "README.md.in",
    "src/$package/__init__.py": "$game.py.in",
    "src/$package/py.typed": None,
    "tests/$game-$id.cases": "$game.cases.in",
    "tests/test_$id.py": "test.py.in",
}


def _rule_id(name: str, catalogue: tr.Catalogue) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", unicodedata.normalize("NFKC", name).strip())
    rule_id = re.sub(r"[\s_-]+", "_", words.lower()).removeprefix("tramp_")
    if not re.fullmatch(r"[a-z]([a-z0-9_]{0,58}[a-z0-9])?", rule_id):
        raise tr.RulesError(
            Text(
                f"名前は英字で始まる60文字までの英数字にしてください（例: fire_engine）: {quoted(name)}",
                f"A name is up to 60 letters and digits, such as fire_engine, not {quoted(name)}",
            )
        )
    taken = {"rules", *tr.installed_games(), *(kind.id for kind in catalogue.rules())}
    if rule_id in taken:
        raise tr.RulesError(
            Text(
                f"{rule_id} という名前はもう使われています", f"The name {rule_id} is already taken"
            )
        )
    return rule_id


def _class_name(rule_id: str, source: str) -> str:
    """The id in camel case, kept apart from keywords and from the names that the files use."""
    name = rule_id.title().replace("_", "")
    is_taken = keyword.iskeyword(name) or re.search(rf"\b{name}\b", source)
    return f"{name}HouseRule" if is_taken else name


def package_files(rule_id: str, game: str) -> dict[str, str]:
    """The text of each file of a new package, by its path."""
    folder = files("tramp_rules.cli") / "templates"
    if not (folder / f"{game}.py.in").is_file():
        raise tr.RulesError(
            Text(f"{game} のひな形はありません", f"There is no template for {game}")
        )
    sources = {
        path: (folder / Template(name).substitute(game=game)).read_text("utf-8") if name else ""
        for path, name in _FILES.items()
    }
    values = {
        "id": rule_id,
        "game": game,
        "title": rule_id.replace("_", " ").capitalize(),
        "package": f"tramp_{rule_id}",
        "project": f"tramp-{rule_id.replace('_', '-')}",
        "Class": _class_name(rule_id, "".join(s for p, s in sources.items() if p.endswith(".py"))),
    }
    return {
        Template(path).substitute(values): Template(text).substitute(values)
        for path, text in sources.items()
    }


def command(
    name: Annotated[str, typer.Argument(help="The rule's id, such as fire_engine.")],
    game: Annotated[str, typer.Option(help="The game that the rule is for.")] = "daifugo",
    folder: Annotated[
        Path | None, typer.Option("--dir", help="The folder to make. [default: ./tramp-NAME]")
    ] = None,
    plugin: common.PluginOption = None,
    lang: common.LangOption = common.Lang.JA,
) -> None:
    """Write an installable package with a rule, a scenario test and a property test."""
    catalogue = tr.Catalogue(game, common.plugin_modules(plugin))
    rule_id = _rule_id(name, catalogue)
    contents = package_files(rule_id, catalogue.game)
    root = folder or Path(f"tramp-{rule_id.replace('_', '-')}")
    try:
        if root.exists() and any(root.iterdir()):
            raise tr.RulesError(
                Text(f"{root} はもうあり、空ではありません", f"{root} exists and is not empty")
            )
        for path, text in contents.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise tr.RulesError(
            Text(f"{root} に書き込めません: {error}", f"Cannot write {root}: {error}")
        ) from error
    print(Text(f"{root} を作りました:", f"Wrote {root}:")[lang.code])
    print("".join(f"  {path}\n" for path in contents))
    print(Text("次にすること:", "Next:")[lang.code])
    python = Path(sys.executable).stem
    print(f"  cd {root}\n  {python} -m pip install -e '.[test]'\n  pytest")
    print(f"  tramp check {catalogue.game} --rule {rule_id} --pairs")
