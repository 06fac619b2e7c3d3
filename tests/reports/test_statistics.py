import random
from collections import Counter

import pytest

from bot.reports.chart import draw, picture
from bot.reports.fairness import evenness, verdict
from bot.reports.recap import tallies
from bot.rules.core.rolls import Note
from bot.rules.core.undo import Undo
from tests.rules.random_play import random_game
from tests.rules.tabletop import AGNA, ASSAULT, BOB, LIGHT, THEIRS, Tabletop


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
    ours, theirs = tallies(table.log)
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


def test_the_picture_follows_the_pool_and_marks_acts_and_martyrs():
    table = Tabletop()
    table.muster(f"{AGNA}; Canoness")
    table.attempt("Agna", LIGHT, (6, 6))
    table.attempt("Canoness", LIGHT, (6, 5))
    table.next_phase()
    table.slay("Canoness")
    pools, dice = draw(table.log).axes
    assert [list(line.get_ydata()) for line in pools.lines] == [[3, 2, 1, 1, 3, 3]]
    assert [marks.get_offsets()[0][1] for marks in pools.collections] == [2, 1, 3]
    assert [bar.get_height() for bar in dice.containers[0]] == [0, 0, 0, 0, 25, 75]


@pytest.mark.parametrize("table", [Tabletop, lambda: random_game(0)], ids=["empty", "busy"])
def test_any_game_can_be_drawn(table):
    assert picture(table().log).startswith(b"\x89PNG")


def test_the_picture_never_runs_backwards_after_an_undone_phase():
    table = Tabletop()
    table.muster(AGNA)
    table.attempt("Agna", LIGHT, (6, 6))
    table.go_to(ASSAULT)
    table.do(Note())
    table.do(Undo())
    table.grant(1)
    times = list(draw(table.log).axes[0].lines[0].get_xdata())
    assert times == sorted(times)
