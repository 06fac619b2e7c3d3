"""The examples in docs/notation.md do what the page says."""

import re
from pathlib import Path

import pytest

from bot.dice.notation import Misread, read, read_with_macros
from tests.dice.support import rolled

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text("utf-8")


def code_in(text):
    return re.findall(r"`([^`]+)`", text)


def examples(heading):
    """Each example in the first column of the tables with this heading, and the rest of its row."""
    found = []
    for table in re.findall(rf"^{re.escape(heading)}\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE):
        for row in table.splitlines():
            first, *rest = (cell.strip() for cell in row.split("|")[1:-1])
            found += [(example, *rest) for example in code_in(first)]
    assert found
    return found


def test_the_opening_example():
    result = rolled(code_in(PAGE)[0].removeprefix("/roll "), 1, 3, 4, 6, 4, 3, 6, 5, 2)
    quoted = re.findall(r"^> (.+?)\\?$", PAGE, re.MULTILINE)
    assert quoted == [result.answer, *result.working.splitlines()]


@pytest.mark.parametrize(("text", "meaning"), examples("| Type | It is read as |"))
def test_meanings(text, meaning):
    assert read(text).meaning == meaning


@pytest.mark.parametrize(("text", "dice", "label"), examples("| Type | Dice | Label |"))
def test_labels_and_macros(text, dice, label):
    macros = {name: saved for saved, name in re.findall(r"`([^`]+)` as `(\w+)`", PAGE)}
    reading = read_with_macros(text, macros)
    assert (f"`{reading.dice}`", reading.label) == (dice, label)


@pytest.mark.parametrize(("text", "why", "instead"), examples("| Refused | Why | Type instead |"))
def test_refusals(text, why, instead):
    with pytest.raises(Misread):
        read(text)
    assert all(read(fixed).parts for fixed in code_in(instead))
