"""People also write a unit's gear and models under it with no indent."""

import re
from collections.abc import Sequence

from bot.armies import nouns
from bot.armies.doubts import Remarks, blaming
from bot.armies.figures import known_as
from bot.armies.text.heads import read_head
from bot.armies.text.lines import Line, Sort
from bot.armies.text.naming import is_likelier_a_name
from bot.armies.text.titles import phrases_or_name
from bot.armies.traits.marks import QUOTED
from bot.armies.traits.phrases import has_traits_of_a_piece
from bot.armies.words import is_plural, quote

_SMALL_NUMBER = re.compile(r"(?<!\d)\d\d?(?!\d| ?p)")  # that may be a count


def with_gear_gathered(units: Sequence[Line], lines: Sequence[Line], remarks: Remarks) -> list[Line]:
    """The units, with each line that belongs to the one above it put under that."""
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
    first, *rest = phrases_or_name(line.text)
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
    if fields - {"weapons", "priest", "unused"} and not is_likelier_a_name(first.text):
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
