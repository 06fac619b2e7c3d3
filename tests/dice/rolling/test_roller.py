import re

import msgspec
import pytest

from bot.dice.chain import Chain, Stage
from bot.dice.cup import Cup
from bot.dice.notation import read
from bot.dice.rolling import roll
from bot.dice.rolling.stages import roll_stage
from tests.dice.support import LoadedCup, rolled


@pytest.mark.parametrize(
    ("text", "faces", "answer", "working"),
    [
        ("2D6", (3, 4), "7", "2d6: 3, 4"),
        ("3d3 - 10", (1, 2, 3), "-4", "3d3: 1, 2, 3\n6 − 10 = −4"),
        ("-1+(d8+4)*2", (3,), "13", "1d8: 3\n−1 + (3 + 4) × 2 = 13"),
        ("(d6-4)/2", (1,), "-2", "1d6: 1\n(1 − 4) ÷ 2 = −2"),
        ("d66+10", (3, 5), "45", "1d66: 35\n35 + 10 = 45"),
        ("4d6kh3", (2, 6, 2, 5), "13", "4d6: 2, 6, ~~2~~, 5"),
        ("3d6ph1", (2, 6, 1), "3", "3d6: 2, ~~6~~, 1"),
        ("2d6r1", (1, 4, 1), "5", "2d6: ~~1~~→1, 4"),
        ("2d6r1kh1", (1, 4, 2), "4", "2d6: ~~1→2~~, 4"),
        ("2d6!", (6, 2, 6, 3), "17", "2d6: 6!, 2, 6!, 3"),
        ("1d6r1!", (1, 6, 1, 2), "8", "1d6: ~~1~~→6!, ~~1~~→2"),
        ("3d6+1 4+", (2, 3, 6), "2 successes", "3d6: 2, **3**, **6**"),
        ("2 4+ reroll misses", (3, 1, 5, 2), "1 success", "2d6: ~~3~~→**5**, ~~1~~→2"),
        ("2d6kl1 4+", (5, 3), "0 successes", "2d6: ~~5~~, 3"),
        ("2d6rr<3", (1, 5, 2, 1, 4), "9", "2d6: ~~1~~→4, 5"),
        ("3d6 2-", (2, 3, 1), "2 successes", "3d6: **2**, 3, **1**"),
        ("d3 shots 4+", (2, 4, 1), "1 success", "Shots on 1d3: 2\n→ 2 shots\n2d6: **4**, 1"),
        ("d3-2 shots 4+", (1,), "0 successes", "Shots on 1d3-2: 1\n→ 0 shots\n0d6: no dice"),
        ("d6+4 vs d6", (1, 6), "5 vs 6: the second is higher by 1", "1d6: 1\n1 + 4 = 5\n1d6: 6"),
        ("d6 vs 4", (4,), "4 vs 4: a tie", "1d6: 4"),
        ("ld 7", (3, 4), "passed (7)", "2d6: 3, 4"),
        ("ld 7", (4, 4), "failed (8)", "2d6: 4, 4"),
        ("artillery", (5,), "10", "Artillery die: 10 (face 5)"),
        ("artillery", (6,), "Misfire", "Artillery die: Misfire (face 6)"),
        ("scatter", (5, 4), "Hit, 4 o'clock", "Scatter die: Hit (face 5)\nDirection: 4 o'clock"),
        ("2d6; d8", (1, 2, 8), "3, 8", "**Roll 1: 3**\n2d6: 1, 2\n**Roll 2: 8**\n1d8: 8"),
    ],
)
def test_answer_and_working(text, faces, answer, working):
    result = rolled(text, *faces)
    assert (result.answer, result.working) == (answer, working)


def test_only_a_single_test_passes_or_fails():
    assert rolled("ld 7", 1, 1).passed is True
    assert rolled("ld 7", 6, 6).passed is False
    assert rolled("2d6", 1, 1).passed is None
    twice = rolled("2x ld 7", 1, 1, 6, 6)
    assert (twice.passed, twice.totals) == (None, (1, 0))


@pytest.mark.parametrize(
    ("faces", "answer", "moved"),
    [
        ((1, 12, 5, 4), "6″ towards 12 o'clock", 6),
        ((1, 3, 1, 1), "0″ towards 3 o'clock", 0),
        ((6, 2, 5, 4), "Hit, 2 o'clock (6″)", 0),
    ],
)
def test_scatter_with_a_distance(faces, answer, moved):
    result = rolled("scatter 2d6-3", *faces)
    assert (result.answer, result.totals) == (answer, (moved,))


