import random

import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import tramp_rules as tr
from tramp_rules.bots import make_bot
from tramp_rules.games.daifugo import Ask, DaifugoRule, Text, Word, hookimpl
from tramp_rules.integrations.pettingzoo import env
from tramp_rules.integrations.pettingzoo.actions import ActionIds, Draft

GAMES = [
    ("daifugo", "party", None),
    ("daifugo", "basic", "doubt"),
    ("doudizhu", None, "laizi_earth"),
    ("boin", None, None),
    ("hanafuda", None, None),
    ("hanafuda", "koikoi", None),
]


@pytest.fixture(params=GAMES, ids=lambda given: "-".join(filter(None, given)))
def game(request):
    name, preset, rules = request.param
    return tr.load(name, preset=preset, rules=rules)


def started(game="daifugo", setup=None, **options):
    made = env(game, **options)
    made.reset(seed=1, options={"setup": setup or {}})
    return made


def take(made, action):
    for number in made.steps_for(action):
        made.step(number)


# PettingZoo excuses its own card games, by name, from these notes on dictionary observations.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")
def test_it_passes_pettingzoos_own_tests(game):
    api_test(env(game, rounds=2), num_cycles=60)
    seed_test(lambda: env(game, rounds=2), num_cycles=15)


def reachable(draft):
    found, seen, waiting = set(), set(), [draft]
    while waiting:
        step = waiting.pop()
        if not isinstance(step, Draft):
            found.add(step)
        elif (key := (step.chosen, step.is_reading, step.page)) not in seen:
            seen.add(key)
            assert step.choices
            waiting += map(step.after, step.choices)
    return found


def test_the_masks_lead_to_all_the_legal_actions_and_no_others(game):
    rng, state, ids, checked = random.Random(1), game.start(1), ActionIds(game), 0
    while checked < 90:
        if state.over:
            state = state.next_round()
            continue
        legal, draft = state.legal_actions(), Draft.begin(ids, state.view(state.actor))
        if len(legal) < 100 and all(len(action.cards) < 7 for action in legal):
            assert reachable(draft) == set(legal)
            checked += 1
        action = rng.choice(legal)
        for number in draft.path_to(action):
            draft = draft.after(number)
        assert draft == action
        state = state.apply(action)


@attrs.frozen
class Lottery(DaifugoRule):
    """The leader picks one of many words."""

    id = "lottery"
    name = Text("くじ", "Lottery")

    @hookimpl
    def on_round_start(self, turn):
        return Ask(0, "Which?", [Word(f"ticket {number}") for number in range(150)])

    @hookimpl
    def on_answer(self, answer):
        return None


def test_more_words_than_slots_come_in_pages():
    game = tr.load("daifugo", preset="bare", rules=[Lottery()])
    assert len(reachable(Draft.begin(ActionIds(game), game.start(1).view(0)))) == 150
    made = started(game)
    take(made, "ticket 149")
    assert str(made.game_state.history[-1].action) == "ticket 149"


def test_a_huge_choice_of_leads_still_offers_the_sets(monkeypatch):
    monkeypatch.setattr("tramp_rules.integrations.pettingzoo.actions._MOST_OFFERED", 600)
    game = tr.load("daifugo", preset="bare", players=2, rules=["runs", "double_runs"])
    made = started(game, {"hands": [game.deck[:32], game.deck[32:]], "leader": 0})
    take(made, "S10 H10 D10 C10")
    assert made.game_state.table.size == 4


def test_an_observation_shows_nothing_hidden():
    hands = ["S3 S4 S5", "H3 H4 H6", "D3 D4", "C7 C8"]
    first = started(setup={"hands": hands, "leader": 1})
    second = started(setup={"hands": [*hands[:2], hands[3], hands[2]], "leader": 1})

    def same(agent):
        seen = [made.observe(agent) for made in (first, second)]
        return all(np.array_equal(seen[0][key], seen[1][key]) for key in seen[0])

    assert [same(agent) for agent in first.agents] == [True, True, False, False]


def test_cards_in_the_making_of_an_action_are_private():
    made = started(setup={"hands": ["S3 H3 S5", "H4", "D4", "C7"], "leader": 0})
    before = made.observe("player_1")
    made.step(0)
    assert made.agent_selection == "player_0"
    assert made.meanings() == {1: "H3", 54: "done"}
    assert made.observe("player_0")["observation"][made.layout["chosen"]].sum() == 1
    assert np.array_equal(made.observe("player_1")["observation"], before["observation"])
    assert not before["action_mask"].any()


def test_seats_are_counted_from_the_agent():
    game, hands = tr.load("daifugo", preset="bare"), ["S3 S5", "H4 H9 HJ", "D4", "C7 C8"]
    first = started(game, {"hands": hands, "leader": 0})
    second = started(game, {"hands": hands[-1:] + hands[:-1], "leader": 1})
    for made in (first, second):
        take(made, "S3")
    assert np.array_equal(first.last()[0]["observation"], second.last()[0]["observation"])


@pytest.mark.parametrize("reward", ["place", "points"])
def test_rewards_follow_the_results_of_the_rounds(reward):
    made, bot = started(rounds=2, reward=reward), make_bot("greedy", 1)
    earned = dict.fromkeys(made.agents, 0.0)
    while not made.terminations[made.agent_selection]:
        take(made, bot(made.view(made.agent_selection)))
        earned = {agent: sum_ + made.rewards[agent] for agent, sum_ in earned.items()}
    state = made.game_state
    orders = [e.order for entry in state.history for e in entry.events if e.kind == "round_ended"]
    places = [sum(1 - 2 * order.index(seat) / 3 for order in orders) for seat in range(4)]
    assert len(orders) == 2
    assert list(earned.values()) == pytest.approx(places if reward == "place" else state.totals)


def test_a_round_that_goes_on_too_long_truncates():
    made = started(max_steps=3)
    for _ in range(3):
        take(made, made.game_state.legal_actions()[0])
    assert all(made.truncations.values())
    assert not any(made.terminations.values())
    for _ in made.agent_iter():
        made.step(None)
    assert made.agents == []


@pytest.mark.parametrize("action", [55, -1, 10**6, None, "S3", 0.5])
def test_a_masked_action_is_refused_and_changes_nothing(action):
    made = started()
    before = made.meanings()
    with pytest.raises(tr.IllegalAction, match="masked out"):
        made.step(action)
    assert made.meanings() == before


@pytest.mark.parametrize("options", [{"rounds": 0}, {"reward": "wins"}, {"render_mode": "rgb"}])
def test_bad_options_are_refused(options):
    with pytest.raises(tr.SetupError, match=next(iter(options))):
        env(**options)


def test_what_is_no_game_or_no_agent_is_refused():
    with pytest.raises(tr.SetupError, match="game is"):
        env(4)
    table = env()
    table.reset(seed=1)
    with pytest.raises(tr.SetupError, match="player_3, not 'player_4'"):
        table.observe("player_4")
