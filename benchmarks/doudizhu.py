"""Dou Dizhu beside RLCard, DouZero and OpenSpiel, and the leads of the worst hands.

A decision lists the legal actions, picks one at random and applies it; dealing is counted in.
DouZero needs none of its dependencies for this: `pip install --no-deps douzero`.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any

from benchmarks.measure import Work, random_play, rate, rates

import tramp_rules as tr

WORST_HANDS: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "eight wilds": (
        {"rules": ["laizi_heaven_earth"]},
        {"hands": ["3456789TJQKKAAAA2222", "3", "4"], "wild": "A2"},
    ),
    "33 cards": (
        {"preset": "four_player"},
        {"hands": ["3344555666777888999TTTJJQQKKAA22B", "3", "4", "5"]},
    ),
}


def rlcard_play() -> Work:
    """RLCard's `DoudizhuGame`, without the environment's encoding."""
    game, rng = import_module("rlcard.games.doudizhu.game").DoudizhuGame(), random.Random(0)
    game.np_random.seed(0)

    def work() -> int:
        state, _ = game.init_game()
        decisions = 0
        while not game.is_over():
            state, _ = game.step(rng.choice(state["actions"]))
            decisions += 1
        return decisions

    return work


class _DouZeroSeat:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self.decisions = 0

    def act(self, infoset: Any) -> Any:
        self.decisions += 1
        return self._rng.choice(infoset.legal_actions)


def douzero_play() -> Work:
    """DouZero's `GameEnv`, without the environment's encoding."""
    environment, rng = import_module("douzero.env.game").GameEnv, random.Random(0)
    deck = [*range(3, 15), 17] * 4 + [20, 30]
    shares = {"landlord": (0, 20), "landlord_down": (20, 37), "landlord_up": (37, 54)}

    def work() -> int:
        rng.shuffle(deck)
        player = _DouZeroSeat(rng)
        game = environment(dict.fromkeys(shares, player))
        hands = {seat: sorted(deck[start:end]) for seat, (start, end) in shares.items()}
        game.card_play_init(hands | {"three_landlord_cards": sorted(deck[:3])})
        while not game.game_over:
            game.step()
        return player.decisions

    return work


def openspiel_play() -> Work:
    """OpenSpiel's C++ game from Python. Its deal and an opening bid of 3 count as no decisions."""
    game, rng = import_module("pyspiel").load_game("dou_dizhu"), random.Random(0)
    dealt = 51

    def work() -> int:
        state = game.new_initial_state()
        # The place of the face-up card, each card dealt, and the bid.
        for action in (0, *rng.sample(range(dealt, dealt + 54), dealt), 3):
            state.apply_action(action)
        decisions = 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
        return decisions

    return work


def building_play(game: tr.Game) -> Work:
    """Random play that builds every legal action, where `random_play` builds the one it takes."""
    rng = random.Random(0)

    def work() -> int:
        state = game.start(rng.getrandbits(60))
        while not state.over:
            state = state.apply(rng.choice(list(state.legal_actions())))
        return state.step

    return work


def milliseconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        began = time.process_time()
        call()
        times.append(time.process_time() - began)
    return 1000 * statistics.median(times)


def _lead_row(name: str) -> tuple[str, str, str]:
    rules, setup = WORST_HANDS[name]
    state = tr.load("doudizhu", **rules).start(0, landlord=0, **setup)
    listed = milliseconds(state.legal_actions)
    built = milliseconds(lambda: list(state.legal_actions()))
    work = f"Dou Dizhu, the {len(state.legal_actions()):,} leads of {name}"
    return work, f"{listed:.1f} ms; {built:.1f} ms with every action built", "100 ms"


def rows(seconds: float) -> list[tuple[str, str, str]]:
    game = tr.load("doudizhu", preset="rlcard")
    works = {"own": random_play(game), "built": building_play(game)}
    peers = {"RLCard": rlcard_play, "DouZero": douzero_play, "OpenSpiel": openspiel_play}
    for name, make in peers.items():
        try:
            works[name] = make()
        except ModuleNotFoundError:
            continue
    rate(works["own"], seconds)  # fills the tables
    speeds = rates(works, seconds)

    def against(work: str, peer: str) -> str:
        if peer not in speeds:
            return f"{speeds[work]:,.0f}/s; {peer} is not installed"
        ratio = speeds[work] / speeds[peer]
        return f"{speeds[work]:,.0f}/s, {ratio:.2f} × {peer} ({speeds[peer]:,.0f}/s)"

    return [
        ("Dou Dizhu `rlcard`, random play", against("own", "RLCard"), "10 × RLCard"),
        ("the same, beside DouZero", against("own", "DouZero"), ""),
        ("the same, beside OpenSpiel", against("own", "OpenSpiel"), ""),
        ("the same, with every action built", against("built", "RLCard"), ""),
        *map(_lead_row, WORST_HANDS),
    ]


if __name__ == "__main__":
    for row in rows(float(sys.argv[1]) if len(sys.argv) > 1 else 3.0):
        print(" | ".join(row))
