"""A record's actions and hands are read as notation, so that reader meets any text too."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.records.matches import GAMES, moments

import tramp_rules as tr

PIECES = (
    "S H D C JK JR 3 10 T J K A 2 1L 12C3 = + : , 、 ♠ ️ スペ の pass seat rank run LO 0 -1 | ９ B R"
)
TEXTS = st.text(max_size=12) | st.lists(
    st.sampled_from([*PIECES.split(), " ", " ", "\n", "\0", "\ud800", "²", "9" * 5000]), max_size=9
).map("".join)


@cache
def positions(name):
    """A position of each kind that random play meets."""
    game = tr.load(name, preset="party" if name == "daifugo" else None)
    states = moments(game.start(1), 200)
    return list({(s.prompt and s.prompt.kind, s.table is None): s for s in states}.values())


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=150, derandomize=True, deadline=None)
@given(text=TEXTS)
def test_any_text_is_an_action_or_is_refused(name, text):
    for state in positions(name):
        if state.explain(text).legal:
            assert state.apply(text).step == state.step + 1
        else:
            with pytest.raises(tr.IllegalAction):
                state.apply(text)
    with suppress(tr.SetupError):
        state.game.start(0, hands=text + "|" * (state.game.players - 1))
    with suppress(tr.NotationError):
        cards = tr.parse_cards(text)
        assert tr.parse_cards(" ".join(map(str, cards))) == cards
