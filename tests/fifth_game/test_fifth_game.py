"""A game in a package of its own is found through its entry point, and every tool works on it."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tramp_rules as tr
from tramp_rules.plugin_files import import_plugin
from tramp_rules.testing import check_rules, scenario

ROOT = Path(__file__).parents[2]
PROJECT = ROOT / "examples" / "fifth_game"
SOURCE = PROJECT / "tramp_bust" / "__init__.py"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs Python where the package has the metadata that an installer makes of its pyproject."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    site = tmp_path_factory.mktemp("site")
    info = site / f"tramp_bust-{project['version']}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    (info / "entry_points.txt").write_text(
        "".join(
            f"[{group}]\n" + "".join(f"{name} = {value}\n" for name, value in points.items())
            for group, points in project["entry-points"].items()
        )
    )
    path = [str(site), str(PROJECT), *filter(None, [os.environ.get("PYTHONPATH")])]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(path), "PYTHONUTF8": "1"}

    def run(*words):
        done = subprocess.run(
            [sys.executable, *words],
            env=env,
            capture_output=True,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def bust(tmp_path_factory):
    copy = tmp_path_factory.mktemp("plugin") / "bust_game.py"
    copy.write_bytes(SOURCE.read_bytes())
    return import_plugin(copy)


def test_the_entry_point_adds_the_game_beside_the_others(installed):
    code = """
import tramp_rules as tr
state = tr.load("bust").start(1)
while not state.over:
    state = state.apply(state.legal_actions()[0])
assert tr.loads(tr.dumps(state)) == state
print(tr.installed_games(), state.game, tr.load("boin").players)
"""
    printed = installed("-c", code)
    assert "'boin', 'bust', 'daifugo'" in printed
    assert "<Game bust, 3 players: free_card> 4" in printed


def test_the_commands_know_the_installed_game(installed):
    assert "free_card" in installed("-m", "tramp_rules", "rules", "--game", "bust")
    words = ["play", "bust", "--watch", "--rounds", "1", "--seed", "1", "--lang", "en"]
    assert "Bust -" in installed("-m", "tramp_rules", *words)


def test_the_game_is_unknown_until_it_is_installed_or_passed():
    with pytest.raises(tr.RulesError, match="There is no game 'bust'"):
        tr.load("bust")


def test_whoever_passes_31_pays_everyone_and_starts_again(bust):
    text = """
        hands SQ S3 | HK HJ | DQ D8
        0: SQ, 1: HJ, 2: D8
        fact count 31
        illegal pass ; S3 H3 ; DQ
        0: S3
        points -2 1 1
        next
        actor 0
        sizes 3 3 3
    """
    scenario(text, game="bust", plugins=[bust])


@pytest.mark.parametrize(("rules", "count"), [("free_card", 0), ("free_card.rank=Q", 13)])
def test_a_rule_changes_what_a_card_is_worth(bust, rules, count):
    text = f"rules {rules}\nhands SK | H3\n0: SK\nfact count {count}"
    scenario(text, game="bust", plugins=[bust])


def test_the_game_keeps_every_invariant(bust):
    assert check_rules(["free_card"], game="bust", plugins=[bust], effort=0.3).actions > 0


def test_the_manual_shows_this_very_code():
    assert SOURCE.read_text("utf-8") in (ROOT / "docs" / "new-game.md").read_text("utf-8")
