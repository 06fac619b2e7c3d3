"""Applying traits to a profile, for a new piece or one on the table."""

from collections.abc import Sequence
from typing import Any

from bot.armies.figures import STAT_LINE, Known
from bot.armies.traits.arming import armed, disarmed, with_weapon_strength
from bot.names import find, name_key
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, MAX_POWERS, Kind, Power, Profile
from bot.values import Value, copy_with

VETERAN_LEADERSHIP = 9

# What `like Ork` copies, and what a Veteran has from her squad.
COMBAT_FIELDS = (
    *STAT_LINE,
    *("weapon_strength", "invulnerable", "vehicle", "weapons", "two_weapons", "fearless", "hits_on"),
)
# These are about the unit, and set no field of a profile.
ARRANGEMENTS = ("veteran", "priest", "character", "joins", "size")
# Being Sororitas decides what "faith 2" means, and `like` is a starting point, wherever in the line they are said.
_ORDER = {"sororitas": 0, "like": 0, "open_topped": 2}


class Trait(Value):
    """One thing said of a piece. Under `powers`, `actions` and `weapons`, a bare name takes that one away."""

    field: str
    value: Any
    whose: str = ""  # "veteran", "priest", "leader" or "retinue", where it is not the piece's own


def value_of(traits: Sequence[Trait], field: str) -> Any:
    return next((trait.value for trait in reversed(traits) if trait.field == field), None)


def apply_traits(profile: Profile, traits: Sequence[Trait], known: Known | None = None) -> Profile:
    given = []
    for trait in sorted(traits, key=lambda trait: _ORDER.get(trait.field, 1)):
        if trait.field == "weapons" and not isinstance(trait.value, str):
            given.append(trait.value)
        elif trait.field not in ARRANGEMENTS:
            profile = _applied(profile, trait)
    if given:
        profile = armed(profile, given, known.swaps if known else ())

    said = {trait.field for trait in traits}
    if "two_weapons" in said:
        profile = copy_with(profile, two_weapons=value_of(traits, "two_weapons"))
    if said & {"weapons", "strength"} and "weapon_strength" not in said:
        profile = with_weapon_strength(profile)
    if profile.simulacrum and profile.kind not in (Kind.SQUAD, Kind.VETERAN):
        raise Refusal("Only a squad carries a Simulacrum. Give it to the squad instead.")
    return profile


def _applied(profile: Profile, trait: Trait) -> Profile:
    value = trait.value
    match field := _field(profile, trait):
        case "like":
            return copy_with(profile, **{name: getattr(value, name) for name in COMBAT_FIELDS})
        case "weapons":
            return disarmed(profile, value)
        case "unarmed":
            return copy_with(profile, weapons=(), two_weapons=False, weapon_strength=None)
        case "open_topped":
            if not profile.vehicle:
                raise Refusal("Only a vehicle is open-topped. Give its armour too, as in “armour 10 10 10”.")
            return copy_with(profile, vehicle=copy_with(profile.vehicle, open_topped=value))
        case "vehicle" if value and profile.vehicle:
            value = copy_with(value, open_topped=profile.vehicle.open_topped)
        case "powers" | "actions":
            value = _relisted(getattr(profile, field), trait)
    return copy_with(profile, **{field: value})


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
        typed = clip(trait.value, MAX_NAME)
        del by_name[name_key(find(typed, ((power.name, power) for power in powers), trait.field[:-1]).name)]
    if len(by_name) > MAX_POWERS:
        raise Refusal(f"A piece can list up to {MAX_POWERS} {trait.field}. Leave some out.")
    return tuple(by_name.values())


def with_veteran(squad: Profile, traits: Sequence[Trait], known: Known | None) -> tuple[Profile, Profile]:
    """The squad without its Veteran, and the Veteran, who takes over its Litanies, cloak and Faith Point."""
    figures = {name: getattr(squad, name) for name in COMBAT_FIELDS}
    figures["leadership"] = max(VETERAN_LEADERSHIP, squad.leadership or 0)
    if squad.attacks is not None:
        figures["attacks"] = squad.attacks + 1
    if squad.weapons:
        figures["weapons"] = tuple(weapon for weapon in squad.weapons if weapon.carried is None) or None
    veteran = Profile(
        f"{squad.name} Veteran",
        Kind.VETERAN,
        sororitas=squad.sororitas,
        faithful=squad.sororitas,
        faith_points=squad.faith_points if squad.sororitas and not squad.faithful else 0,  # A16
        litanies=squad.litanies,
        cloak=squad.cloak,
        **figures,
    )
    if known and known.veteran:
        veteran = with_weapon_strength(copy_with(veteran, **known.veteran))
    rest = squad.models - 1
    weapons = squad.weapons and tuple(
        copy_with(one, carried=one.carried and min(one.carried, rest)) for one in squad.weapons
    )
    return copy_with(squad, models=rest, weapons=weapons, litanies=False, cloak=False), apply_traits(veteran, traits)


def with_leader_placed(traits: Sequence[Trait]) -> list[Trait]:
    """What a squad's leader carries is the Veteran's if it has one, and otherwise one model's."""
    has_veteran = value_of(traits, "veteran")
    return [
        copy_with(trait, whose="veteran" if has_veteran else "") if trait.whose == "leader" else trait
        for trait in traits
        if trait.whose != "leader" or has_veteran or trait.field == "weapons"
    ]
