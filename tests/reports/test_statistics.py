import random
from collections import Counter

import pytest

from bot.reports.fairness import evenness, verdict
from bot.reports.recap import tallies
from bot.reports.story.story import Story
from bot.rules.core.undo import Undo
from tests.rules.tabletop import AGNA, BOB, LIGHT, THEIRS, Tabletop


def test_luck_is_set_against_the_exact_chances_and_leaves_out_what_was_undone():
    table = Tabletop()
    table.muster(f"{AGNA}; Canoness; Horror, affinity 2, power Hex 1")
    table.muster("Barge, faith 2", THEIRS)
    table.attempt("Agna", LIGHT, (1, 1))
    table.do(Undo(), agreed_by=BOB)
    table.attempt("Agna", LIGHT, (6, 6))
    table.attempt("Canoness", LIGHT, (6, 5))
    table.slay("Canoness")
    table.cast("Horror", "Hex", "Barge")
    table.resist(2, (4, 3))
    ours, theirs = tallies(Story(table.log))
    assert (ours.acts.tries, ours.acts.successes, ours.acts.expected) == (2, 1, pytest.approx((6 + 33) / 36))
    assert (ours.martyrs, ours.returned, ours.cast, ours.negated) == (["Canoness"], 2, 1, 1)
    assert (theirs.resists.successes, theirs.resists.expected) == (1, pytest.approx(21 / 36))
    assert (ours.d6, theirs.d6) == (Counter([1, 1, 6, 6, 6, 5, 3]), Counter([4]))


def test_evenness_is_the_chi_squared_tail():
    assert evenness([10] * 6) == 1
    assert evenness([5, 8, 9, 8, 10, 20]) == pytest.approx(0.0199, abs=1e-4)  # chi-squared 13.4


def test_fair_dice_are_called_unusual_about_once_in_a_hundred():
    rng = random.Random(1)
    records = (Counter(rng.choices(range(6), k=120)) for _ in range(4000))
    assert 20 <= sum("**Unusual" in verdict([record[face] for face in range(6)])[-1] for record in records) <= 60


@pytest.mark.parametrize(("counts", "words"), [([1, 0, 0, 0, 0, 9], "Too few"), ([5, 5, 5, 5, 5, 60], "Unusual")])
def test_verdicts(counts, words):
    assert words in verdict(counts)[-1]
