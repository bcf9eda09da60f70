import json
import signal
import subprocess
import sys

import pytest

import tramp_rules as tr
from tramp_rules import records

PLAY = [sys.executable, "-m", "tramp_rules", "play"]


def run(*arguments, typed=""):
    return subprocess.run(
        [*PLAY, *map(str, arguments)], input=typed, capture_output=True, encoding="utf-8"
    )


@pytest.mark.parametrize("game", tr.installed_games())
def test_bots_play_a_match_with_no_input(game):
    done = run(game, "--watch", "--seed", 1, "--rounds", 2, "--lang", "en")
    assert done.returncode == 0, done.stderr
    assert "Round 2 begins" in done.stdout and "Standings" in done.stdout
    assert "Round 3" not in done.stdout


def test_a_seed_repeats_a_match_and_effects_are_announced_by_rule():
    arguments = [
        "--watch",
        "--seed",
        5,
        "--rule",
        "スキップ",
        "--rule",
        "runs.min_length=4",
        "--bots",
        "random,greedy",
    ]
    first = run(*arguments).stdout
    assert first == run(*arguments).stdout
    assert "【8切り】場が流れました" in first and "【スキップ】" in first


def test_a_person_is_told_why_and_can_play_a_round_by_the_menu():
    done = run(
        "--preset",
        "bare",
        "--seed",
        1,
        "--rounds",
        1,
        "--lang",
        "en",
        typed="pass\nX9\n" + "1\n" * 60,
    )
    assert "The leader may not pass" in done.stdout and "'X9' is not a card" in done.stdout
    assert "Hand: " in done.stdout and "Standings" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rule", "eight_cutt"], "Nearest: eight_cut"),
        (["--players", 33], "2 to 32"),
        (["--seat", 4], "0 to 3"),
        (["--bots", "clever"], "greedy"),
        (["--plugin", "missing.py"], "no Python file"),
        (["--resume", "missing.json"], "missing.json"),
    ],
)
def test_bad_options_end_with_a_message(arguments, words):
    done = run(*arguments)
    assert done.returncode == 2 and words in done.stderr and "Traceback" not in done.stderr


def test_a_kill_loses_no_move_and_the_match_resumes(tmp_path):
    path = tmp_path / "match.json"
    command = [*PLAY, "--preset", "bare", "--seed", "1", "--lang", "en", "--save", str(path)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        process.stdin.write("1\n")
        process.stdin.flush()
        shown = []
        while len(shown) < 4:
            line = process.stdout.readline()
            assert line
            shown += [line] * (" plays " in line or " passes" in line)
        process.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert records.load(path).step >= 4
    assert "exists already" in run("--save", path).stderr
    assert run("--resume", path, "--watch", "--rounds", 1).returncode == 0
    assert records.load(path).over and json.loads(path.read_text("utf-8"))
