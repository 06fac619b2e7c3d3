import math
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.cup import Cup
from bot.dice.notation import Misread, read
from bot.dice.odds import describe, odds
from bot.dice.reading import Reading
from bot.dice.rolling import roll
from bot.refusal import Refusal
from tests.dice.support import made_up_readings

PIECES = [
    *"0123456789  dw%+-*/()<>=!#;xkrte−×`\n",
    *["2d6", "d66", "20", " 3+", "kh", "dl", "wh", " reroll ", "misses", "1s", " save ", "scatter", "artillery", "ld"],
    *[" vs ", " shots ", " twin-linked", " no save", " guidance", " 2-", "rr", "//"],
]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def check_a_roll(reading: Reading) -> None:
    assert read(reading.dice).parts == reading.parts
    result = roll(reading, Cup.seeded("properties", 1))
    assert len(result.totals) == len(reading.parts)
    assert 0 < len(result.answer) <= 300
    assert 0 < len(reading.meaning) <= 300
    assert 0 < len(result.working) <= 3000
    for line in result.working.splitlines():
        assert not re.match(r"[-#>]|\d+\.", line), "the line would turn into a list, heading or quote"
        assert not re.search(r"[*~_`]", re.sub(r"(\*\*|~~)[^*~]+\1", "", line)), "mark-up is left open"


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(TEXTS)
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        reading = read(text)
    except Misread as misread:
        window, carets = misread.pointer.split("\n")
        assert len(window) <= 32
        assert "`" not in window
        assert re.fullmatch(r" *\^+", carets)
    else:
        check_a_roll(reading)


def test_every_kind_of_roll_reads_back_and_fits():
    for reading in made_up_readings(1, 300, counts=[1, 2, 5, 20, 21, 100, 900], sides=[2, 6, 6, 20, 66, 1000]):
        check_a_roll(reading)


def test_rolls_agree_with_the_exact_odds():
    cup, trials, compared = Cup.seeded("agreement", 1), 400, 0
    for reading in made_up_readings(2, 120, counts=[1, 2, 3, 5], sides=[3, 6, 6, 8]):
        single = read(str(reading.parts[0]))
        try:
            (exact,) = odds(single)
        except Refusal:
            continue
        compared += 1
        totals = sorted(roll(single, cup).totals[0] for _ in range(trials))
        assert totals[0] >= exact.least
        assert exact.most is None or totals[-1] <= exact.most
        for total in totals[trials // 10 :: trials // 5]:
            chance = exact.at_least(total)
            seen = sum(each >= total for each in totals)
            assert abs(seen - trials * chance) <= 4.5 * math.sqrt(trials * chance * (1 - chance)) + 1, single.dice
    assert compared > 80


def test_odds_fit_a_message_and_charts_fit_a_phone():
    described = 0
    for reading in made_up_readings(3, 100, counts=[1, 2, 4], sides=[6, 20, 66]):
        try:
            reply = describe(reading)
        except Refusal:
            continue
        described += 1
        assert len(reply) <= 3000
        assert all(len(row) <= 32 for chart in reply.split("```")[1::2] for row in chart.splitlines())
    assert described > 50