def test_a_chain_passes_its_successes_on():
    result = rolled("4 3+ 4+ 5+", 1, 3, 4, 6, 4, 3, 6, 5, 2)
    assert (result.answer, result.totals) == ("1 unsaved wound", (1,))
    assert result.working.splitlines() == [
        "Hit on 3+: 1, **3**, **4**, **6**",
        "→ 3 hits",
        "Wound on 4+: **4**, 3, **6**",
        "→ 2 wounds",
        "Save on 5+: **5**, 2",
        "→ 1 saved",
    ]


def test_under_guidance_a_6_to_wound_is_not_saved_against():
    result = rolled("d3 shots 1+ 4+ 2+ guidance", 3, 1, 1, 1, 6, 4, 2, 5)
    assert result.answer == "1 unsaved wound"
    assert result.working.splitlines()[-3:] == ["→ 2 wounds, 1 with no save", "Save on 2+: **5**", "→ 1 saved"]


def test_a_stage_gives_its_natural_faces_after_rerolls():
    stage = Stage(4, rerolls=(1,), modifier=1)
    result = roll_stage(stage, 3, LoadedCup(1, 3, 2, 6), f"3d6 {stage}")
    assert (result.faces, result.successes) == ((6, 3, 2), 2)
    assert result.working == "3d6 4+ +1 reroll 1s: ~~1~~→**6**, **3**, 2"


def test_a_stage_with_no_dice_leaves_the_cup_alone():
    cup = LoadedCup()
    result = roll_stage(Stage(4, rerolls=(1,)), 0, cup, "Saves")
    assert (result.faces, result.successes, result.working, cup.rolls) == ((), 0, "Saves: no dice", [])


def test_a_stored_chain_loads():
    stored = (
        '{"count":20,"hit":{"need":3,"rerolls":[1],"modifier":0},'
        '"wound":{"need":4,"rerolls":[],"modifier":-1},"save":null}'
    )
    chain = Chain(20, Stage(3, (1,)), Stage(4, modifier=-1), None)
    assert msgspec.json.decode(stored, type=Chain) == chain
    assert msgspec.json.encode(chain).decode() == stored[:-1] + ',"shots":null,"no_save":false}'


def test_a_large_pool_is_a_tally():
    result = rolled("500d6 4+", *[1, 2, 3, 4, 5, 6] * 83, 1, 6)
    assert result.answer == "250 successes"
    assert result.working == "500d6:\n1s ×84 · 2s ×83 · 3s ×83\n**4s ×83 · 5s ×83 · 6s ×84**"


def test_a_tally_shows_what_was_rerolled_and_dropped():
    result = rolled("22d6r1dl1", 1, 1, *[5] * 20, 1, 6)
    assert (
        result.working
        == "22d6:\n5s ×20 · 6s ×1\nDropped:\n~~1s ×1~~\nAfter rerolling 2:\n~~1s ×2~~\ninto:\n1s ×1 · 6s ×1"
    )


def test_a_tally_of_many_sided_dice_counts_every_die():
    working = roll(read("2000d1000"), Cup.seeded("bands", 1)).working
    assert sum(map(int, re.findall(r"×(\d+)", working))) == 2000


@pytest.mark.parametrize("text", ["40d6 4+", "20 3+ reroll misses 4+ 5+", "20d20!", "100d1000", "2000d1000r<500kh900"])
def test_lines_fit_a_phone(text):
    working = roll(read(text), Cup.seeded("phone", 1)).working
    assert max(len(line) for line in re.sub(r"[*~]", "", working).splitlines()) <= 35


@pytest.mark.parametrize("text", ["3x 10d1000e>1", "d66e>11; 900d66"])
def test_explosions_stop_at_the_dice_limit_and_say_so(text):
    cup = Cup.seeded("chain reaction", 1)
    result = roll(read(text + "; 5d1000e>1"), cup)
    assert sum(len(handful.faces) for handful in cup.rolls) in (1999, 2000)
    assert "Explosions stop at 2,000 dice." in result.working


def test_working_that_cannot_fit_keeps_every_answer_and_says_what_is_missing():
    result = roll(read("20x 100 3+ reroll misses 4+ reroll 1s 5+"), Cup.seeded("long", 1))
    assert len(result.working) <= 3000
    assert tuple(map(int, re.findall(r"Roll \d+: (\d+)", result.working))) == result.totals
    assert "too long to show" in result.working
