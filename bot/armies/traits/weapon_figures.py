"""A weapon's figures in words, as army text and roster files give them: "s 5 ap 4 assault 3 twin-linked"."""

import re

from bot.refusal import Refusal
from bot.rules.core.weapons import MAX_SHOTS, Weapon, WeaponRule, WeaponType
from bot.values import copy_with

TEMPLATE_RANGE = 8
_LONGEST_RANGE = 999

_RULES = {
    WeaponRule.TWIN_LINKED: r"twin[ -]?linked",
    WeaponRule.TEMPLATE: r"template",
    WeaponRule.BLAST: r"(?:large )?blast",
    WeaponRule.MELTA: r"melta",
    WeaponRule.GETS_HOT: r"gets hot!?",
    WeaponRule.RENDING: r"rending",
    WeaponRule.POWER: r"power(?: weapon)?",
    WeaponRule.FIST: r"fist|(?:s|str|strength) ?(?:user ?)?[x×]2",
    WeaponRule.TWO_DICE: r"2d6 (?:armou?r )?pen(?:etration)?",
}
_FIGURES = {
    "strength": r"(?:s|str|strength) ?(\d{1,3})",  # s 5
    "strength_bonus": r"(?:s|str|strength) ?(?:user ?)?\+ ?(\d{1,3})",  # s +2
    "ap": r"ap ?(\d{1,3})",
    "range": r'range (\d{1,4})["”]?',
    "wounds_on": r"wounds on (\d)\+?",
}
_LIMITS = {
    "strength": (1, 10),
    "strength_bonus": (0, 9),
    "ap": (1, 6),
    "range": (1, _LONGEST_RANGE),
    "wounds_on": (2, 6),
}
_TYPE = r"(?a:(pistol|rapid[ -]fire|assault|heavy|ordnance|melee))(?: ?(\d{0,3})d(\d{1,3})| ?(\d{1,3}))?"  # heavy d6

# One of the figures. The first must have a number, or "Hand pistol s 4" would be a weapon called Hand.
FIRST_FIGURE = "|".join([*_FIGURES.values(), r"(?:s|str|strength) ?(?:user|[x×]2)|melee|rapid fire|\w+ \d?d?\d"])
ANY_FIGURE = "|".join([*_RULES.values(), *_FIGURES.values(), _TYPE, r"ap ?-|(?:s|str|strength) user"])


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?<![\w-])(?:{pattern})(?!\w)", text, re.I)


def weapon_from(name: str, figures: str) -> Weapon:
    """The weapon with the figures in that text. Other words are passed over."""
    typed = _search(_TYPE, figures)
    if not typed:
        raise Refusal("A weapon needs its type: pistol, rapid fire, assault 2, heavy 1, ordnance 1 or melee.")
    kind, dice, sides, shots = typed.groups()
    rules = tuple(rule for rule, pattern in _RULES.items() if _search(pattern, figures))
    weapon = Weapon(
        name,
        WeaponType(kind.lower().replace("-", " ")),
        range=TEMPLATE_RANGE if WeaponRule.TEMPLATE in rules else None,
        shots=within(int(dice or shots or 1), "The number of shots", 1, MAX_SHOTS),
        shots_die=within(int(sides), "The die for shots", 2, 6) if sides else None,
        rules=rules,
    )
    for field, pattern in _FIGURES.items():
        if match := _search(pattern, figures):
            label = f"A weapon's {'AP' if field == 'ap' else field.replace('_', ' ')}"
            weapon = copy_with(weapon, **{field: within(int(match[1]), label, *_LIMITS[field])})  # type: ignore[arg-type]
    if not (weapon.is_melee or weapon.strength or weapon.wounds_on or _search(r"s\w* ?(?:user|\+)\S*", figures)):
        raise Refusal("A gun needs its Strength, as in “weapon Rotor s 5 ap 4 assault 3”.")
    return weapon


def within(value: int, label: str, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{label} runs from {lowest} to {highest}. Give a figure in that range.")
    return value
