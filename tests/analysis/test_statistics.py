import random
import statistics

import pytest

from tramp_rules.analysis import Estimate
from tramp_rules.analysis.statistics import Sums, student


def total(matches):
    first, *rest = [Sums.of(arms) for arms in matches]
    return sum(rest, first)


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_students_t_agrees_with_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=0.001)


def test_a_plain_mean_has_the_textbook_interval():
    values = [3, 9, 4, 7, 7, 12]
    mean = total([(value, 1)] for value in values).mean(0)
    assert mean.value == 7
    assert mean.high - 7 == pytest.approx(2.571 * statistics.stdev(values) / 6**0.5, abs=0.002)


def test_rounds_that_copy_each_other_count_as_one():
    wins = [1, 0, 0, 1, 0] * 8
    single = total([(win, 1)] for win in wins).share(0)
    copied = total([(10 * win, 10)] for win in wins).share(0)
    assert copied == single


def test_intervals_cover_the_truth_when_rounds_depend_on_each_other():
    rng, covered = random.Random(1), 0
    for _ in range(400):
        matches = []
        for _ in range(40):
            chance, rounds = rng.choice([0.05, 0.55]), rng.randint(5, 15)
            matches.append([(sum(rng.random() < chance for _ in range(rounds)), rounds)])
        share = total(matches).share(0)
        covered += share.low <= 0.3 <= share.high
    assert 368 <= covered <= 392


def test_pairing_cancels_shared_luck():
    sums = total([(luck + 2, 1), (luck, 1)] for luck in (5, 40, 17, 90))
    assert sums.difference(0, 1) == Estimate(2, 2, 2)


def test_what_never_happened_still_has_an_interval():
    share = total([(0, 10)] for _ in range(50)).share(0)
    assert share.low == share.value == 0
    assert 0.05 < share.high < 0.08


def test_too_few_matches_give_no_interval():
    assert total([[(3, 4)]]).share(0) == Estimate(0.75)
    assert total([[(0, 0)]]).mean(0) == Estimate()
