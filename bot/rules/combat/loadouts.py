"""Which weapons a piece still has, once its losses are counted: C7."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.combat.state import CombatState
from bot.rules.core.game import Entry, TableEvent
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.table import Table
from bot.rules.core.weapons import Weapon, WeaponType
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class Armed(NamedTuple):
    weapon: Weapon
    number: int


class WeaponLost(TableEvent, tag="weapon_lost"):
    squad: Ref
    weapon: str

    def apply(self, table: Table) -> Table:
        state = table.state(CombatState)
        lost = (self.weapon, *state.lost_weapons.get(self.squad.id, ()))
        return table.with_state(copy_with(state, lost_weapons={**state.lost_weapons, self.squad.id: lost}))

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.plain(self.squad.name)}: a slain model had the {write.bold(self.weapon)}."


def guns(table: Table, piece: Piece) -> list[Armed]:
    """A model fires all its guns, but a pistol only if it has nothing else."""
    all_guns = [weapon for weapon in piece.profile.weapons or () if not weapon.is_melee]
    if _is_one_loadout(piece):
        return [Armed(gun, _number_on(piece, gun)) for gun in _fired(all_guns)]
    special = _special(table, piece, all_guns)
    others = piece.models - sum(armed.number for armed in special)
    basic = [Armed(gun, others) for gun in _fired([gun for gun in all_guns if gun.carried is None])]
    return [armed for armed in basic + special if armed.number]


def melee_weapons(table: Table, piece: Piece) -> list[Armed]:
    """A model fights with its first melee weapon, or else with its own Strength."""
    weapons = [weapon for weapon in piece.profile.weapons or () if weapon.is_melee]
    unarmed = Weapon("", WeaponType.MELEE, piece.profile.weapon_strength)
    if _is_one_loadout(piece):
        return [Armed(next(iter(weapons), unarmed), piece.models)] if piece.models else []
    special = _special(table, piece, weapons)
    others = piece.models - sum(armed.number for armed in special)
    basic = next((weapon for weapon in weapons if weapon.carried is None), unarmed)
    return [armed for armed in [Armed(basic, others), *special] if armed.number]


def special_weapons(table: Table, piece: Piece) -> list[Weapon]:
    if _is_one_loadout(piece):
        return []
    return [armed.weapon for armed in guns(table, piece) + melee_weapons(table, piece) if armed.weapon.carried]


def _is_one_loadout(piece: Piece) -> bool:
    return piece.profile.models == 1 or piece.profile.vehicle is not None


def _number_on(piece: Piece, weapon: Weapon) -> int:
    if weapon.carried is None:
        return piece.models
    return math.ceil(weapon.carried * piece.models / piece.profile.models)


def _fired(all_guns: list[Weapon]) -> list[Weapon]:
    return [gun for gun in all_guns if gun.type is not WeaponType.PISTOL] or all_guns[:1]


def _special(table: Table, squad: Piece, weapons: Sequence[Weapon]) -> list[Armed]:
    """Special weapons are the last of the rank and file to fall, and the first listed falls last."""
    slain = max(squad.profile.models - squad.models, 0)
    lost = table.state(CombatState).lost_weapons.get(squad.id, ())[:slain]
    special, room = [], squad.models
    for weapon in weapons:
        if weapon.carried is not None:
            number = min(max(weapon.carried - lost.count(weapon.name), 0), room)
            special.append(Armed(weapon, number))
            room -= number
    return special
