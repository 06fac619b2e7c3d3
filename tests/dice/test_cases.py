"""The notation by example: how each text is read, and its exact range and mean."""

from fractions import Fraction

import pytest

from bot.dice.cup import Cup
from bot.dice.notation import read
from bot.dice.odds import odds
from bot.dice.rolling import roll

TWO_DICE = "2 dice, added up"
BEST_THREE = "4 dice, keeping the highest 3, added up"
WORST_DROPPED = "4 dice, dropping the lowest, added up"
HIT_AND_WOUND = "20 dice, hitting on 3+, wounding on 4+"

CASES = [
    ("2d6", TWO_DICE, 2, 12, "7"),
    ("2D6", TWO_DICE, 2, 12, "7"),
    ("2 d6", TWO_DICE, 2, 12, "7"),
    ("2W6", TWO_DICE, 2, 12, "7"),
    ("2d6 # charge", TWO_DICE, 2, 12, "7"),
    ("d3+1", "one D3 plus 1", 2, 4, "3"),
    ("3d3 - 10", "3 D3s minus 10", -7, -1, "-4"),
    ("3d3 − 10", "3 D3s minus 10", -7, -1, "-4"),
    ("1d6+2*3", "1 die plus (2 times 3)", 7, 12, "19/2"),
    ("(1d8+4)×2", "(one D8 plus 4) times 2", 10, 24, "17"),
    ("4d6 / 2", "4 dice divided by 2, rounded down", 2, 12, "27/4"),
    ("1D20+4 perception", "one D20 plus 4", 5, 24, "29/2"),
    ("d%", "one D100", 1, 100, "101/2"),
    ("d66", "one D66 as tens and units", 11, 66, "77/2"),
    ("d66+10", "one D66 as tens and units plus 10", 21, 76, "97/2"),
    ("4d6kh3", BEST_THREE, 3, 18, "15869/1296"),
    ("4d6 k3", BEST_THREE, 3, 18, "15869/1296"),
    ("6 4d6kh3", f"6 rolls of {BEST_THREE}", 3, 18, "15869/1296"),
    ("4d6d1", WORST_DROPPED, 3, 18, "15869/1296"),
    ("4d6pl1", WORST_DROPPED, 3, 18, "15869/1296"),
    ("3d6ph1", "3 dice, dropping the highest, added up", 2, 12, "133/24"),
    ("2d20kl1-2", "2 D20s (keeping the lowest) minus 2", -1, 18, "207/40"),
    ("20d6 4+", "20 dice, counting 4+", 0, 20, "10"),
    ("20 3+", "20 dice, counting 3+", 0, 20, "40/3"),
    ("10d6 t4", "10 dice, counting 4+", 0, 10, "5"),
    ("10wh4+ ! bolters", "10 dice, counting 4+", 0, 10, "5"),
    ("10d6+1 4+", "10 dice, +1 to each die, counting 4+", 0, 10, "20/3"),
    ("500d6 4+", "500 dice, counting 4+", 0, 500, "250"),
    ("2d6<=9", "2 dice, passing on a total of 9 or less", 0, 1, "5/6"),
    ("Ld 7", "2 dice, passing on a total of 7 or less", 0, 1, "7/12"),
    ("2d6>=5", "2 dice, passing on a total of 5 or more", 0, 1, "5/6"),
    ("10d6r1", "10 dice, rerolling 1s once, added up", 10, 60, "235/6"),
    ("2d6ro<3", "2 dice, rerolling 1s and 2s once, added up", 2, 12, "25/3"),
    ("18 3+ reroll 1s", "18 dice, rerolling 1s once, counting 3+", 0, 18, "14"),
    ("36 3+ reroll misses", "36 dice, rerolling 1s and 2s once, counting 3+", 0, 36, "32"),
    ("20d6 r1 t3", "20 dice, rerolling 1s once, counting 3+", 0, 20, "140/9"),
    ("20 3+ 4+", HIT_AND_WOUND, 0, 20, "20/3"),
    ("20 3+ 4+ 3+", f"{HIT_AND_WOUND}, saved on 3+", 0, 20, "20/9"),
    ("20d6 3+ 4+ save 5+", f"{HIT_AND_WOUND}, saved on 5+", 0, 20, "40/9"),
    (
        "27 3+ reroll misses 4+ save 5+",
        "27 dice, hitting on 3+ (rerolling 1s and 2s once), wounding on 4+, saved on 5+",
        0,
        27,
        "8",
    ),
    ("12 3+ -1 4+", "12 dice, hitting on 3+ (-1 to each die), wounding on 4+", 0, 12, "3"),
    ("ld 9-1", "2 dice, passing on a total of 8 or less", 0, 1, "13/18"),
    ("d6 shots 3+ 2+", "1D6 shots, hitting on 3+, wounding on 2+", 0, 6, "35/18"),
    ("2d3+1 shots 4+", "2D3+1 shots, counting 4+", 0, 7, "5/2"),
    ("d6-2 shots 1+ 1+", "1D6-2 shots, hitting on 1+, wounding on 1+", 0, 4, "5/3"),
    (
        "12 3+ 4+ 3+ twin-linked",
        "12 dice, hitting on 3+ (rerolling 1s and 2s once), wounding on 4+, saved on 3+",
        0,
        12,
        "16/9",
    ),
    ("20 3+ 4+ no save", f"{HIT_AND_WOUND}, with no save", 0, 20, "20/3"),
    # A hit leaves a wound on a 6, or on a 4 or 5 and a failed save: 1/6 + 2/6 * 1/3.
    ("20 3+ 4+ 3+ guidance", f"{HIT_AND_WOUND}, saved on 3+, with no save against 6s to wound", 0, 20, "100/27"),
    ("10d6 2-", "10 dice, counting 2 or less", 0, 10, "10/3"),
    ("1d6rr<3", "1 die, rerolling 1s and 2s until there are none", 3, 6, "9/2"),
    ("1d20 // spot check", "one D20", 1, 20, "21/2"),
    ("d6+4 vs d6+3", "1 die plus 4 against 1 die plus 3", -4, 6, "1"),
    ("scatter + 2d6", "a scatter die and a clock direction, moving 2 dice", 0, 12, "14/3"),
    ("scatter", "a scatter die and a clock direction", 0, 1, "1/3"),
    ("scatter 2d6", "a scatter die and a clock direction, moving 2 dice", 0, 12, "14/3"),
    ("artillery", "an artillery die", 0, 10, "5"),
]


@pytest.mark.parametrize(("text", "meaning", "least", "most", "mean"), CASES)
def test_reading_range_and_mean(text, meaning, least, most, mean):
    reading = read(text)
    (exact,) = odds(reading)
    assert reading.meaning == meaning
    assert (exact.least, exact.most, exact.mean) == (least, most, Fraction(mean))
    assert all(least <= total <= most for total in roll(reading, Cup.seeded("cases", 1)).totals)
