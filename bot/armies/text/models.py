"""Whether a phrase after or under a unit's name counts its models.

It does if it names a leader, a soldier or a kind of the unit, or if it has a count and gear of its own. Where it may or
may not, the models are marked as unsure, and the size is asked for.
"""

from bot.armies import nouns
from bot.armies.figures import known_as
from bot.armies.text.unit import Models, Unit
from bot.armies.traits.phrases import Phrase
from bot.armies.words import is_plural

_MOST_GEAR = 4  # of one kind, on one model


def models_in(phrase: Phrase, unit: Unit, *, holds_gear: bool) -> Models | None:
    is_one_vehicle = unit.known is not None and unit.known.profile.vehicle is not None and not unit.is_many
    if is_one_vehicle or (unit.is_character and not unit.takes_henchmen and not unit.is_export):
        return None
    if unit.is_export:
        return _in_export(phrase, unit, holds_gear=holds_gear)
    return _as_typed(phrase, unit, holds_gear=holds_gear)


def _in_export(phrase: Phrase, unit: Unit, *, holds_gear: bool) -> Models | None:
    """An app lists every model, and leaves out a count of 1."""
    count, name, on_own_line = phrase.count, phrase.name, phrase.mark == "line"
    has_own_gear = on_own_line and holds_gear
    if count and on_own_line and nouns.is_kind_of(name, unit.entry) and (holds_gear or not nouns.is_gear(name)):
        return Models(count, name)
    if phrase.traits:
        # The catalogues have a Mistress and an Imagifier as models, but a Veteran Superior as a promotion.
        is_model = name.lower() in ("mistress", "imagifier") or (phrase.follower == "veteran" and has_own_gear)
        return Models(count or 1, name) if is_model and unit.is_many else None
    if count and has_own_gear and (unit.is_many or not nouns.is_gear(name)):
        return Models(count, name)
    if nouns.is_gear(name):
        return None
    if count and nouns.is_member(name, unit.entry):
        return Models(count, name)
    if count:
        return Models(count, name, is_sure=False) if count > (1 if unit.is_many else 2) else None
    if is_plural(name):
        return None  # a heading for the models under it
    if nouns.is_member(name, unit.entry) and (on_own_line or unit.is_many or unit.takes_henchmen):
        # A bare "Champion" beside "28x Guard" is one of the 28.
        return Models(1, name, is_sure=on_own_line or " " in name or unit.takes_henchmen)
    return Models(1, name, is_sure=False) if on_own_line and phrase.under and unit.is_many else None


def _as_typed(phrase: Phrase, unit: Unit, *, holds_gear: bool) -> Models | None:
    """People name a leader who may be one of the count, and list gear with counts too."""
    count, name, on_own_line = phrase.count, phrase.name, phrase.mark == "line"
    is_leader = phrase.follower == "veteran" or nouns.is_leader(name)
    if is_leader and count and on_own_line and unit.counts:  # "11 Sisters", then "1 Veteran": eleven or twelve
        return Models(count, name, is_sure=False, is_added=True)
    if _may_be_one_more(phrase, unit):
        return Models(1, name, is_sure=False, is_added=True)
    if phrase.follower == "veteran" and (phrase.is_added or on_own_line):
        return Models(1, name, is_sure=phrase.is_added, is_added=phrase.is_added)
    is_other_entry = known_as(name) and not nouns.is_kind_of(name, unit.entry) and "sister" not in name.lower()
    if phrase.traits or nouns.is_gear(name) or is_other_entry:
        return None
    if count is None:
        may_hold_models = unit.is_many or unit.is_character or on_own_line
        if may_hold_models and nouns.is_member(name, unit.entry) and not is_plural(name):
            return Models(1, name, is_sure=unit.is_character or holds_gear)
        return None
    may_be_many = unit.is_many or (not unit.known and count > _MOST_GEAR)  # "Militia: 17 farmhands"
    awaits_size = unit.is_character or (may_be_many and not unit.counts)
    if phrase.mark == "comma" and not awaits_size:
        # "26 Boyz, 3 Big Shoota Boyz", "Commander, 2 drones with carbines"
        is_armed = any(under.mark == "with" for under in phrase.under)
        may_be_more = is_armed or nouns.is_kind_of(name, unit.entry)
        return Models(count, name, is_sure=False, is_added=True) if may_be_more else None
    if nouns.is_member(name, unit.entry) or (on_own_line and holds_gear):
        return Models(count, name, is_added=phrase.is_added)
    if phrase.is_added or unit.is_character or may_be_many:
        return Models(count, name, is_sure=False, is_added=phrase.is_added)
    return None


def _may_be_one_more(phrase: Phrase, unit: Unit) -> bool:
    """Whether somebody is added straight after the count: "6 Repentia + Mistress", "8 Nobz & Painboy"."""
    follows_count = bool(unit.counts or unit.number) and not (unit.traits or unit.gear or unit.models)
    if phrase.mark not in ("plus", "and") or phrase.count or not follows_count or unit.is_character:
        return False
    if phrase.follower == "veteran":  # a round count includes her, as it does after a comma
        return not unit.counts or unit.counts[0] % 5 != 0
    return not (phrase.traits or nouns.is_gear(phrase.name) or is_plural(phrase.name))
