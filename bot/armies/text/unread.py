"""What to make of a typed phrase that is not understood. Only what cannot be a trait is silently gear."""

import re

from bot.armies import nouns
from bot.armies.figures import known_as
from bot.armies.text.naming import has_inner_count, mentioned_in
from bot.armies.text.unit import Unit
from bot.armies.traits.applying import Trait
from bot.armies.traits.grammar import traits_at
from bot.armies.traits.marks import RunTogether
from bot.armies.traits.phrases import Phrase, read_phrases
from bot.armies.traits.slips import corrected, example_for
from bot.armies.words import is_plural, quote

ONLY_GEAR = "Only gear"

_LARGEST_USUAL = 20  # models; a larger number in brackets is a price
_SMALL_WORDS = {"of", "the", "st", "st.", "a", "an"}
_VETERAN = re.compile(r"\b(?:vet|veteran|vss)\b", re.I)  # "Superior upgraded to Veteran"
_ENDS_IN_FIGURE = re.compile(r"[^\W\dx] -?\d\+?$")  # "Bolt 1"


def as_gear(phrase: Phrase) -> list[Trait]:
    return [Trait("unused", phrase.text)]


def as_slip(phrase: Phrase, unit: Unit) -> list[Trait]:
    """What a misspelled phrase means, by the player's answer. It is nothing if the phrase is no slip."""
    slip = corrected(phrase.text)
    if not slip and unit.known and unit.is_many and _VETERAN.search(phrase.text) and not traits_at(phrase.text)[0]:
        slip = read_phrases("Veteran")[0]
    if not slip:
        return []
    choice = slip.text[:1].upper() + slip.text[1:]
    answer = unit.ask(f"Did you mean {quote(choice, 40)}, for {quote(phrase.text, 40)}?", choice, ONLY_GEAR)
    return as_gear(phrase) if answer == ONLY_GEAR else slip.traits


def check_after_bracket(phrase: Phrase, unit: Unit) -> None:
    """With no comma after a bracket or a cost, as in "Boyz (10) Nobz (5)", the next entry may have begun."""
    name = phrase.name
    is_one_leader = nouns.is_leader(name) and not is_plural(name)
    is_its_own = nouns.is_gear(name) or is_one_leader or (phrase.count and nouns.is_kind_of(name, unit.entry))
    if phrase.mark in ("close", "cost") and not is_its_own:
        raise RunTogether


def as_unread(phrase: Phrase, unit: Unit) -> list[Trait]:
    text = phrase.text
    begun, end = traits_at(text)
    if unit.flattened and _may_end_in_entry(text):
        raise RunTogether
    if nouns.is_gear(phrase.name) and not has_inner_count(text) and not _ENDS_IN_FIGURE.search(text):
        return as_gear(phrase)
    has_own_count = bool(phrase.under) and phrase.under[0].mark == "open" and phrase.under[0].text.isdecimal()
    if unit.number and has_own_count and nouns.is_many(text) and int(phrase.under[0].text[:6]) <= _LARGEST_USUAL:
        raise RunTogether  # "Boyz (10), Nobz (5)"
    follows_trait = begun and (unit.flattened or re.search(r"\d", text[:end]))
    if follows_trait or known_as(phrase.name) or mentioned_in(text[end:]) or has_inner_count(text):
        raise RunTogether
    if begun:
        answer = unit.ask(f"Is {quote(text, 40)} the trait “{text[:end]}”?", text[:end].title(), ONLY_GEAR)
        return as_gear(phrase) if answer == ONLY_GEAR else begun
    if example := example_for(text) or ("ld 9" if _ENDS_IN_FIGURE.search(text) else None):
        unit.ask(f"{quote(text, 40)} is not a trait, as “{example}” is. Fix the list, or keep it as gear.", ONLY_GEAR)
    return as_gear(phrase)


def _may_end_in_entry(gear: str) -> bool:
    """Whether flattened gear might end in the next entry: "eviscerator Barge". A false alarm only opens the box."""
    words = [word for word in gear.split() if word.lower() not in _SMALL_WORDS and not word[0].isdecimal()]
    if nouns.is_gear(gear) and not any(word[0].isupper() for word in words[1:]):
        return False
    return len(words) > 2 or (len(words) == 2 and words[0].islower() and not words[1].islower())
