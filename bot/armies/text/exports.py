"""What is particular to the text that apps export."""

import re
from collections.abc import Sequence

from bot.armies.doubts import Remarks
from bot.armies.figures import known_as
from bot.armies.text.lines import Line, Sort
from bot.armies.text.titles import ARMY_COST, costs_all, is_only_words
from bot.armies.words import shorten

COUNTED_AS_APPS_DO = re.compile(r"\d+x ")
_EXTRA_COST = re.compile(r"\(\+\d+ ?p")  # "Fade to Darkness (+30 pts)" is an upgrade
# "[4 PL, 65pts]", "Patrol Detachment", "Imperium - Adepta Sororitas"
_LATER_EDITION = re.compile(r"\d ?(?:PL|CP)\b|detachment|imperium - |battleline|datasheets|strike force|warlord", re.I)


def is_of_later_edition(export: str) -> bool:
    return "witch hunters" not in export.lower() and bool(_LATER_EDITION.search(export))


def is_exported(lines: Sequence[Line]) -> bool:
    """Apps sign or fence their lists, or at least put "4x Terminator" under a unit with its points."""
    if any(line.sort is Sort.APP_HEADING for line in lines):
        return True
    priced = False
    for line in lines:
        if line.sort is Sort.TEXT and not line.depth:
            priced = bool(line.points)
        elif priced and line.bullet[:1] in ("•", ".") and COUNTED_AS_APPS_DO.match(line.text):
            return True
    return False


def exported_units(units: Sequence[Line], lines: Sequence[Line], remarks: Remarks) -> list[Line]:
    """An app gives every unit its points, so a line without them is a heading or a setting."""
    first_heading = next((line.number for line in lines if line.sort not in (Sort.TEXT, Sort.BLANK)), 0)
    has_units_below = any(unit.number > first_heading for unit in units)
    has_points = any(unit.points for unit in units)
    kept: list[Line] = []
    for unit in units:
        is_counted = COUNTED_AS_APPS_DO.match(unit.text)
        is_bare = not unit.under and not is_counted and not re.search(r"[\])]: \S", unit.text)
        above_all = has_units_below and unit.number < first_heading and not known_as(unit.text.split("(")[0])
        is_armys_cost = unit.points >= ARMY_COST and not kept and not (0 < first_heading < unit.number)
        if is_bare and (above_all or is_armys_cost or costs_all(unit, units)):
            continue
        if kept and _EXTRA_COST.search(unit.text.partition(":")[0]):
            kept[-1].under.append(unit)
        elif unit.points or not has_points or any(COUNTED_AS_APPS_DO.match(line.text) for line in unit.under):
            kept.append(unit)
        elif is_counted and kept and lines[unit.number - 2].sort is Sort.TEXT:
            kept[-1].under.append(unit)
        elif is_counted or (kept and not is_only_words(unit)):
            kept.append(unit)  # the player's own addition
        elif kept and not unit.text.isupper():
            remarks.passed_over.append(shorten(unit.text))
    return kept
