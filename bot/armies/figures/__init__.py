"""The tables of figures in this folder, and finding a row by any of its spellings."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import msgspec

from bot.armies.words import is_plural, spelling_key
from bot.rules.core.profiles import NO_SAVE, Profile, VehicleArmour
from bot.rules.core.weapons import Weapon, WeaponRule
from bot.values import Value, copy_with

STAT_LINE = (
    *("weapon_skill", "ballistic_skill", "strength", "toughness", "wounds"),
    *("initiative", "attacks", "leadership", "save"),
)

# "twin-linked lascannon", "TL heavy bolter", "pintle-mounted storm bolter"
_MOUNTING = re.compile(
    r"(?:(?:pintle|hull|turret|sponson)(?:[ -]mounted)? )?(?P<twin>(?:twin(?:[ -]?linked)?|tl) )?", re.I
)


class Known(Value):
    """An entry of the Witch Hunters list. `profile.models` is its smallest usual size."""

    profile: Profile
    largest: int = 1
    veteran: Mapping[str, Any] = {}  # fields of her profile
    swaps: tuple[str, ...] = ()

    def usually_has(self, models: int) -> bool:
        return self.profile.models <= models <= self.largest


def _table(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def _by_spelling(table: dict[str, dict[str, Any]]) -> dict[str, str]:
    return {spelling_key(spelling): name for name, row in table.items() for spelling in (name, *row.get("also", ()))}


_WEAPON_ROWS = _table("weapons")
_ALL_WEAPONS = {name: msgspec.convert({"name": name, **row}, Weapon) for name, row in _WEAPON_ROWS.items()}
WEAPON_SPELLINGS = _by_spelling(_WEAPON_ROWS)
TWO_HANDED = {name for name, row in _WEAPON_ROWS.items() if row.get("two_handed")}
CLOSE_COMBAT_WEAPON = _ALL_WEAPONS["Close combat weapon"]  # no piece lists it: it only counts towards two weapons
WEAPONS: Mapping[str, Weapon] = {name: one for name, one in _ALL_WEAPONS.items() if one is not CLOSE_COMBAT_WEAPON}


def weapon_named(name: str) -> Weapon | None:
    """The weapon in "meltas" or "twin-linked lascannon"."""
    if whole := WEAPON_SPELLINGS.get(spelling_key(name)):
        return _ALL_WEAPONS[whole]
    mounting = _MOUNTING.match(name)
    if not mounting or not (found := WEAPON_SPELLINGS.get(spelling_key(name[mounting.end() :]))):
        return None
    return twin_linked(_ALL_WEAPONS[found]) if mounting["twin"] else _ALL_WEAPONS[found]


def twin_linked(weapon: Weapon) -> Weapon:
    if weapon.is_melee or WeaponRule.TWIN_LINKED in weapon.rules:
        return weapon
    return copy_with(weapon, name=f"Twin-linked {weapon.name.lower()}", rules=(*weapon.rules, WeaponRule.TWIN_LINKED))


def is_for_all(typed: str, weapon: Weapon) -> bool:
    """Whether the name is a plural, as "flamers" is and "twin hand flamers", which one model carries, is not."""
    return is_plural(typed) and not is_plural(weapon.name)


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    """A row as fields of a Profile."""
    fields = dict(row)
    if "stats" in row:
        for name, figure in zip(STAT_LINE, fields.pop("stats").split(), strict=True):
            if figure != "?":
                fields[name] = NO_SAVE if figure == "-" else int(figure.rstrip("+"))
    if "armour" in row:
        front, side, rear = fields.pop("armour")
        fields["vehicle"] = VehicleArmour(front, side, rear, fields.pop("open_topped", False))
    if "weapons" in row:
        names, weapons = row["weapons"], []
        for name in dict.fromkeys(names):
            weapon = weapon_named(name)
            assert weapon, name
            is_counted = "armour" in row and "size" not in row  # a squadron's are basic: each vehicle has them
            weapons.append(copy_with(weapon, carried=names.count(name)) if is_counted else weapon)
        fields["weapons"] = tuple(weapons)
    return fields


def _profile(name: str, row: dict[str, Any]) -> Profile:
    return msgspec.convert({"name": name, "models": row.get("size", [1])[0], **_fields(row)}, Profile)


def _known(name: str, row: dict[str, Any]) -> Known:
    largest = row.get("size", [1])[-1]
    return Known(_profile(name, row), largest, _fields(row.get("veteran", {})), tuple(row.get("swaps", ())))


_ENTRY_ROWS = _table("witch_hunters")
KNOWN: Mapping[str, Known] = {name: _known(name, row) for name, row in _ENTRY_ROWS.items()}
KNOWN_SPELLINGS = {key: KNOWN[name] for key, name in _by_spelling(_ENTRY_ROWS).items()}
COMMON_PROFILES: Mapping[str, Profile] = {name: _profile(name, row) for name, row in _table("common_profiles").items()}
_WARGEAR = {spelling_key(name): row for name, row in _table("wargear").items()}


def known_as(name: str) -> Known | None:
    """The entry that this is a usual spelling of."""
    return KNOWN_SPELLINGS.get(spelling_key(name))


def wargear_named(name: str) -> Mapping[str, int]:
    """The figures that a piece of wargear sets, if any."""
    return _WARGEAR.get(spelling_key(name.lower().replace("armor", "armour")), {})
