"""Small positions for the tests."""

from collections import Counter

from tramp_rules.games.doudizhu import rank_of


def dealt(game, *hands, **setup):
    """Seat 0 leads. Seats without a hand get one spare card each."""
    spare = (Counter(map(rank_of, game.deck)) - Counter("".join(hands))).elements()
    others = [next(spare) for _ in range(game.players - len(hands))]
    return game.start(1, hands=[*hands, *others], landlord=0, **setup)


def played(state, moves):
    for move in moves.split():
        state = state.apply(move)
    return state


def texts(state):
    return [str(action) for action in state.legal_actions()]
