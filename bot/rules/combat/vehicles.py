"""Hits on a vehicle: penetration, and damage. C9."""

from collections.abc import Iterable, Sequence

from bot.dice.cup import Roll
from bot.phrasing import listed
from bot.rules.combat import charts
from bot.rules.combat.charts import Damage
from bot.rules.combat.handfuls import Handful
from bot.rules.combat.saves import SavesRolled, best_save
from bot.rules.combat.state import Attack, Harm, Hits, Volley, Wounds
from bot.rules.combat.wounds import strength_of
from bot.rules.core.game import Entry, Event, Thrown
from bot.rules.core.losses import slay
from bot.rules.core.marks import mark
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import with_side
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Detail, Lines, Writer
from bot.values import copy_with

_MOST_TOTALS_TOLD = 20


def adds_two_dice(volley: Volley) -> bool:
    return WeaponRule.MELTA in volley.rules or WeaponRule.TWO_DICE in volley.rules


def penetration_dice(volley: Volley) -> int:
    return 2 if adds_two_dice(volley) or volley.ordnance else 1


def counted_faces(volley: Volley, faces: Sequence[int]) -> Sequence[int]:
    """Ordnance keeps the higher of its two."""
    return faces if adds_two_dice(volley) else [max(faces)]


def rending_die(edition: int) -> int:
    """The sides of the die that a rending 6 adds."""
    return 6 if edition == 4 else 3


def penetration_of(volley: Volley) -> str:
    dice = "2D6" if adds_two_dice(volley) else "the higher of 2D6" if volley.ordnance else "D6"
    return f"{dice} + {strength_of(volley)} against armour {volley.armour}"


def harm_of(volley: Volley, total: int, edition: int) -> Harm | None:
    assert volley.armour
    if total < volley.armour:
        return None
    return _harm_fixed_by_ap(volley, edition) or (Harm.PENETRATING if total > volley.armour else Harm.GLANCING)


def _harm_fixed_by_ap(volley: Volley, edition: int) -> Harm | None:
    if edition == 4 and not volley.melee and volley.ap in (1, None):
        return Harm.PENETRATING if volley.ap == 1 else Harm.GLANCING
    return None


def damage_modifier(volley: Volley, harm: Harm, vehicle: Piece, edition: int) -> int:
    modifier = 1 if vehicle.profile.vehicle and vehicle.profile.vehicle.open_topped else 0
    if edition == 5:
        if harm is Harm.GLANCING:
            modifier -= 2
        if volley.ap == 1:
            modifier += 1
        if volley.ap is None and not volley.melee:
            modifier -= 1
    return modifier


class PenetrationRolled(Event, tag="penetration_rolled"):
    weapon: str
    side: int
    sum: str  # what is added up, as it is told
    rolls: tuple[Roll, ...]
    totals: tuple[int, ...]
    glancing: int
    penetrating: int

    paragraph = "wounds"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, roll, f"{self.weapon}: penetration") for roll in self.rolls]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        scored = [f"{n} {how}" for n, how in ((self.penetrating, "penetrating"), (self.glancing, "glancing")) if n]
        yield f"{write.plain(self.weapon)}: {self.sum}, {write.bold(listed(scored) or 'no effect')}."
        if len(self.totals) <= _MOST_TOTALS_TOLD:
            yield Detail(f"└ totals {' '.join(map(str, self.totals))}")


