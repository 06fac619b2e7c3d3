"""Working out an attack's numbers before any die is rolled: C2 to C4, C10, C11, C15 and C16."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TypedDict

from bot.dice.chain import Shots, Stage
from bot.rules.combat import charts
from bot.rules.combat.averages import Averages
from bot.rules.combat.changes import EVERY_ROW, MAX_ROWS, Changes, Setting, read_changes, value_of, write_changes
from bot.rules.combat.figures import Stat, fights, majority
from bot.rules.combat.loadouts import Armed, guns, melee_weapons
from bot.rules.combat.modifiers import effects_on, sources
from bot.rules.combat.state import Volley
from bot.rules.core.pieces import Piece
from bot.rules.core.profiles import NO_SAVE, Kind
from bot.rules.core.table import Table
from bot.rules.core.weapons import Weapon, WeaponRule, WeaponType

FACINGS = ("front", "side", "rear")
RAPID_FIRE_RANGE = 12
ANY_RANGE = 0  # in place of a distance, where no gun has a range


@dataclass(frozen=True)
class Matchup:
    """Some pieces against others, each with the head of its unit first, at one step of the game.

    A panel asks it the same things many times, so it remembers the answers.
    """

    table: Table
    step: int
    attackers: Sequence[Piece]
    targets: Sequence[Piece]
    changes: Changes = ()
    fired: dict[int, list[Volley]] = field(default_factory=dict, init=False, compare=False)  # `shots`, by distance

    @classmethod
    def between(cls, table: Table, step: int, unit: Piece, target: Piece, changes: Changes = ()) -> "Matchup":
        return cls(table, step, table.unit_of(unit).members, table.unit_of(target).members, changes)

    def on(self, table: Table) -> "Matchup":
        """The same pieces, as they are on another table."""
        attackers, targets = ([table.pieces[piece.id] for piece in side] for side in (self.attackers, self.targets))
        return Matchup(table, self.step, attackers, targets, self.changes)

    @cached_property
    def reverse(self) -> "Matchup":
        """The blows that come back. A change to every row is to the attacker's alone."""
        changes = tuple(change for change in self.changes if change.row != EVERY_ROW)
        return Matchup(self.table, self.step, self.targets, self.attackers, changes)

    @cached_property
    def armour(self) -> int | None:
        vehicle = self.targets[0].profile.vehicle
        return getattr(vehicle, FACINGS[value_of(self.changes, Setting.FACING) or 0]) if vehicle else None

    @cached_property
    def targets_toughness(self) -> int:
        return majority(self.targets, Stat.TOUGHNESS)

    @cached_property
    def targets_weapon_skill(self) -> int:
        return majority(self.targets, Stat.WEAPON_SKILL)

    @cached_property
    def averages(self) -> Averages:
        return Averages(self.table, self.step, self.targets)

    @cached_property
    def guns(self) -> list[tuple[str, Piece, Armed]]:
        """The attackers', each with its row and its bearer."""
        return [
            (_gun_row(self, piece, armed.weapon), piece, armed)
            for piece in self.attackers
            for armed in guns(self.table, piece)
        ]

    def gun_rows(self) -> list[str]:
        return [row for row, _, _ in self.guns]

    def melee_rows(self) -> list[str]:
        fighters = [piece for piece in (*self.attackers, *self.targets) if fights(piece)]
        return [_melee_row(piece, armed.weapon) for piece in fighters for armed in melee_weapons(self.table, piece)]

    def rows(self) -> list[str]:
        """The name of each volley that a change can be about."""
        return list(dict.fromkeys(self.gun_rows() + self.melee_rows()))[:MAX_ROWS]

    @cached_property
    def written_changes(self) -> str:
        return write_changes(self.changes, self.rows()) if self.changes else ""

    def with_changes(self, written: str) -> "Matchup":
        return replace(self, changes=read_changes(written, self.rows()) if written else ())


