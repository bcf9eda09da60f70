import io
import json

import pytest
from tests.records.matches import GAMES, played

import tramp_rules as tr
from tramp_rules import records
from tramp_rules.cli import main


@pytest.fixture
def path(tmp_path):
    game = tr.load("daifugo", preset="bare", players=2)
    state = game.start(0, hands="S3 SK | H4 DQ", leader=0).apply("S3").apply("H4").apply("SK")
    records.save(state, tmp_path / "game.json")
    return tmp_path / "game.json"


@pytest.fixture
def replay(capsys, monkeypatch):
    def run(*words, typed="", status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main(["replay", *map(str, words), "--lang", "en"])
        assert ended.value.code == status
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("name", GAMES)
def test_every_game_is_shown_to_its_last_step(name, replay, tmp_path):
    state = played(tr.load(name).start(1), 70)
    records.save(state, tmp_path / "game.json")
    shown = replay(tmp_path / "game.json", "--step", typed="\n" * 80)
    assert shown.count("> ") == len(state.history)
    assert state.events[-1].text.en in shown


def test_a_seat_sees_only_its_own_cards(replay, path):
    assert "♦Q" in replay(path)
    assert "♦Q" in replay(path, "--seat", 1)
    assert "♦Q" not in replay(path, "--seat", 0, "--step", typed="\n\n")
    assert "♦Q" not in replay(path, "--spectator")


def test_stepping_goes_on_back_and_to_a_number(replay, path):
    shown = replay(path, "--step", typed="\n３\nb\nq\n")
    assert [part.split()[0] for part in shown.split("> ")[1:-1]] == ["1", "3", "2"]


def test_a_shared_history_can_be_replayed(replay, path, tmp_path):
    replay(path, "--seat", 0, "--share", tmp_path / "mine.json")
    shown = replay(tmp_path / "mine.json")
    assert "♥4" in shown and "♦Q" not in shown


def test_sharing_never_overwrites_the_record(replay, path):
    assert "a file of its own" in replay(path, "--share", path, status=2)
    assert records.load(path).over


def test_a_record_that_no_longer_replays_is_shown_as_written(replay, path):
    data = json.loads(path.read_text("utf-8"))
    data["rounds"][0]["actions"][1][1] = "\x1b[2JH9"
    path.write_text(json.dumps(data))
    shown = replay(path, status=2)
    assert "as it was written down" in shown and "3  Seat 0: SK" in shown
    assert "first differs at action 2" in shown and "\x1b" not in shown


def test_a_point_of_view_that_cannot_be_shown_is_refused(replay, path, tmp_path):
    assert "not both" in replay(path, "--seat", 0, "--spectator", status=2)
    replay(path, "--seat", 1, "--share", tmp_path / "mine.json")
    assert "♦Q" in replay(tmp_path / "mine.json", "--seat", 1)
    for words in (["--seat", 0], ["--spectator"]):
        shown = replay(tmp_path / "mine.json", *words, status=2)
        assert "its own seat" in shown and "♦Q" not in shown
