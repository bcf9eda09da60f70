"""Effects that no bundled rule uses, as a house rule would use them."""

import pytest

import tramp_rules as tr
from tramp_rules.games.daifugo import DaifugoRule, EndMatch


class TwiceInARow(DaifugoRule):
    id = "twice_in_a_row"
    name = tr.Text("連勝で終了", "Two wins in a row")

    @tr.hookimpl
    def on_score(self, scoring):
        return EndMatch() if scoring.places[0] == scoring.champion else None


def test_a_rule_ends_the_match():
    game = tr.load("daifugo", players=2, preset="bare", rules=[TwiceInARow()])
    first = game.start(hands="S3 | H4").apply("S3")
    second = first.next_round(hands="S3 | H4").apply("S3")
    assert (first.match_over, second.match_over) == (False, True)
    with pytest.raises(tr.SetupError, match="The match is over"):
        second.next_round()