def ranges(matchup: Matchup) -> list[int]:
    """Each distance within which the volley differs, the longest first."""
    distances = set()
    for _, _, (gun, _) in matchup.guns:
        if gun.range:
            distances.add(gun.range)
            if gun.type is WeaponType.RAPID_FIRE:
                distances.add(min(gun.range, RAPID_FIRE_RANGE))
            if WeaponRule.MELTA in gun.rules:
                distances.add(max(gun.range // 2, 1))
    differing: list[int] = []
    further: list[Volley] = []
    for distance in sorted(distances, reverse=True) or [ANY_RANGE]:
        if (volleys := shots(matchup, distance)) != further:
            differing.append(distance)
            further = volleys
    return differing


def shots(matchup: Matchup, within: int) -> list[Volley]:
    """What the unit fires at a target within that distance. A Veteran's gun joins her squad's, where they are alike."""
    if within not in matchup.fired:
        rows: dict[str, tuple[Piece, Armed]] = {}
        for name, piece, (gun, number) in matchup.guns:
            if gun.range is None or within <= gun.range:
                owner, so_far = rows.get(name, (piece, Armed(gun, 0)))
                rows[name] = owner, Armed(gun, so_far.number + number)
        volleys = [_fired(matchup, name, piece, armed, within) for name, (piece, armed) in rows.items()]
        matchup.fired[within] = [volley for volley in volleys if volley.models]
    return list(matchup.fired[within])


def _gun_row(matchup: Matchup, piece: Piece, gun: Weapon) -> str:
    head = matchup.attackers[0]
    alike = piece.profile.kind is Kind.VETERAN and piece.profile.ballistic_skill == head.profile.ballistic_skill
    if piece is head or (alike and WeaponRule.GETS_HOT not in gun.rules):
        return gun.name
    return f"{piece.name}: {gun.name}"


def _fired(matchup: Matchup, name: str, piece: Piece, armed: Armed, within: int) -> Volley:
    gun, changes = armed.weapon, matchup.changes
    models = _taking_part(changes, name, armed.number)
    rapid = gun.type is WeaponType.RAPID_FIRE and ANY_RANGE < within <= RAPID_FIRE_RANGE
    each = value_of(changes, Setting.DICE, name)
    dice = models * (each or gun.shots * (2 if rapid else 1))
    rolled_for = Shots(dice, gun.shots_die) if gun.shots_die and not each else None
    within_half_range = gun.range is None or 2 * within <= gun.range
    melta = matchup.armour is not None and within_half_range
    skill, hit, scatter = piece.profile.ballistic_skill or 0, None, ""
    if WeaponRule.TEMPLATE in gun.rules:
        dice, rolled_for = value_of(changes, Setting.COVERED, name) or 0, None
    elif _scatters(matchup, name, gun):
        scatter = "scatter d6" if matchup.table.edition == 4 else f"scatter 2d6-{skill}"
    else:
        hit = _to_hit(changes, name, charts.to_hit_at_range(skill), reroll=WeaponRule.TWIN_LINKED in gun.rules)
    return Volley(
        name=name,
        side=piece.side,
        piece=piece.id,
        models=models,
        dice=dice,
        shots=rolled_for,
        hit=hit,
        scatter=scatter,
        ap=gun.ap,
        rules=tuple(rule for rule in gun.rules if rule is not WeaponRule.MELTA or melta),
        ordnance=gun.type is WeaponType.ORDNANCE,
        **_wounding(matchup, name, gun, gun.strength or (piece.profile.strength or 0) + gun.strength_bonus),
    )


def _scatters(matchup: Matchup, name: str, gun: Weapon) -> bool:
    if WeaponRule.BLAST not in gun.rules:
        return False
    chosen = value_of(matchup.changes, Setting.SCATTER, name)
    return gun.type is WeaponType.ORDNANCE or matchup.table.edition == 5 if chosen is None else bool(chosen)


def blows(matchup: Matchup, *, charging: bool) -> list[Volley]:
    """What one unit strikes in an assault, the highest Initiative first."""
    volleys = [
        _struck(matchup, piece, armed, charging=charging)
        for piece in matchup.attackers
        if fights(piece)
        for armed in melee_weapons(matchup.table, piece)
    ]
    return sorted((volley for volley in volleys if volley.dice), key=lambda volley: -volley.initiative)


def _melee_row(piece: Piece, weapon: Weapon) -> str:
    return f"{piece.name} ({weapon.name})" if weapon.name else piece.name


def _struck(matchup: Matchup, piece: Piece, armed: Armed, *, charging: bool) -> Volley:
    weapon, profile, changes = armed.weapon, piece.profile, matchup.changes
    name, effects = _melee_row(piece, weapon), effects_on(matchup.table, piece, matchup.step)
    fist = WeaponRule.FIST in weapon.rules

    strength = weapon.melee_strength(profile.strength or 0)
    strength += sum(effect.modifiers.strength for effect in effects)  # C15: after any doubling
    initiative = (profile.initiative or 1) + sum(effect.modifiers.initiative for effect in effects)
    if fist or sources(effects, "strikes_last"):
        initiative = 1
    attacks = (profile.attacks or 0) + (1 if charging else 0) + (1 if profile.two_weapons else 0)

    models = _taking_part(changes, name, armed.number)
    need = charts.to_hit_in_assault(profile.weapon_skill or 0, matchup.targets_weapon_skill)
    if profile.hits_on and not matchup.targets[0].is_character:
        need = min(need, profile.hits_on)
    charges_with_a_priest = charging and any(member.profile.kind is Kind.PRIEST for member in matchup.attackers)
    return Volley(
        name=name,
        side=piece.side,
        piece=piece.id,
        models=models,
        dice=models * (value_of(changes, Setting.DICE, name) or attacks),
        hit=_to_hit(changes, name, need, reroll=charges_with_a_priest),
        initiative=value_of(changes, Setting.INITIATIVE, name) or min(initiative, charts.MAX_STAT),
        initiative_from="" if fist else sources(effects, "strikes_last") or sources(effects, "initiative"),
        rules=weapon.rules,
        melee=True,
        **_wounding(matchup, name, weapon, min(strength, charts.MAX_STAT), sources(effects, "strength")),
    )


def _taking_part(changes: Changes, name: str, models: int) -> int:
    most = value_of(changes, Setting.MODELS, name)
    return models if most is None else min(most, models)


@cache
def _stage(need: int, *, reroll: bool) -> Stage:
    return Stage(need, Stage(need).misses() if reroll else ())


def _to_hit(changes: Changes, name: str, need: int, *, reroll: bool) -> Stage | None:
    need = value_of(changes, Setting.HIT, name) or need
    reroll = reroll or bool(value_of(changes, Setting.REROLL_HITS, name))
    return _stage(need, reroll=reroll) if need > 1 else None


class _Wounding(TypedDict, total=False):
    """The fields of a volley that say what its hits do."""

    strength: int
    strength_from: str
    armour: int
    wound: Stage | None
    save: Stage | None
    no_save: bool


def _wounding(matchup: Matchup, name: str, weapon: Weapon, strength: int, strength_from: str = "") -> _Wounding:
    changes = matchup.changes
    if chosen := value_of(changes, Setting.STRENGTH, name):
        strength, strength_from = chosen, ""
    if matchup.armour:
        return {"strength": strength, "strength_from": strength_from, "armour": matchup.armour}
    on_the_chart = charts.to_wound(strength, matchup.targets_toughness)
    need = value_of(changes, Setting.WOUND, name) or weapon.wounds_on or on_the_chart
    save = value_of(changes, Setting.SAVE, name)
    return {
        "strength": strength,
        "strength_from": strength_from,
        "wound": _stage(need, reroll=bool(value_of(changes, Setting.REROLL_WOUNDS, name))) if need else None,
        "save": Stage(save) if save and save != NO_SAVE else None,
        "no_save": save == NO_SAVE,
    }
