"""The outline of a list: its units, each with the lines under it, and without its titles, headings and settings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.armies.doubts import Remarks
from bot.armies.text.exports import COUNTED_AS_APPS_DO, exported_units, is_exported
from bot.armies.text.lines import Line, Sort, unlabelled
from bot.armies.text.titles import is_heading, is_title_or_note
from bot.armies.text.unindented import with_gear_gathered
from bot.armies.traits.marks import MAX_LINE, RunTogether, outside_quotes
from bot.armies.traits.phrases import MAX_NESTING
from bot.armies.words import shorten
from bot.values import Value

# Lines in an app's export that are neither models nor gear: "Categories: Infantry", "Attached to Captain"
_APP_NOTE = re.compile(
    r"(?:categories|rules|profiles|abilities|unit|weapons?|psychic power|psyker|transport|wound track|explosion"
    r"|enhancements?|relics?|stratagems?|warlord traits?|attached as|supporting|supported by|leader)\b[^:,]{0,30}:"
    r"|(?:leading|led by|attached to)\b",
    re.I,
)


class Outline(Value):
    units: list[Line]
    is_export: bool  # an app wrote it, so nothing is misspelled or run together


def read_outline(lines: Sequence[Line], remarks: Remarks) -> Outline:
    is_export = is_exported(lines)
    units = _nested(list(_kept(lines, remarks, is_export=is_export)))
    if is_export:
        return Outline(exported_units(units, lines, remarks), is_export)
    written = [line for line in lines if line.sort is not Sort.BLANK]
    pieces: list[Line] = []
    for unit in units:
        is_first = written[0].number == unit.number and ";" not in written[0].text
        if len(written) > 1 and is_title_or_note(unit, units, lines, remarks, is_first=is_first):
            remarks.passed_over.append(shorten(unit.text))
            pieces += unit.under
        else:
            pieces += unit.under if _is_summary(unit) else [unit]
    return Outline(with_gear_gathered(pieces, lines, remarks), is_export)


def _is_summary(line: Line) -> bool:
    """Army Builder puts "Canoness (1#, 116 pts)" above the unit's own line, "1 Canoness @ 116 pts"."""
    return bool(line.under and re.search(r"\d#", line.text) and "@" in line.under[0].text)


def _kept(lines: Sequence[Line], remarks: Remarks, *, is_export: bool) -> Iterator[Line | None]:
    """The lines that say something of a unit, with None wherever a unit must end."""
    in_settings, noted_depth = False, None
    for line in lines:
        if line.sort is Sort.BLANK:
            continue
        if noted_depth is not None and line.depth > noted_depth > 0 and not COUNTED_AS_APPS_DO.match(line.text):
            continue
        noted_depth = None
        if line.sort is Sort.SETTING:
            if not is_export:
                remarks.passed_over.append(shorten(line.text))
        elif line.sort is not Sort.TEXT or (not is_export and is_heading(line)):
            in_settings = is_export and "configuration" in line.text.lower()
            if line.sort in (Sort.REMARK, Sort.TEXT) and not is_export:
                remarks.passed_over.append(shorten(line.text))
            yield None
        elif not is_export:
            if not lines[line.number - 2].text and line.depth <= 2 and line.bullet:
                yield None
            yield from _entries_on(line)
        elif _APP_NOTE.match(line.text):
            noted_depth = line.depth
        elif not in_settings or (line.points and not line.depth and "limit" not in line.text):
            yield _within_limit(replace(line, text=line.text.replace("**", "").removeprefix("Selections: ")))


def _entries_on(line: Line) -> Iterator[Line]:
    """Each entry of "Canoness; 10 Battle Sisters"."""
    start = 0
    while start < len(line.text):
        end = _next_semicolon(line.text, start)
        if text := unlabelled(line.text[start:end].strip()):
            yield _within_limit(replace(line, text=text, under=[]))
        start = end + 1


def _next_semicolon(text: str, place: int) -> int:
    """Where the entry ends. In "Canoness (eviscerator; cloak)" the semicolon is only a comma."""
    while found := outside_quotes(r"\([^()]{1,300}\)|;", text, place):
        if found[0] == ";":
            return found.start()
        place = found.end()
    return len(text)


def _within_limit(line: Line) -> Line:
    if len(line.text) > MAX_LINE:
        raise RunTogether(f"{line.source}: An entry can run to {MAX_LINE:,} characters. Give each piece its own line.")
    return line


def _nested(lines: Sequence[Line | None]) -> list[Line]:
    units: list[Line] = []
    above: list[Line] = []  # the lines that the next may stand under, outermost first
    for line in lines:
        while above and (line is None or line.depth < above[-1].depth + 2 or len(above) > MAX_NESTING):
            above.pop()
        if line:
            (above[-1].under if above else units).append(line)
            above.append(line)
    return units