def roll_penetration(ruling: Ruling, hits: Hits) -> list[Wounds]:
    volley, edition, drawn = hits.volley, ruling.table.edition, len(ruling.cup.rolls)
    totals = []
    for _ in range(hits.count):
        faces = counted_faces(volley, ruling.cup.roll(penetration_dice(volley)).faces)
        total = (volley.strength or 0) + sum(faces)
        if WeaponRule.RENDING in volley.rules and 6 in faces:
            total += sum(ruling.cup.roll(faces.count(6), rending_die(edition)).faces)
        totals.append(total)
    harms = [harm_of(volley, total, edition) for total in totals]
    glancing, penetrating = harms.count(Harm.GLANCING), harms.count(Harm.PENETRATING)
    rolls, working = tuple(ruling.cup.rolls[drawn:]), penetration_of(volley)
    if any(harms) and (fixed := _harm_fixed_by_ap(volley, edition)):
        working += " (AP1, so a glance penetrates)" if fixed is Harm.PENETRATING else " (no AP, so it only glances)"
    ruling.record(PenetrationRolled(volley.name, volley.side, working, rolls, tuple(totals), glancing, penetrating))
    scored = (Wounds(volley, penetrating, Harm.PENETRATING), Wounds(volley, glancing, Harm.GLANCING))
    return [wounds for wounds in scored if wounds.count]


class DamageRolled(Event, tag="damage_rolled"):
    vehicle: Ref
    side: int  # the attacker's
    harm: Harm
    roll: Roll
    modifier: int
    results: tuple[Damage, ...]

    paragraph = "saves"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, self.roll, f"{self.vehicle.name}: damage")]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        face = self.roll.faces[0]
        total = f"{face}{self.modifier:+} = {face + self.modifier}" if self.modifier else str(face)
        yield f"{self.harm.capitalize()}, damage {total}: {write.bold(listed(self.results))}."


def take_damage(ruling: Ruling, attack: Attack, side: int, cover: int | None) -> Attack:
    """Roll any save and then the damage of each hit, until the last vehicle of the piece is destroyed."""
    vehicle, edition = attack.members(ruling.table, side)[0], ruling.table.edition
    if not vehicle.profile.vehicle:
        return attack  # it is gone, and has left a character behind
    results: list[Damage] = []
    damaging_hits = 0
    for wounds in attack.wounds_on(side):
        modifier = damage_modifier(wounds.volley, wounds.harm, vehicle, edition)
        for _ in range(_unsaved(ruling, attack, vehicle, wounds, cover)):
            if sum(result.destroys for result in results) == vehicle.models:
                break
            roll = ruling.cup.roll(1)
            rolled = charts.damage(roll.faces[0] + modifier, edition, penetrating=wounds.harm is Harm.PENETRATING)
            ruling.record(DamageRolled(vehicle.ref, 1 - side, wounds.harm, roll, modifier, rolled))
            results += rolled
            damaging_hits += 1
    caused = with_side(attack.caused, 1 - side, attack.caused[1 - side] + damaging_hits)
    if not results:
        return copy_with(attack, caused=caused)
    earlier = attack.damage if attack.damaged == vehicle.id else ()  # two walkers can damage each other
    return copy_with(attack, caused=caused, damaged=vehicle.id, damage=earlier + suffer(ruling, vehicle, results))


def _unsaved(ruling: Ruling, attack: Attack, vehicle: Piece, wounds: Wounds, cover: int | None) -> int:
    save = best_save(ruling.table, attack.step, vehicle, wounds, cover)
    if save is None:
        return wounds.count
    handful = Handful.roll(ruling.cup, wounds.count, save.need)
    unsaved, name = wounds.count - handful.successes, wounds.volley.name
    ruling.record(SavesRolled(name, vehicle.side, "", wounds.harm, wounds.count, save.source, handful, unsaved, False))
    return unsaved


def suffer(ruling: Ruling, vehicle: Piece, results: Sequence[Damage]) -> tuple[str, ...]:
    """Returns what changed: each mark that it gained, and "destroyed" for each vehicle that was."""
    wrecks = sum(result.destroys for result in results)
    marks = [] if wrecks == vehicle.models else [result.value for result in results if not result.destroys]
    for text in dict.fromkeys(marks):
        mark(ruling, vehicle, text)
    if wrecks:
        slay(
            ruling,
            ruling.table.unit_of(vehicle),
            wrecks if vehicle.is_squad else 0,
            [] if vehicle.is_squad else [vehicle],
        )
    gained = [text for text in dict.fromkeys(marks) if not vehicle.is_marked(text)]
    return (*gained, *[Damage.DESTROYED.value] * wrecks)
