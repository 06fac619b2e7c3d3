"""The outline of a list: its units, each with the lines under it, and without its titles, headings and settings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.armies import nouns
from bot.armies.doubts import Remarks, blaming
from bot.armies.figures import known_as
from bot.armies.text.heads import read_head
from bot.armies.text.lines import Line, Sort, unlabelled
from bot.armies.text.naming import resembles_entry, stray_trait
from bot.armies.traits.marks import MAX_LINE, QUOTED, RunTogether, outside_quotes
from bot.armies.traits.phrases import MAX_NESTING, Phrase, has_traits_of_a_piece, read_phrases
from bot.armies.traits.slips import corrected
from bot.armies.words import is_plural, quote, shorten, stems
from bot.refusal import Refusal

_ARMY_COST = 500  # a bare name that costs this much is the army's
_COUNTED_AS_APPS_DO = re.compile(r"\d+x ")
_SMALL_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d| ?p)")  # that may be a count
_PROSE = re.compile(r"\b(?:my|is|are|was|this|that|same|above|ditto|you|thanks)\b|\?$", re.I)
_EXTRA_COST = re.compile(r"\(\+\d+ ?p")  # "Fade to Darkness (+30 pts)" is an upgrade
# Lines in an app's export that are neither models nor gear: "Categories: Infantry", "Attached to Captain"
_APP_NOTE = re.compile(
    r"(?:categories|rules|profiles|abilities|unit|weapons?|psychic power|psyker|transport|wound track|explosion"
    r"|enhancements?|relics?|stratagems?|warlord traits?|attached as|supporting|supported by|leader)\b[^:,]{0,30}:"
    r"|(?:leading|led by|attached to)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Outline:
    units: list[Line]
    is_export: bool  # an app wrote it, so nothing is misspelled or run together


def read_outline(lines: Sequence[Line], remarks: Remarks) -> Outline:
    is_export = _is_export(lines)
    units = _nested(list(_kept(lines, remarks, is_export=is_export)))
    if is_export:
        return Outline(_exported_units(units, lines, remarks), is_export)
    written = [line for line in lines if line.sort is not Sort.BLANK]
    pieces: list[Line] = []
    for unit in units:
        is_first = written[0].number == unit.number and ";" not in written[0].text
        if len(written) > 1 and _is_title_or_note(unit, units, lines, remarks, is_first=is_first):
            remarks.passed_over.append(shorten(unit.text))
            pieces += unit.under
        else:
            pieces += unit.under if _is_summary(unit) else [unit]
    return Outline(_typed_units(pieces, lines, remarks), is_export)


def _is_summary(line: Line) -> bool:
    """Army Builder puts "Canoness (1#, 116 pts)" above the unit's own line, "1 Canoness @ 116 pts"."""
    return bool(line.under and re.search(r"\d#", line.text) and "@" in line.under[0].text)


def _is_export(lines: Sequence[Line]) -> bool:
    """Apps sign or fence their lists, or at least put "4x Terminator" under a unit with its points."""
    if any(line.sort is Sort.APP_HEADING for line in lines):
        return True
    priced = False
    for line in lines:
        if line.sort is Sort.TEXT and not line.depth:
            priced = bool(line.points)
        elif priced and line.bullet[:1] in ("•", ".") and _COUNTED_AS_APPS_DO.match(line.text):
            return True
    return False


def _kept(lines: Sequence[Line], remarks: Remarks, *, is_export: bool) -> Iterator[Line | None]:
    """The lines that say something of a unit, with None wherever a unit must end."""
    in_settings, noted_depth = False, None
    for line in lines:
        if line.sort is Sort.BLANK:
            continue
        if noted_depth is not None and line.depth > noted_depth > 0 and not _COUNTED_AS_APPS_DO.match(line.text):
            continue
        noted_depth = None
        if line.sort is Sort.SETTING:
            if not is_export:
                remarks.passed_over.append(shorten(line.text))
        elif line.sort is not Sort.TEXT or (not is_export and _ends_in_colon(line)):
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


def _exported_units(units: Sequence[Line], lines: Sequence[Line], remarks: Remarks) -> list[Line]:
    """An app gives every unit its points, so a line without them is a heading or a setting."""
    first_heading = next((line.number for line in lines if line.sort not in (Sort.TEXT, Sort.BLANK)), 0)
    has_units_below = any(unit.number > first_heading for unit in units)
    has_points = any(unit.points for unit in units)
    kept: list[Line] = []
    for unit in units:
        is_counted = _COUNTED_AS_APPS_DO.match(unit.text)
        is_bare = not unit.under and not is_counted and not re.search(r"[\])]: \S", unit.text)
        above_all = has_units_below and unit.number < first_heading and not known_as(unit.text.split("(")[0])
        is_armys_cost = unit.points >= _ARMY_COST and not kept and not (0 < first_heading < unit.number)
        if is_bare and (above_all or is_armys_cost or _costs_all(unit, units)):
            continue
        if kept and _EXTRA_COST.search(unit.text.partition(":")[0]):
            kept[-1].under.append(unit)
        elif unit.points or not has_points or any(_COUNTED_AS_APPS_DO.match(line.text) for line in unit.under):
            kept.append(unit)
        elif is_counted and kept and lines[unit.number - 2].sort is Sort.TEXT:
            kept[-1].under.append(unit)
        elif is_counted or (kept and not _is_only_words(unit)):
            kept.append(unit)  # the player's own addition
        elif kept and not unit.text.isupper():
            remarks.passed_over.append(shorten(unit.text))
    return kept


