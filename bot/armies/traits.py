"""Applying traits to a profile, for a new piece or one on the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.armies.phrases import MAX_LINE
from bot.armies.vocabulary import Trait, meant, read_traits, trait_phrases
from bot.armies.words import quote, tidy
from bot.names import find, name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, MAX_POWERS, Kind, Power, Profile

_ADD_AGAIN = "Take the piece back with /unit remove, and add it again with /army add."
_NOT_EDITS = {
    "veteran": f"A Veteran is a piece of her own, so an edit cannot add or remove one. {_ADD_AGAIN}",
    "priest": "A Priest is a piece of his own. Add one with /army add, as “Priest, joins Agna”, or use /unit remove.",
    "joins": "An edit does not attach pieces. Use /unit join.",
    "character": f"An edit cannot change what kind of piece this is. {_ADD_AGAIN}",
}


def revise(profile: Profile, traits: str) -> Profile:
    """A piece's profile after `/unit edit`."""
    if len(traits) > MAX_LINE:
        raise Refusal(f"Traits can run to {MAX_LINE:,} characters. Make the change in several edits.")
    changes = [trait for phrase in trait_phrases(tidy(traits)) for trait in _read_edit(phrase.text)]
    if not changes:
        raise Refusal("There is no trait to change. Give some with commas between, such as “ld 9, no cloak”.")
    revised = apply_traits(profile, changes)
    if revised.kind is not Kind.SQUAD and any(trait.field == "models" for trait in changes):
        raise Refusal(f"{profile.name} is one model. Only a squad has a number of models.")
    if revised.kind is Kind.SQUAD and (revised.litanies or revised.cloak):
        raise Refusal("A squad's Litanies or cloak are carried by its Veteran. Edit her, or a character, instead.")
    if not revised.faithful and revised.faith_points and states_contribution(revised, changes):
        raise Refusal(
            f"{profile.name} is not Faithful, so cannot contribute Faith Points. Add “faithful”, or edit the Veteran "
            "who contributes them. For a store of its own, write “own faith 2”."
        )
    return revised if revised.faithful else replace(revised, faith_points=0)


def _read_edit(phrase: str) -> list[Trait]:
    traits = read_traits(phrase)
    for trait in traits:
        if trait.field in _NOT_EDITS:
            raise Refusal(_NOT_EDITS[trait.field])
    if traits and all(trait.field != "gear" for trait in traits):
        return traits
    example = meant(phrase)
    hint = f"Did you mean “{example}”?" if example else "Traits look like “ld 9, save 3+, no cloak, power Blast 2”."
    raise Refusal(f"{quote(phrase)} is not a trait. {hint}")


def apply_traits(profile: Profile, traits: Sequence[Trait]) -> Profile:
    # Being Sororitas decides what "faith 2" means, wherever in the line it is said.
    for trait in sorted(traits, key=lambda trait: trait.field != "sororitas"):
        field = _field(profile, trait)
        value: Any = _relisted(getattr(profile, field), trait) if field in ("powers", "actions") else trait.value
        profile = replace(profile, **{field: value})
    if profile.simulacrum and profile.kind is not Kind.SQUAD:
        raise Refusal("Only a squad carries a Simulacrum. Give it to the squad instead.")
    return profile


def states_contribution(profile: Profile, traits: Sequence[Trait]) -> bool:
    return any(_field(profile, trait) == "faith_points" for trait in traits)


def _field(profile: Profile, trait: Trait) -> str:
    if trait.field == "faith" and profile.sororitas:
        return "faith_points"
    return "faith" if trait.field == "own_faith" else trait.field


def _relisted(powers: tuple[Power, ...], trait: Trait) -> tuple[Power, ...]:
    """The powers or actions with one added, replaced or taken away."""
    by_name = {name_key(power.name): power for power in powers}
    if isinstance(trait.value, Power):
        by_name[name_key(trait.value.name)] = trait.value
    else:
        typed = clip(str(trait.value), MAX_NAME)
        del by_name[name_key(find(typed, ((power.name, power) for power in powers), trait.field[:-1]).name)]
    if len(by_name) > MAX_POWERS:
        raise Refusal(f"A piece can list up to {MAX_POWERS} {trait.field}. Leave some out.")
    return tuple(by_name.values())
