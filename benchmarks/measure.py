"""Timing random play, and the peer that the games are compared with."""

import random
import statistics
import time
from collections.abc import Callable, Mapping

import tramp_rules as tr

Work = Callable[[], int]
"""Does a small batch of play, and returns the number of decisions made."""


def chess_play() -> Work:
    """python-chess: list `legal_moves`, `push` one; a game ends at mate or after 200 moves."""
    import chess

    rng = random.Random(0)

    def work() -> int:
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        return len(board.move_stack)

    return work


def random_play(game: tr.Game, rounds: int = 4, seed: int = 0) -> Work:
    """A match of a few rounds through the checking API: deal, list the actions, apply one."""
    rng = random.Random(seed)

    def work() -> int:
        state = game.start(rng.getrandbits(60))
        for round_number in range(rounds):
            if state.match_over:
                break
            if round_number:
                state = state.next_round()
            while not state.over:
                state = state.apply(rng.choice(state.legal_actions()))
        return state.step

    return work


def rate(work: Work, seconds: float) -> float:
    """Decisions in a second of this process's CPU time."""
    decisions, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        decisions += work()
    return decisions / spent


def rates(works: Mapping[str, Work], seconds: float = 3.0, turns: int = 10) -> dict[str, float]:
    """Each work's median rate. They take turns, so that a busy machine slows them alike."""
    taken = [
        {name: rate(work, seconds / turns) for name, work in works.items()} for _ in range(turns)
    ]
    return {name: statistics.median(turn[name] for turn in taken) for name in works}