def _costs_all(line: Line, units: Sequence[Line]) -> bool:
    """Whether it comes first, and costs what the others add up to."""
    return line is units[0] and len(units) > 2 and 0 < 2 * line.points == sum(unit.points for unit in units)


def _ends_in_colon(line: Line) -> bool:
    text = line.text.rstrip("*_")
    if not text.endswith(":") or len(text) > MAX_LINE or line.points or line.bullet:
        return False
    return _is_only_words(line) and not nouns.is_group(text)


def _is_title_or_note(
    line: Line, units: Sequence[Line], lines: Sequence[Line], remarks: Remarks, *, is_first: bool
) -> bool:
    """Whether a line is no piece. Only a first line that looks like a title in two ways goes without a question."""
    if line.bullet or line.has_slot:
        return False
    if is_first and line.points >= _ARMY_COST:
        return _is_only_words(line, may_be_known=True)
    below = lines[line.number].sort if line.number < len(lines) else Sort.BLANK
    is_on_top = is_first and below in (Sort.BLANK, Sort.HEADING)
    if is_on_top and stems(line.text) == stems("Sisters of Battle"):  # the army's name as well as a squad's
        return remarks.ask(line.source, "Is this a title or a squad?", "A title", "A squad") == "A title"
    if nouns.is_group(line.text) or (line.points and not _costs_all(line, units)):
        return False
    name = _phrases_or_name(line.text)[0].name
    is_worded_so = nouns.is_army(name) or _PROSE.search(line.text) or (is_first and is_plural(name))
    if not (is_on_top or is_worded_so) or not _is_only_words(line):
        return False
    if is_on_top and (is_worded_so or line.points or below is Sort.HEADING):
        return True
    return remarks.ask(line.source, "What is this?", "A title or a note", "A piece") != "A piece"


def _is_only_words(line: Line, *, may_be_known: bool = False) -> bool:
    """Whether a line has no count, trait or known entry, nor a slip for one."""
    with blaming(line.source):
        head = read_head(line.text)
        phrases = read_phrases(head.rest)
    if any(count < _ARMY_COST for count in head.counts) or (head.name is not None and not head.entry):
        return False
    for phrase in phrases:
        if phrase.traits or corrected(phrase.text) or re.fullmatch(r"x? ?\d{1,2}(?: ?x)?", phrase.text, re.I):
            return False
    return not stray_trait(head.entry) and (may_be_known or not resembles_entry(head.entry))


def _typed_units(units: Sequence[Line], lines: Sequence[Line], remarks: Remarks) -> list[Line]:
    """People also write a unit's gear under it with no indent."""
    text_lines = [line.number for line in lines if line.sort is Sort.TEXT]
    in_paragraphs = any(line.sort is Sort.BLANK for line in lines[text_lines[0] : text_lines[-1]]) if units else False
    kept: list[Line] = []
    for unit in units:
        follows = bool(kept) and kept[-1].number < unit.number and lines[unit.number - 2].sort is Sort.TEXT
        if follows and not unit.has_slot and _belongs_above(unit, kept[-1], remarks, in_paragraphs=in_paragraphs):
            kept[-1].under.append(unit)
        else:
            kept.append(unit)
    return kept


def _belongs_above(line: Line, unit: Line, remarks: Remarks, *, in_paragraphs: bool) -> bool:
    first, *rest = _phrases_or_name(line.text)
    fields = {trait.field for trait in first.traits}
    is_gear = "weapons" in fields or nouns.is_gear(first.name)
    is_leader = first.follower == "veteran" or nouns.is_leader(first.name)
    is_soldier = nouns.is_soldier(first.name) and not known_as(first.name)
    may_belong = (is_gear or is_leader or is_soldier or first.count) and not re.search(QUOTED, first.text)
    if not (fields or may_belong):
        return False
    with blaming(unit.source):
        above = read_head(unit.text)
    awaits_models = nouns.is_group(above.entry) and not above.counts and not _SMALL_NUMBER.search(above.rest)

    if is_leader and any(phrase.is_added for phrase in rest):  # "Sergeant + 9 Marines"
        return awaits_models
    # One letter and a number, as in "T 34", is likelier a name than a trait.
    if fields - {"weapons", "priest", "unused"} and not re.fullmatch(r"\w ?\d+|(?:leads|like) .*", first.text, re.I):
        return True
    if has_traits_of_a_piece(rest):
        return False
    if awaits_models and first.count and nouns.is_kind_of(first.name, above.entry):
        return not nouns.is_group(first.name)
    if is_gear and in_paragraphs and ("weapons" in fields or unit.under):
        return True
    is_its_leader = is_leader and not is_plural(first.name) and (above.counts or nouns.is_many(above.entry))
    if is_gear or is_its_leader or (awaits_models and is_soldier):
        question = f"Is this part of {quote(above.name or above.entry, 40)}?"
        return remarks.ask(line.source, question, "Part of it", "A piece of its own") == "Part of it"
    return False


def _phrases_or_name(text: str) -> list[Phrase]:
    try:
        return read_phrases(text) or [Phrase(text, "line")]
    except Refusal:  # a figure out of range, so a name such as "S 300", or a fault that its own entry will report
        return [Phrase("", "line")]
