"""Telling a list's titles, headings and notes from its pieces."""

import re
from collections.abc import Sequence

from bot.armies import nouns
from bot.armies.doubts import Remarks, blaming
from bot.armies.text.heads import read_head
from bot.armies.text.lines import Line, Sort
from bot.armies.text.naming import resembles_entry, stray_trait
from bot.armies.traits.marks import MAX_LINE
from bot.armies.traits.phrases import Phrase, read_phrases
from bot.armies.traits.slips import corrected
from bot.armies.words import is_plural, stems
from bot.refusal import Refusal

ARMY_COST = 500  # a bare name that costs this much is the army's
_PROSE = re.compile(r"\b(?:my|is|are|was|this|that|same|above|ditto|you|thanks)\b|\?$|^general:", re.I)


def is_title_or_note(
    line: Line, units: Sequence[Line], lines: Sequence[Line], remarks: Remarks, *, is_first: bool
) -> bool:
    """Whether a line is no piece. Only a first line that looks like a title in two ways goes without a question."""
    if line.bullet or (line.has_slot and not nouns.is_army(line.text)):
        return False
    if is_first and line.points >= ARMY_COST:
        return is_only_words(line, may_be_known=True)
    below = lines[line.number].sort if line.number < len(lines) else Sort.BLANK
    is_on_top = is_first and below in (Sort.BLANK, Sort.HEADING)
    if is_on_top and stems(line.text) == stems("Sisters of Battle"):  # the army's name as well as a squad's
        return remarks.ask(line.source, "Is this a title or a squad?", "A title", "A squad") == "A title"
    if nouns.is_group(line.text) or (line.points and not costs_all(line, units)):
        return False
    names = [one.name for phrase in phrases_or_name(line.text) for one in (phrase, *phrase.under)]
    is_worded_so = any(map(nouns.is_army, names)) or _PROSE.search(line.text) or (is_first and is_plural(names[0]))
    if not (is_on_top or is_worded_so) or not is_only_words(line):
        return False
    if is_on_top and (is_worded_so or line.points or below is Sort.HEADING):
        return True
    return remarks.ask(line.source, "What is this?", "A title or a note", "A piece") != "A piece"


def is_heading(line: Line) -> bool:
    """As "For Tuesday:" is, and "Tactical Squad:" is not."""
    text = line.text.rstrip("*_")
    if not text.endswith(":") or len(text) > MAX_LINE or line.points or line.bullet:
        return False
    return is_only_words(line) and not nouns.is_group(text)


def costs_all(line: Line, units: Sequence[Line]) -> bool:
    """Whether it comes first, and costs what the others add up to."""
    return line is units[0] and len(units) > 2 and 0 < 2 * line.points == sum(unit.points for unit in units)


def is_only_words(line: Line, *, may_be_known: bool = False) -> bool:
    """Whether a line has no count, trait or known entry, nor a slip for one."""
    with blaming(line.source):
        head = read_head(line.text)
        phrases = read_phrases(head.rest)
    if any(count < ARMY_COST for count in head.counts) or (head.name is not None and not head.entry):
        return False
    for phrase in phrases:
        if phrase.traits or corrected(phrase.text) or re.fullmatch(r"x? ?\d{1,2}(?: ?x)?", phrase.text, re.I):
            return False
    return not stray_trait(head.entry) and (may_be_known or not resembles_entry(head.entry))


def phrases_or_name(text: str) -> list[Phrase]:
    try:
        return read_phrases(text) or [Phrase(text, "line")]
    except Refusal:  # a figure out of range, so a name such as "S 300", or a fault that its own entry will report
        return [Phrase("", "line")]
