"""Whether something written after or under a unit's name is another unit: its transport, a retinue, or the next."""

from collections.abc import Sequence

from bot.armies import nouns
from bot.armies.figures import KNOWN, Known, known_as
from bot.armies.text.heads import read_head
from bot.armies.text.lines import Line
from bot.armies.text.naming import leading_entry
from bot.armies.text.unit import Unit
from bot.armies.traits.phrases import Phrase, has_traits_of_a_piece
from bot.rules.core.profiles import Kind


def is_unit_phrase(phrase: Phrase, unit: Unit) -> bool:
    """A transport, as in "in a Rhino", or a retinue, as in "Canoness with 5 Celestians"."""
    name, known = phrase.name, known_as(phrase.name)
    if phrase.mark == "in":
        return not (phrase.traits or nouns.is_gear(name) or nouns.is_gear(name.rpartition(" of ")[2]))
    if phrase.mark == "line" or nouns.is_kind_of(name, unit.entry):
        return False
    if nouns.is_transport(name):
        return known is not None or " " not in name
    return unit.is_character and known is not None and known.largest > 1 and phrase.mark in ("with", "plus", "and")


def is_unit_line(line: Line, phrases: Sequence[Phrase], unit: Unit) -> bool | None:
    """Whether a line under a unit is another unit, or None where that cannot be told."""
    first = phrases[0]
    count, name = first.count, first.name
    if first.traits or nouns.is_leader(name):
        return False
    known = known_as(name) or (None if unit.is_export else known_as(read_head(line.text).entry))
    if known:
        return not _are_its_models(known, first, unit)
    if nouns.is_kind_of(name, unit.entry) and not nouns.is_group(name):
        return False
    if nouns.is_transport(name) or (nouns.is_group(name) and bool(line.points or count) and not unit.known):
        return True
    if unit.is_export or nouns.is_gear(name):
        return False
    leading, _ = leading_entry(name)
    if (leading and leading.profile.kind is Kind.CHARACTER) or has_traits_of_a_piece(phrases):
        return True
    takes_soldiers = unit.takes_henchmen or (unit.is_many and not unit.counts)
    return None if count and not (takes_soldiers and nouns.is_soldier(name)) else False


def _are_its_models(known: Known, phrase: Phrase, unit: Unit) -> bool:
    """Whether "9 Battle Sisters" are the unit's own models. Dominions are Battle Sisters too."""
    if nouns.is_group(phrase.name):
        return False
    if not unit.known:
        return unit.is_export and (not known.profile.vehicle or nouns.is_kind_of(phrase.name, unit.entry))
    are_sisters = known is KNOWN["Battle Sisters"] and unit.known.profile.sororitas and unit.is_many
    are_some_of_it = unit.is_export or not unit.counts or (phrase.count or 1) < unit.counts[0]
    return (known is unit.known or are_sisters) and are_some_of_it and (unit.is_export or unit.is_many)
