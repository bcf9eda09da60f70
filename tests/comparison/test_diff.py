import attrs
import pytest
from tests.records.matches import HIGH_CARD, cutting

import tramp_rules as tr
from tramp_rules.cli import main
from tramp_rules.games.daifugo import DaifugoRule


def replayed(game, example):
    state = None
    for deal, actions in zip(example.deals, example.actions, strict=True):
        state = game.start(example.seed, **deal) if state is None else state.next_round(**deal)
        for action in actions:
            state = state.apply(action)
    return state


def check(found):
    """Every example can be played, at the tables themselves unless it says otherwise."""
    for difference in found:
        example = difference.example
        assert example is not None, difference.id
        assert example.a.text != example.b.text
        for table, outcome in ((found.a, example.a), (found.b, example.b)):
            game = table if example.exact else outcome.state.history[0].action.game
            assert game.rule(difference.id) == table.rule(difference.id)
            assert replayed(game, example) == outcome.state


@pytest.mark.parametrize(
    ("name", "rules", "words"),
    [
        ("daifugo", {"eight_cut": False}, "cleared"),
        ("daifugo", {"runs": {"min_length": 4}}, "may not play"),
        ("daifugo", {"spade_three": False}, "♠3"),
        ("daifugo", {"seven_pass": True}, "is asked"),
        ("daifugo", {"miyako_ochi": False}, "falls"),
        ("daifugo", {"points": {"by_class": [5, 2, 1, 0, 0]}}, "+5"),
        ("daifugo", {"deck": {"jokers": 1}}, "53 cards"),
        ("doudizhu", {"spring": False}, "points"),
        ("boin", {"penalty_doubling": False}, "points"),
        ("hanafuda", {"teshi": True}, "round is over"),
    ],
)
def test_one_rule_is_shown_in_a_small_position(name, rules, words):
    found = tr.diff(tr.load(name), tr.load(name, rules=rules))
    check(found)
    (difference,) = found
    example = difference.example
    assert [difference.id] == list(rules) and example.exact
    assert words in example.a.text.en + example.b.text.en
    assert sum(map(len, example.actions)) <= 10
    assert sum(len(hand) for deal in example.deals for hand in deal.get("hands", ())) <= 16


def test_presets_are_compared_rule_by_rule():
    found = tr.diff("bare", "basic")
    check(found)
    assert {each.id for each in found} == {rule.id for rule in {*found.a.rules} ^ {*found.b.rules}}


def test_a_rule_that_cannot_change_alone_is_shown_with_what_it_needs():
    found = tr.diff(tr.load("daifugo", preset="bare", rules=["deck", "joker"]), "bare", budget=300)
    check(found)
    assert [each.example.together for each in found] == [(), ("deck",)]


def test_rules_and_games_of_ones_own():
    bare = tr.load("daifugo", preset="bare")
    found = tr.diff(bare, bare.with_rules(cutting("jack_cut", tr.Rank.JACK)))
    check(found)
    assert "J" in found.differences[0].example.actions[0][-1]
    plain = tr.load("high_card", plugins=HIGH_CARD)
    check(tr.diff(plain, plain.with_rules("hearts")))


def test_a_rule_that_changes_nothing_gets_no_position():
    @attrs.frozen
    class Bow(DaifugoRule):
        id = "bow"
        name = tr.Text("礼", "Bow")

    found = tr.diff(tr.load("daifugo"), tr.load("daifugo", rules=[Bow()]), budget=300)
    assert found.differences[0].example is None
    assert "No position was found" in found.to_text("en")


def test_of_two_tables_of_values_only_the_differing_rows_are_listed():
    game = tr.load("hanafuda")
    found = tr.diff(
        game, game.with_rules({"yaku_table.rows": {"akatan": {"points": 55}}}), budget=0
    )
    rows = [line for line in found.to_text("en").splitlines() if "Only in" in line]
    assert len(rows) == 2 and "Only in B" in rows[1] and "55" in rows[1]


def test_the_answer_is_the_same_each_time():
    tables = tr.load("daifugo"), tr.load("daifugo", rules={"suit_lock": False})
    assert str(tr.diff(*tables)) == str(tr.diff(*tables))


def test_equal_tables_and_numbers_of_players():
    assert not tr.diff("standard", "standard")
    found = tr.diff(tr.load("daifugo", players=3), tr.load("daifugo", players=5))
    assert found and found.to_text("en") == "The rules are the same.\nA has 3 players and B has 5."
    assert tr.diff("standard", "uecda", budget=0).a.players == 5


def test_different_games_are_refused():
    with pytest.raises(tr.RulesError, match="different games"):
        tr.diff(tr.load("daifugo"), tr.load("boin"))


def test_the_command_compares_a_file_with_a_preset(tmp_path, capsys):
    (tmp_path / "ours.toml").write_text("game = 大富豪\n人数 = 3\n[rules]\n8切り.rank = 9", "utf-8")
    with pytest.raises(SystemExit, match="0"):
        main(["diff", str(tmp_path / "ours.toml"), "standard", "--lang", "en"])
    shown = capsys.readouterr().out
    assert "1 rule differs.\n\n" in shown and "9 in A, 8 in B" in shown and "    B: " in shown


def test_a_preset_of_another_game_is_pointed_to(capsys):
    with pytest.raises(SystemExit):
        main(["diff", "standard", "wakeng", "--lang", "en"])
    assert "For wakeng, give --game doudizhu" in capsys.readouterr().err
