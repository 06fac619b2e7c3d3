"""Giving weapons to a piece, in place of its standard ones or beside them."""

from collections.abc import Sequence

from bot.armies.figures import CLOSE_COMBAT_WEAPON, TWO_HANDED, weapon_named
from bot.names import find
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME, Profile
from bot.rules.core.weapons import MAX_SHOTS, MAX_WEAPONS, Weapon, WeaponType
from bot.values import copy_with

MAX_STRENGTH = 10


def armed(profile: Profile, weapons: Sequence[Weapon], swaps: Sequence[str] = ()) -> Profile:
    """The piece with those weapons. Each has `carried` as it was written: a count, or None for every model."""
    given = _totalled(weapons)
    had = list(profile.weapons or ())
    if profile.vehicle:
        now = _on_vehicle(had, given, swaps, profile.models)
    else:
        now = []
        for is_melee in (False, True):
            had_such = [weapon for weapon in had if weapon.is_melee == is_melee]
            given_such = [weapon for weapon in given if weapon.is_melee == is_melee]
            if profile.models == 1:
                now += _on_one_model(had_such, given_such)
            else:
                now += _on_squad(had_such, given_such, profile.models)
        profile = copy_with(profile, two_weapons=_has_two_weapons(profile, now, given))

    listed = tuple(weapon for weapon in now if weapon.name != CLOSE_COMBAT_WEAPON.name)
    if len(listed) > MAX_WEAPONS:
        raise Refusal(f"A piece has up to {MAX_WEAPONS} kinds of weapon. Leave some out.")
    return profile if not listed and profile.weapons is None else copy_with(profile, weapons=listed)


def _totalled(weapons: Sequence[Weapon]) -> list[Weapon]:
    """One row for each weapon, so that "flamer, flamer" is two flamers."""
    totals: dict[str, Weapon] = {}
    for weapon in weapons:
        if earlier := totals.get(weapon.name):
            both = min(earlier.carried + weapon.carried, MAX_MODELS) if earlier.carried and weapon.carried else None
            weapon = copy_with(weapon, carried=both)
        totals[weapon.name] = weapon
    return list(totals.values())


def _on_vehicle(had: list[Weapon], given: list[Weapon], swaps: Sequence[str], vehicles: int) -> list[Weapon]:
    kept = [] if any(weapon.name in swaps for weapon in given) else had
    by_name = {weapon.name: weapon for weapon in kept}
    for weapon in given:
        is_on_each = vehicles > 1 and weapon.carried in (None, vehicles)
        by_name[weapon.name] = copy_with(weapon, carried=None if is_on_each else weapon.carried or 1)
    return list(by_name.values())


def _on_one_model(had: list[Weapon], given: list[Weapon]) -> list[Weapon]:
    """What is given replaces what she had of that sort. Two of one gun are twice the shots."""
    if all(weapon.name == CLOSE_COMBAT_WEAPON.name for weapon in given):
        return had
    held = []
    for weapon in given:
        times = 1 if weapon.type in (WeaponType.MELEE, WeaponType.PISTOL) else weapon.carried or 1
        held.append(copy_with(weapon, carried=None, shots=min(weapon.shots * times, MAX_SHOTS)))
    return held


def _on_squad(had: list[Weapon], given: list[Weapon], models: int) -> list[Weapon]:
    """The basic weapons of one sort, guns or melee, and then the counted ones."""
    named = {weapon.name for weapon in given}
    standard = [weapon for weapon in had if weapon.carried is None]
    basic = [weapon for weapon in given if weapon.carried is None] or standard
    special = [weapon for weapon in had if weapon.carried and weapon.name not in named]
    special += [weapon for weapon in given if weapon.carried and weapon.name not in {one.name for one in basic}]

    # An app counts every model's weapons. The pistols beside other guns are never fired, and the commonest is basic.
    if _carried(special) > models or named & {weapon.name for weapon in standard}:
        others = [weapon for weapon in special if weapon.type is not WeaponType.PISTOL]
        sidearms = [weapon for weapon in special if weapon not in others and 2 * (weapon.carried or 0) > models]
        if 2 * _carried(others) > models or any(weapon.type is not WeaponType.PISTOL for weapon in basic):
            special = [weapon for weapon in special if weapon not in sidearms]
    while _carried(special) > models or (_carried(special) == models and not basic):
        commonest = max(special, key=lambda weapon: weapon.carried or 0)
        special.remove(commonest)
        basic = [*(weapon for weapon in basic if weapon.name in named), copy_with(commonest, carried=None)]
    return basic + special


def _carried(weapons: list[Weapon]) -> int:
    return sum(weapon.carried or 0 for weapon in weapons)


def _has_two_weapons(profile: Profile, now: list[Weapon], given: list[Weapon]) -> bool:
    """Whether every model has a weapon in each hand: a pistol or a one-handed melee weapon."""
    basic = [weapon for weapon in now if weapon.carried is None and weapon.name != CLOSE_COMBAT_WEAPON.name]
    if any(weapon.name in TWO_HANDED for weapon in basic):
        return False
    hands = sum(weapon.type in (WeaponType.MELEE, WeaponType.PISTOL) for weapon in basic)
    for weapon in given:
        each = 1 if weapon.carried is None else round(weapon.carried / profile.models)
        if weapon.name == CLOSE_COMBAT_WEAPON.name:
            hands += each
            if each and not basic and profile.weapons is None:  # the list leaves out the pistol that goes with it
                return True
        elif weapon.is_melee and each > 1:
            return True
    return hands > 1 or (profile.two_weapons and hands == 1)


def disarmed(profile: Profile, typed: str) -> Profile:
    """The piece without the weapon of that name."""
    had = profile.weapons or ()
    known = weapon_named(typed)
    gone = find(known.name if known else clip(typed, MAX_NAME), ((weapon.name, weapon) for weapon in had), "weapon")
    left = copy_with(profile, weapons=tuple(weapon for weapon in had if weapon is not gone))
    return copy_with(left, weapon_strength=None) if gone.is_melee else left


def with_weapon_strength(profile: Profile) -> Profile:
    """The piece with the Strength at which its basic melee weapon strikes, where that is above its own."""
    weapons = profile.weapons or ()
    weapon = next((one for one in weapons if one.is_melee and (one.carried is None or profile.vehicle)), None)
    if not weapon or not profile.strength:
        return profile
    strikes = min(weapon.melee_strength(profile.strength), MAX_STRENGTH)
    return copy_with(profile, weapon_strength=strikes if strikes > profile.strength else None)
