"""Sorting what is written after and under a unit's name into traits, models, other units and mere gear."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.armies import nouns
from bot.armies.doubts import blaming
from bot.armies.text.inner_units import is_unit_line, is_unit_phrase
from bot.armies.text.lines import Line
from bot.armies.text.models import models_in
from bot.armies.text.unit import Models, Unit
from bot.armies.text.unread import ONLY_GEAR, as_gear, as_slip, as_unread, check_after_bracket
from bot.armies.traits.applying import Trait
from bot.armies.traits.marks import RunTogether, is_quoted, unquoted
from bot.armies.traits.phrases import Phrase, owned, read_phrases
from bot.refusal import Refusal
from bot.rules.core.weapons import Weapon, WeaponRule
from bot.values import Value, copy_with

_NUMBER = re.compile(r"(?:[x×] ?)?(\d{1,6})(?: ?[x×]|\+(\d))?", re.I)  # "10", "x10", "10x", "9+1"
_MOST_IN_BRACKETS = 4  # "meltagun (2)" is a count, and "meltagun (10)" a price
_OWN_UNIT, _MORE_MODELS = "A unit of its own", "More models"


class _Owner(Value):
    """Whose the phrases at some level are."""

    whose: str = ""  # as in a Trait
    count: int | None = None  # how many models carry each weapon there
    is_model: bool = False


_UNIT = _Owner()


def add_phrases(unit: Unit, phrases: Sequence[Phrase], owner: _Owner = _UNIT) -> None:
    for phrase in phrases:
        if is_unit_phrase(phrase, unit):
            if phrase.mark == "in" and any(nouns.is_transport(inner.text) for inner in unit.inner):
                raise RunTogether  # nobody rides in two
            text = f"{phrase.count} {phrase.name}" if phrase.count else phrase.name
            unit.inner.append(Line(unit.line.number, text, phrases=phrase.under))
            continue
        inner = _add(unit, phrase, owner, holds_gear=bool(phrase.under))
        add_phrases(unit, phrase.under, inner)
        if unit.is_export and phrase.text.isdecimal():
            owner = inner  # "5 with Pistol, Sword": the five have both


def add_lines(unit: Unit, lines: Sequence[Line], owner: _Owner = _UNIT) -> None:
    for line in lines:
        with blaming(line.source):
            inner = _add_line(unit, line, owner)
        if inner:
            add_lines(unit, line.under, inner)


def _add_line(unit: Unit, line: Line, owner: _Owner) -> _Owner | None:
    """Takes in one line, and returns the owner of the lines under it, or None if it is a unit of its own."""
    phrases = read_phrases(line.text)
    if not phrases:
        return owner
    first, rest = replace(phrases[0], mark="line"), phrases[1:]
    is_unit = is_unit_line(line, phrases, unit)
    answer = None
    if is_unit is None and not owner.is_model:
        answer = unit.remarks.ask(line.source, "What is this?", _OWN_UNIT, _MORE_MODELS, ONLY_GEAR)
    if is_unit or answer == _OWN_UNIT:
        unit.inner.append(line)
        return None
    if answer == _MORE_MODELS:
        inner = _add_models(unit, Models(first.count or 1, first.name, is_added=True))
    else:
        first.traits = as_gear(first) if answer else first.traits
        inner = _add(unit, first, owner, holds_gear=bool(first.under or line.under))
    add_phrases(unit, first.under + rest, inner)
    return inner


def _add(unit: Unit, phrase: Phrase, owner: _Owner, *, holds_gear: bool) -> _Owner:
    """Takes in one phrase, and returns the owner of whatever is under it."""
    if number := _NUMBER.fullmatch(phrase.text):
        return _add_number(unit, phrase, int(number[1]) + int(number[2] or 0), owner)
    if is_quoted(phrase.text) and unit.name is None:
        unit.name = unquoted(phrase.text)
        return owner
    if not phrase.traits and not unit.is_export:
        phrase.traits = as_slip(phrase, unit)
        if not phrase.traits:
            check_after_bracket(phrase, unit)

    if phrase.follower == "veteran" or nouns.is_leader(phrase.name):
        unit.leader_follows |= phrase.mark != "comma" and not phrase.is_added
    inner = owner
    may_be_models = not owner.is_model or phrase.is_added
    if may_be_models and (models := models_in(phrase, unit, holds_gear=holds_gear)):
        inner = _add_models(unit, models)
        phrase.traits = [trait for trait in phrase.traits if trait.field != "weapons"]
        if unit.counts and not (models.is_sure or models.is_added or phrase.traits):
            phrase.traits = as_gear(phrase)
    elif not phrase.traits and not (holds_gear and phrase.mark == "line" and nouns.is_many(phrase.name)):
        phrase.traits = as_gear(phrase) if unit.is_export else as_unread(phrase, unit)
        unit.gear_counts += map(int, re.findall(r"\b\d{1,2}\b", phrase.name)[:1])

    unit.gear_counts += [phrase.count] if phrase.count else []
    for trait in owned(_with_carriers(phrase, owner), phrase.follower or owner.whose):
        _add_trait(unit, trait)
    return _Owner(phrase.follower, 1, is_model=True) if phrase.follower else inner


def _add_models(unit: Unit, models: Models) -> _Owner:
    unit.models.append(models)
    whose = "retinue" if unit.is_character else "leader" if nouns.is_leader(models.name) else ""
    return _Owner(whose, models.count, is_model=models.is_sure or not unit.is_export)


def _add_number(unit: Unit, phrase: Phrase, number: int, owner: _Owner) -> _Owner:
    has_gear = bool(phrase.under) and phrase.under[0].mark == "with"
    follows_a_count = unit.models or unit.number or unit.gear_counts
    if has_gear and (unit.is_export or follows_a_count or phrase.mark in ("with", "line")):
        unit.gear_counts.append(number)
        return copy_with(owner, count=number)  # "9 with Rifle"
    # Further on, "(20)" is the price of the gear before it.
    if not owner.is_model and (phrase.mark == "comma" or not (unit.traits or unit.gear)):
        if not phrase.text.isdecimal():
            unit.counts.append(number)
        elif not unit.number:
            unit.number = phrase
    return owner


def _with_carriers(phrase: Phrase, owner: _Owner) -> list[Trait]:
    """The phrase's traits. A weapon with no count of its own takes one from its brackets or its bearers."""
    carried = None if phrase.count else owner.count
    bracketed = _NUMBER.fullmatch(phrase.under[0].text) if phrase.under else None
    if bracketed and int(bracketed[1]) <= _MOST_IN_BRACKETS:
        carried = int(bracketed[1])
    return [
        copy_with(trait, value=copy_with(trait.value, carried=carried))
        if carried and isinstance(trait.value, Weapon)
        else trait
        for trait in phrase.traits
    ]


def _add_trait(unit: Unit, trait: Trait) -> None:
    if trait.field == "unused":
        unit.gear.append(trait.value)
    elif trait.field == "size":
        unit.counts.append(trait.value)
    elif trait.field == "models":
        raise Refusal("The count goes first and includes the Veteran, as in “10 Battle Sisters”.")
    elif _is_for_transport(unit, trait):
        unit.inner[-1].phrases.append(Phrase(trait.value.name, "comma", [trait]))
    elif trait.field == "priest" and (earlier := [one.value for one in unit.traits if one.field == "priest"]):
        if not unit.is_export:
            raise RunTogether("“priest” is given twice. Write “2 priests”, or give each piece its own line.")
        unit.traits.append(copy_with(trait, value=earlier[-1] + trait.value))
    else:
        unit.traits.append(trait)


def _is_for_transport(unit: Unit, trait: Trait) -> bool:
    """As in "6 Celestians in an Immolator, twin-linked multi-melta"."""
    is_twin = isinstance(trait.value, Weapon) and WeaponRule.TWIN_LINKED in trait.value.rules
    return is_twin and bool(unit.inner) and unit.inner[-1].number == unit.line.number
