"""Figures from a roster's own stat lines, where they have the form of the 3rd to 5th editions."""

import re
from collections.abc import Iterator
from contextlib import suppress

from bot.armies.figures import CLOSE_COMBAT_WEAPON, twin_linked, weapon_named
from bot.armies.rosters.tree import Selection, StatLine
from bot.armies.traits.applying import Trait
from bot.armies.traits.grammar import figure_within
from bot.armies.traits.weapon_figures import weapon_from
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_NAME, NO_SAVE, VehicleArmour
from bot.rules.core.weapons import Weapon, WeaponRule
from bot.values import copy_with

_COLUMNS = {
    "weapon_skill": ("ws",),
    "ballistic_skill": ("bs",),
    "strength": ("s", "str", "str.", "strength"),
    "toughness": ("t", "toughness"),
    "wounds": ("w", "wounds"),
    "initiative": ("i", "initiative"),
    "attacks": ("a", "attacks"),
    "leadership": ("ld", "leadership"),
}
_FIGURE = re.compile(r"(\d{1,2})(?: ?\((\d{1,2})\))?\*?")  # "4" or "4(5)", but not "3+" or "D6"
_ARMOUR_RANGE = range(8, 16)


def _column(line: StatLine, *names: str) -> str:
    return next((line.figures[name] for name in names if name in line.figures), "")


def model_traits(line: StatLine) -> list[Trait]:
    """A model's or vehicle's figures, or none if the stat line is a later edition's."""
    armour = _armour(line)
    if not armour and not (_FIGURE.fullmatch(_column(line, "ws")) and _column(line, *_COLUMNS["initiative"])):
        return []
    traits = [Trait("vehicle", armour)] if armour else _saves(line)
    for field, names in _COLUMNS.items():
        is_side_armour = field == "strength" and "f" in line.figures  # its columns are F, S and R
        if figure := _FIGURE.fullmatch(_column(line, *names[is_side_armour:])):
            # Brackets hold a bike's Toughness, or what a weapon adds.
            value = figure[2] if field == "toughness" and figure[2] else figure[1]
            with suppress(Refusal):
                traits.append(Trait(field, figure_within(field, int(value))))
    return traits


def _armour(line: StatLine) -> VehicleArmour | None:
    facings = [
        _column(line, facing, f"{facing} armour", f"{facing} armor", facing[0]) for facing in ("front", "side", "rear")
    ]
    if not all(facing.isdecimal() and int(facing) in _ARMOUR_RANGE for facing in facings):
        return None
    front, side, rear = map(int, facings)
    return VehicleArmour(front, side, rear, "open" in _column(line, "type", "unit type").lower())


def _saves(line: StatLine) -> list[Trait]:
    """From "3+", "-", "2+/4+" or "5+ Invulnerable"."""
    text = _column(line, "sv", "save", "sav")
    saves = [int(digit) for digit in re.findall(r"\b[2-6]\b", text + " " + _column(line, "inv"))]
    if text.startswith("-") or (len(saves) == 1 and re.search(r"inv|\+\+|\*", text, re.I)):
        saves.insert(0, NO_SAVE)
    return [Trait(field, save) for field, save in zip(("save", "invulnerable"), saves, strict=False)]


def is_character(line: StatLine, unit: Selection) -> bool:
    return "character" in _column(line, "unit type", "type").lower() or any(
        category.startswith("HQ") for category in unit.primary_categories
    )


def weapons_on(selection: Selection) -> Iterator[Weapon]:
    """The weapons among its stat lines. Of one with several, as a missile launcher has, it gives the strongest."""
    strongest: dict[str, Weapon] = {}
    for line in selection.profiles:
        name = clip(re.sub(r"^\d+x | (?:\(|- ).*", "", line.name), MAX_NAME)
        if weapon := _weapon(name, line):
            strongest[name] = max(strongest.get(name, weapon), weapon, key=lambda one: one.strength or 0)
    is_twin = len(strongest) == 1 and re.search(r"twin", selection.name, re.I)
    return (twin_linked(weapon) if is_twin else weapon for weapon in strongest.values())


def _weapon(name: str, line: StatLine) -> Weapon | None:
    if not name or "ap" not in line.figures or "psychic" in line.type_name.lower():
        return None
    known = weapon_named(name)
    if known and known.is_melee:  # what these do is in a rule's text, and not in the columns
        return known
    distance, ap = _column(line, "range"), _column(line, "ap")
    strength = _column(line, *_COLUMNS["strength"])
    words = [_column(line, "type"), "template" if "template" in distance.lower() else f"range {distance}", f"ap {ap}"]
    words.append(f"wounds on {strength}" if re.fullmatch(r"\d\+", strength) else f"s {strength.removeprefix('As ')}")
    try:
        weapon = weapon_from(name, " ".join(words))
    except Refusal:
        return known
    if weapon.is_melee:
        is_power = weapon.ap is not None and weapon.ap <= 3
        rules = tuple(dict.fromkeys((*weapon.rules, WeaponRule.POWER))) if is_power else weapon.rules
        weapon = copy_with(weapon, ap=None, rules=rules)
        return weapon if rules or weapon.strength or weapon.strength_bonus else CLOSE_COMBAT_WEAPON
    if known:
        return copy_with(weapon, name=known.name, rules=tuple(dict.fromkeys(known.rules + weapon.rules)))
    return weapon
