"""Rolling to hit: C2, C3 and C8."""

from collections.abc import Iterable

from bot.dice.cup import Roll
from bot.dice.notation import read
from bot.dice.rolling import roll
from bot.phrasing import counted
from bot.rules.combat.handfuls import Handful
from bot.rules.combat.loadouts import WeaponLost, special_weapons
from bot.rules.combat.saves import take_wounds
from bot.rules.combat.state import Attack, Hits, Volley, Wounds
from bot.rules.core.game import Entry, Event, Thrown
from bot.rules.core.ruling import Ruling
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Detail, Lines, Writer
from bot.values import copy_with


def initiative_of(volley: Volley) -> str:
    return f"I{volley.initiative}" + (f" with {volley.initiative_from}" if volley.initiative_from else "")


class HitsRolled(Event, tag="hits_rolled"):
    volley: Volley
    shots: Roll | None  # for their number
    dice: int
    handful: Handful | None  # None where they hit with no roll
    hits: int

    paragraph = "hits"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        side, name = self.volley.side, self.volley.name
        if self.shots:
            yield Thrown(side, self.shots, f"{name}: shots")
        if self.handful:
            yield from self.handful.thrown(side, f"{name}: hit")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        volley, hits = self.volley, write.bold(counted(self.hits, "hit"))
        name = f"{write.plain(volley.name)}, {initiative_of(volley)}" if volley.melee else write.plain(volley.name)
        if self.shots:
            yield f"{name}: {volley.shots} gives {counted(self.dice, 'shot')}."
        if self.handful:
            yield f"{name}: {self.dice} to hit on {self.handful.need}, {hits}."
            yield from self.handful.tell(write)
        else:
            yield f"{name}: {hits}, with no roll."


class Scattered(Event, tag="scattered"):
    volley: Volley
    answer: str
    rolls: tuple[Roll, ...]

    paragraph = "hits"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.volley.side, handful, f"{self.volley.name}: scatter") for handful in self.rolls]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.plain(self.volley.name)}, {self.volley.scatter}: {write.bold(self.answer)}."


class BlastCounted(Event, tag="blast_counted"):
    weapon: str
    models: int

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.plain(self.weapon)}: the blast covers {write.bold(counted(self.models, 'model'))}."


class Overheated(Event, tag="overheated"):
    weapon: str
    wounds: int

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield Detail(f"{write.plain(self.weapon)} Gets Hot: {counted(self.wounds, 'wound')} on its firer.")


def roll_hits(ruling: Ruling, attack: Attack, volley: Volley) -> Attack:
    shots = ruling.cup.roll(volley.shots.dice, volley.shots.sides) if volley.shots else None
    dice = max(sum(shots.faces) + volley.shots.plus, 0) if shots and volley.shots else volley.dice
    if volley.scatter:
        return _scatter(ruling, attack, volley, shots, dice)

    handful = Handful.roll(ruling.cup, dice, volley.hit) if volley.hit and dice else None
    count = handful.successes if handful else dice
    ruling.record(HitsRolled(volley, shots, dice, handful, count))
    faces = handful.faces if handful else []
    if WeaponRule.GETS_HOT in volley.rules:
        _get_hot(ruling, attack, volley, faces.count(1))
    if not count:
        return attack
    if WeaponRule.BLAST in volley.rules:
        return copy_with(attack, blasts=(*attack.blasts, Hits(volley, count)))
    return copy_with(
        attack,
        hits=(*attack.hits, Hits(volley, count, faces.count(6) if rends_on_hits(ruling.table.edition, volley) else 0)),
    )


def rends_on_hits(edition: int, volley: Volley) -> bool:
    """In the 4th edition a 6 to hit wounds by itself. A blast's 6 only places it."""
    return (
        edition == 4
        and WeaponRule.RENDING in volley.rules
        and WeaponRule.BLAST not in volley.rules
        and not volley.armour
    )


def _scatter(ruling: Ruling, attack: Attack, volley: Volley, shots: Roll | None, blasts: int) -> Attack:
    unrecorded = (shots,) if shots else ()
    for _ in range(blasts):
        drawn = len(ruling.cup.rolls)
        answer = roll(read(volley.scatter), ruling.cup).answer
        ruling.record(Scattered(volley, answer, (*unrecorded, *ruling.cup.rolls[drawn:])))
        unrecorded = ()
    return copy_with(attack, blasts=(*attack.blasts, Hits(volley, blasts)))


def _get_hot(ruling: Ruling, attack: Attack, volley: Volley, ones: int) -> None:
    """C8: only the models that fired the weapon can be hurt."""
    firer = ruling.table.pieces[volley.piece]
    if not ones or firer.profile.vehicle or not firer.on_table:
        return
    is_special = any(weapon.name == volley.name for weapon in special_weapons(ruling.table, firer))
    ruling.record(Overheated(volley.name, ones))
    heat = Volley(name="Gets Hot", side=1 - firer.side, piece=firer.id, models=0, dice=0)
    firers = copy_with(firer, models=min(volley.models, firer.models))
    take_wounds(ruling, attack.step, firer.side, [firers], [Wounds(heat, ones)])
    if is_special:
        for _ in range(firer.models - ruling.table.pieces[firer.id].models):
            ruling.record(WeaponLost(firer.ref, volley.name))
