"""Whole lists, laid out as people type them."""

import pytest

from bot.armies.text import MAX_TEXT, RunTogether, read_army
from bot.refusal import Refusal
from tests.armies.reading import CLEAN, layout

LINES = CLEAN.splitlines()


@pytest.mark.parametrize(
    "line",
    [
        *("- {}", "•{}", "* {}", "> {}", "3. {}", "3) {}", "\t{}  ", "{},", "{};", "{}\n", "Troops: {}", "[HQ] {}"),
        *(
            "{} (45 pts)",
            "{} [45pts]",
            "{} - 45 points",
            "{} 45p",
            "{} = 1,045 pts.",
            "{}, pts: 45",
            "{} [3 PL, 45pts]",
        ),
        *("45 pts {}", "[45 pts] {}", "{}.... 45 pts", "{}\t45 pts", "{} @ 45pts"),
    ],
)
def test_what_stands_around_each_entry_changes_nothing(line):
    assert read_army("\n".join(map(line.format, LINES))).army == read_army(CLEAN).army


@pytest.mark.parametrize(
    "typed",
    [
        '12x Battle Sisters "Agna", veteran, priest',
        '12 X BATTLE SISTERS "Agna", VETERAN, PRIEST',
        "battle sisters (12) “Agna” with veteran and a priest",
        "(12) Battle Sisters ‘Agna’ + Priest + Veteran Superior",
        "Battle Sisters „Agna“ ×12: veteran & priest",
        '"Agna" 12 Battle Sisters (veteran, priest)',
        'Battle Sisters Squad "Agna" (12 models, 180 pts) - veteran sister superior, priest.',
        'Battle Sisters 12 "Agna" w/ veteran+priest (40)',
        '12\u00a0Battle Sisters "Agna"\tveteran\tpriest',
    ],
)
def test_ways_of_typing_one_entry(typed):
    assert read_army(typed).army == read_army('12 Battle Sisters "Agna", veteran, priest').army


@pytest.mark.parametrize(
    "above",
    [
        "Order of the Ashen Rose\n",
        "My Sisters of Battle army\n=====",
        "Sisters of Battle - 1500 pts",
        "1500 point Witch Hunters",
        "# Sisters of Battle",
        "Army: Witch Hunters",
        "For Tuesday:",
    ],
)
def test_a_title_is_noted_and_is_no_piece(above):
    read = read_army(f"\n{above}\n{CLEAN}")
    assert read.army == read_army(CLEAN).army
    assert read.passed_over == (above.splitlines()[0],)


@pytest.mark.parametrize("first", ["Canoness", "2 Trukks", "Barge, faith 1", "Boyz (10)", '"Rhino"', "- Rhino"])
def test_a_first_line_with_a_count_trait_or_known_entry_is_a_piece(first):
    assert len(read_army(f"{first}\n\nExorcist").army) == 2


@pytest.mark.parametrize("first", ["Cannoness", "Horror, afinity 4"])
def test_a_slip_on_the_first_line_is_no_title(first):
    assert "Did you mean" in read_army(f"{first}\n\nExorcist").doubts[0].question


def test_a_title_that_is_also_a_squad_gets_a_question():
    assert "title or a squad" in read_army(f"Sisters of Battle\n\n{CLEAN}").doubts[0].question


def test_a_lone_name_is_no_title():
    assert layout(read_army("Rhino\n\n")) == [("Rhino", 1, None)]


def test_force_organisation_headings_and_totals_get_no_warning():
    text = "```\nHQ:\n{}\n\n**Troops**\n{}\nFast Attack (176 pts)\n{}\n== Allies ==\n{}\n---\nTotal: 1,500 pts\n```"
    read = read_army(text.format(*LINES))
    assert read.army == read_army(CLEAN).army
    assert read.notes == ()


def test_indented_gear_is_not_taken_for_a_piece():
    assert read_army("10 Battle Sisters\n  - 2 meltaguns") == read_army("10 Battle Sisters, 2 meltaguns")


@pytest.mark.parametrize(
    "text",
    [
        "Canoness, litanies 10 Battle Sisters, veteran Seraphim x8",
        "Eldritch Horror, affinity 4 Empire Barge, faith 3",
        "Canoness Seraphim x8",
        "Canoness Rhino",
        "Canoness, 10 Battle Sisters",
        "10 Boyz 5 Nobz",
        "Boyz (10) Nobz (5)",
        "Boyz (10), Nobz (5)",
        "Warboss in a Trukk, Boyz in a Trukk",
        "Rhino 50 pts Exorcist 135 pts",
        "1. Rhino 2. Exorcist",
        'Canoness "Zoé" Rhino',
        "5 Dominions, veteran Priest",
        "Seer, power Blast 2 Escort, faith 1",
        "Seer, power Blast 2 shooting Escort, faith 1",
    ],
)
def test_entries_that_have_run_together_are_never_read(text):
    with pytest.raises(RunTogether):
        read_army(text, flattened=True)
    with pytest.raises(Refusal, match="own line") as refusal:
        read_army(text)
    assert not isinstance(refusal.value, RunTogether)


@pytest.mark.parametrize(
    "text",
    [
        "Canoness, eviscerator Empire Barge, faith 3",
        "- Rhino - Exorcist",
        "HQ: Warboss Troops: Boyz",
        "My army  Rhino",
        "Barge; Vale, character, joins Barge Escort, faith 1",
    ],
)
def test_traces_of_flattened_lines_open_the_box(text):
    with pytest.raises(RunTogether):
        read_army(text, flattened=True)


def test_semicolons_survive_flattening():
    assert read_army("; ".join(LINES), flattened=True) == read_army(CLEAN)
    assert len(read_army("Canoness, 2 meltaguns, bolt pistol, joins Agna", flattened=True).army) == 1


def test_an_army_has_up_to_200_pieces_with_its_followers():
    assert len(read_army("5 Dominions, veteran\n" * 100).army) == 200
    with pytest.raises(Refusal, match="up to 200 pieces"):
        read_army("5 Dominions, veteran\n" * 100 + "Rhino")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no pieces"), ("HQ:\n\n---", "no pieces"), ("a" * (MAX_TEXT + 1), "40,000"), ("a" * 2001, "2,000")],
    ids=["empty", "only headings", "long text", "long entry"],
)
def test_too_little_or_too_much(text, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read_army(text)
    assert len(str(refusal.value)) < 200
