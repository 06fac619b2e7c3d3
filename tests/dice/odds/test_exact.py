import itertools
from collections import Counter
from fractions import Fraction

import pytest

from bot.dice.chance import percent
from bot.dice.notation import read
from bot.dice.odds import describe, odds
from bot.refusal import Refusal
from tests.dice.support import rolled


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("3d4kh2*d3-2", (4, 4, 4, 3)),
        ("(d6-4)/d3", (6, 3)),
        ("4d4dh1 3+", (4, 4, 4, 4)),
        ("4d4kh2 3+", (4, 4, 4, 4)),
        ("4d4kh2 2-", (4, 4, 4, 4)),
        ("3d4kl2+1 3-", (4, 4, 4)),
        ("d6+1 vs 2d4", (6, 4, 4)),
        ("2d66kl1", (6, 6, 6, 6)),
        ("2d6=7", (6, 6)),
        ("scatter d6-2", (6, 12, 6)),
    ],
)
def test_odds_match_rolling_every_way_the_dice_can_fall(text, sides):
    falls = itertools.product(*(range(1, each + 1) for each in sides))
    seen = Counter(rolled(text, *faces).totals[0] for faces in falls)
    (exact,) = odds(read(text))
    for total in range(min(seen) - 1, max(seen) + 2):
        assert exact.at_least(total) == Fraction(sum(seen[each] for each in seen if each >= total), seen.total())


def test_exploding_dice_have_exact_odds_and_no_highest_total():
    (exact,) = odds(read("d6!+1"))
    assert (exact.least, exact.most, exact.mean) == (2, None, Fraction(26, 5))
    assert [exact.at_least(total) for total in (7, 8, 9, 20)] == list(map(Fraction, ["1/6", "1/6", "5/36", "1/216"]))
    with pytest.raises(ValueError, match="exact only up to"):
        exact.at_least(1000)


@pytest.mark.parametrize(
    ("text", "mean"),
    [("d6!>60", Fraction(1, 6**10)), ("2d6!<=7", Fraction(19, 36)), ("10d6! 4+", 6), ("2d6!+d4!", Fraction(176, 15))],
)
def test_exploding_dice_in_tests_counts_and_sums(text, mean):
    assert odds(read(text))[0].mean == mean


@pytest.mark.parametrize("text", ["4d6!kh3", "2d6!*2", "10-d6!", "5d6e1 4+", "scatter d6!"])
def test_explosions_with_no_exact_odds_are_refused(text):
    with pytest.raises(Refusal, match="Exploding dice"):
        odds(read(text))


@pytest.mark.parametrize(
    "text", ["2000d1000", "500d6", "1000d6kh500", "d1000*d1000", "d1000e>1", "200d6; 201d6; 202d6", "d1000 shots 3+ 4+"]
)
def test_costly_odds_are_refused_before_any_work(text, monkeypatch):
    monkeypatch.delattr("bot.dice.odds.exact.Die")
    with pytest.raises(Refusal, match="too long"):
        odds(read(text))


def test_the_largest_chain_is_within_reach():
    assert odds(read("2000 3+ 4+ 5+"))[0].mean == Fraction(4000, 9)


def test_repeats_share_their_odds():
    assert [each.mean for each in odds(read("3x 2d6; d4; 2d6"))] == [7, Fraction(5, 2)]


def test_the_reply_is_an_average_and_a_chart():
    assert describe(read("3 4+")).splitlines() == [
        "Average 1.50",
        "Chance of at least:",
        "```",
        "0 100% ████████████",
        "1  88% ██████████",
        "2  50% ██████",
        "3  13% ██",
        "```",
    ]


def test_a_wide_range_shows_round_numbers_around_the_average():
    rows = describe(read("100d6")).splitlines()[3:-1]
    assert [int(row.split()[0]) for row in rows] == list(range(310, 400, 10))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("20 3+ 4+ 4+", "Average 3.33"),
        ("ld 9", "Passes 83% of the time (5 in 6)"),
        ("d6+4 vs d6+3", "First  58% ███████\n   Tie  14% ██\nSecond  28%"),
        ("scatter", "Hit  33%"),
        ("artillery", "Misfire  17%"),
        ("3d6!", "no highest total"),
        ("2d6; d8", "`1d8`\nAverage 4.50"),
    ],
)
def test_each_kind_of_roll_is_described(text, said):
    assert said in describe(read(text))


def test_several_weapons_are_added_up():
    assert describe(read("1 4+ 1+; 1 1+ 4+; 1 1+ 1+ 4+")).splitlines()[:11] == [
        "**All together**",
        *describe(read("3 4+")).splitlines(),
        "`1d6 4+ 1+`",
        "Average 0.50",
    ]
    assert describe(read("3x 1 4+")).startswith(f"**All together**\n{describe(read('3 4+'))}")


def test_too_many_dice_to_chart_together_still_have_an_average():
    assert describe(read("1000 3+ 4+ 5+; 1000 4+ 4+")).startswith("**All together**\nAverage 472.22, with too many")


@pytest.mark.parametrize("text", ["2d6; d8", "10 3+; 10 3+ 4+", "10 3+ 4+; ld 7"])
def test_rolls_of_other_kinds_are_not_added_up(text):
    assert "together" not in describe(read(text))


def test_twenty_charts_fit_one_reply():
    reply = describe(read(";".join(f"{count}d8" for count in range(1, 21))))
    assert len(reply) <= 3000
    assert reply.count("Average") == 20


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1, "100%"), (0.72, "72%"), (Fraction(1, 8), "13%"), (0.996, ">99%"), (Fraction(1, 6**500), "<1%")],
)
def test_percent_never_rounds_to_certainty(chance, shown):
    assert percent(chance) == shown
