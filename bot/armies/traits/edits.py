"""Changing a piece that is on the table, with the traits of army text."""

from collections.abc import Iterator, Sequence

from bot.armies.figures import KNOWN, Known, known_as
from bot.armies.traits.applying import Trait, apply_traits, states_contribution, value_of, with_veteran
from bot.armies.traits.marks import MAX_LINE
from bot.armies.traits.phrases import Phrase, owned, read_phrases
from bot.armies.traits.slips import corrected, example_for
from bot.armies.words import quote, tidy
from bot.refusal import Refusal
from bot.rules.core.profiles import Kind, Profile
from bot.values import Value, copy_with

_NOT_EDITS = {
    "priest": "A Priest is a piece of his own. Add one with /army add, as “Priest, joins Agna”, or use /unit remove.",
    "joins": "An edit does not attach pieces. Use /unit join.",
}


class Revision(Value):
    profile: Profile
    veteran: Profile | None = None  # the squad's Veteran, new or changed, if the edit names her


def read_edit(profile: Profile, text: str, veteran: Profile | None = None) -> Revision:
    """What `/unit edit` makes of a piece, and of the Veteran that it has or gains."""
    if len(text) > MAX_LINE:
        raise Refusal(f"Traits can run to {MAX_LINE:,} characters. Make the change in several edits.")
    traits = list(_traits_in(read_phrases(tidy(text)), ""))
    if not traits:
        raise Refusal("There is no trait to change. Give some with commas between, such as “ld 9, no cloak”.")
    own, hers = [trait for trait in traits if not trait.whose], [trait for trait in traits if trait.whose]
    known = _entry_of(profile)
    revised = apply_traits(_resized(profile, own, veteran), own, known)
    revised = _of_kind(revised, value_of(own, "character"), veteran)

    names_veteran = value_of(own, "veteran")
    if names_veteran is False:
        raise Refusal("A Veteran is a piece of her own. Take her back with /unit remove.")
    if not names_veteran:
        return Revision(_checked(revised, own))
    if veteran:
        return Revision(_checked(revised, own), apply_traits(veteran, hers))
    if revised.kind is not Kind.SQUAD or revised.models < 2:
        raise Refusal("Only a squad of 2 or more has a Veteran. Give its size too, as in “size 5, veteran”.")
    if revised.sororitas and not revised.faithful and not states_contribution(revised, own):
        revised = copy_with(revised, faith_points=1)
    squad, promoted = with_veteran(revised, hers, known)
    return Revision(squad if squad.faithful else copy_with(squad, faith_points=0), promoted)


def _traits_in(phrases: Sequence[Phrase], whose: str) -> Iterator[Trait]:
    for phrase in phrases:
        for trait in phrase.traits:
            if trait.field in _NOT_EDITS:
                raise Refusal(_NOT_EDITS[trait.field])
        if not phrase.traits or any(trait.field == "unused" for trait in phrase.traits):
            slip = corrected(phrase.text)
            example = slip.text if slip else example_for(phrase.text)
            hint = f"Did you mean “{example}”?" if example else "Traits look like “ld 9, no cloak, 2 meltaguns”."
            raise Refusal(f"{quote(phrase.text)} is not a trait. {hint}")
        yield from owned(phrase.traits, phrase.follower or whose)
        yield from _traits_in(phrase.under, phrase.follower or whose)


def _entry_of(profile: Profile) -> Known | None:
    """The known entry that a piece came from. A renamed one still has its entry's figures and first weapon."""

    def marks(one: Profile) -> tuple[object, ...]:
        return one.kind, one.sororitas, one.faithful, one.weapon_skill, one.vehicle, (one.weapons or ())[:1]

    alike = (known for known in KNOWN.values() if marks(known.profile) == marks(profile))
    return known_as(profile.name) or next(alike, None)


def _resized(profile: Profile, traits: Sequence[Trait], veteran: Profile | None) -> Profile:
    """As in army text, a size includes the Veteran. `models` is the rank and file alone."""
    size, models = value_of(traits, "size"), value_of(traits, "models")
    if not size and not models:
        return profile
    if profile.kind is not Kind.SQUAD and value_of(traits, "character") is not False:
        raise Refusal(f"{profile.name} is one model. Only a squad has a number of models.")
    if size and veteran:
        size -= 1
    if not size and not models:
        raise Refusal("The size includes the Veteran, so her squad needs a size of 2 or more.")
    return copy_with(profile, models=models or size)


def _of_kind(profile: Profile, character: bool | None, veteran: Profile | None) -> Profile:
    if character is None:
        return profile
    if profile.kind in (Kind.VETERAN, Kind.PRIEST):
        raise Refusal(f"A {profile.kind.title()} stays one. Take the piece back with /unit remove, and add another.")
    if character and (profile.models > 1 or veteran or profile.simulacrum):
        raise Refusal(f"A character is one model, and {profile.name} is a squad. Add the character with /army add.")
    return copy_with(profile, kind=Kind.CHARACTER if character else Kind.SQUAD)


def _checked(profile: Profile, traits: Sequence[Trait]) -> Profile:
    if profile.kind is Kind.SQUAD and (profile.litanies or profile.cloak):
        raise Refusal("A squad's Litanies or cloak are carried by its Veteran. Edit her, or a character, instead.")
    if not profile.faithful and profile.faith_points and states_contribution(profile, traits):
        raise Refusal(
            f"{profile.name} is not Faithful, so cannot contribute Faith Points. Add “faithful”, or edit the Veteran "
            "who contributes them. For a store of its own, write “own faith 2”."
        )
    return profile if profile.faithful else copy_with(profile, faith_points=0)
