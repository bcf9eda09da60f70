"""What a person reads on the screen, or says in a chat, can be given as an action."""

import pytest

import tramp_rules as tr
from tramp_rules.effects import Move, Show


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_the_label_of_a_play_with_a_joker_reads_back(lang):
    state = tr.load("daifugo", players=2).start(hands="S4 S5 H5 JK D3 | H4", leader=0)
    for action in state.legal_actions():
        assert state.explain(action.label[lang]).action == action


def test_cards_may_be_joined_by_a_word_and_a_pass_may_be_exclaimed():
    state = tr.load("daifugo", players=2).start(hands="S5 H5 D3 | H4", leader=0)
    assert state.apply("ハート5とスペ5").apply("パス！") == state.apply("S5 H5").apply("pass")


def test_an_effect_takes_one_card_and_names_a_wrong_argument():
    (card,) = tr.parse_cards("S3")
    assert Move(0, 1, card) == Move(0, 1, [card])
    with pytest.raises(TypeError, match="parse_cards"):
        Move(0, 1, "S3")
    with pytest.raises(TypeError, match="list of seats"):
        Show(0, to=1)
