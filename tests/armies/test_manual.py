"""The examples and tables in docs/armies.md are true."""

import re
from pathlib import Path

import pytest

from bot.armies.figures import COMMON_PROFILES, KNOWN, STAT_LINE
from bot.armies.text import read_army
from bot.rules.core.profiles import NO_SAVE
from tests.armies.reading import arms

MANUAL = (Path(__file__).parents[2] / "docs/armies.md").read_text("utf-8")


def examples(answer):
    return re.findall(rf"```army\n([^`]*)```\n```{answer}\n([^`]*)\n```", MANUAL)


def traits_in_tables():
    sections = re.findall(r"\| Trait \| Means \|\n((?:\|.*\n)+)", MANUAL)
    return [
        trait
        for section in sections
        for row in section.splitlines()
        for trait in re.findall("`(.*?)`", row.split("|")[1])
    ]


def row_for(known):
    one = known.profile
    points = f"{one.faith_points}*" if one.faith_points and not one.faithful else one.faith_points
    size = f"{one.models}–{known.largest}" if known.largest > 1 else 1
    figures = [str(getattr(one, field)) for field in STAT_LINE[:-1]] + ["-" if one.save == NO_SAVE else f"{one.save}+"]
    line = " ".join(figures) if one.toughness else ""
    if one.vehicle:
        line = f"BS {one.ballistic_skill}, armour {one.vehicle.front} {one.vehicle.side} {one.vehicle.rear}"
    if one.invulnerable:
        line += f", invulnerable {one.invulnerable}+"
    return f"| {one.name} | {points} | {size} | {line} | {', '.join(arms(one) or [])} |"


@pytest.mark.parametrize(("text", "question"), examples("question"))
def test_an_example_gets_its_question(text, question):
    assert [doubt.question for doubt in read_army(text).doubts] == [question]


@pytest.mark.parametrize("trait", traits_in_tables())
def test_a_trait_in_the_tables_is_read(trait):
    host = "Canoness" if trait.startswith(("joins", "character")) else "10 Battle Sisters, veteran"
    read = read_army(f'5 Seraphim "Agna"\n{host}, {trait}')
    assert (read.doubts, read.unused) == ((), ())


def test_the_known_entries_and_common_profiles_are_listed():
    assert [row for row in map(row_for, KNOWN.values()) if row not in MANUAL] == []
    assert [name for name in COMMON_PROFILES if name not in MANUAL] == []
