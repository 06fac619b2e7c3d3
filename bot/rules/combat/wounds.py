"""Rolling to wound: C4 and C17, and rending."""

from collections.abc import Iterable

from bot.dice.chain import Stage
from bot.phrasing import counted
from bot.rules.combat.handfuls import Handful
from bot.rules.combat.modifiers import effects_on, sources
from bot.rules.combat.state import Harm, Hits, Volley, Wounds
from bot.rules.core.game import Entry, Event, Thrown
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import Table
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


def strength_of(volley: Volley) -> str:
    if volley.strength is None:
        return ""
    return f"S{volley.strength}" + (f" with {volley.strength_from}" if volley.strength_from else "")


def wound_need(volley: Volley, edition: int) -> Stage | None:
    """In the 5th edition a rending 6 wounds, whatever the Toughness."""
    if volley.wound is None and edition == 5 and WeaponRule.RENDING in volley.rules:
        return Stage(6)
    return volley.wound


def why_sixes_ignore_armour(table: Table, step: int, volley: Volley) -> str:
    """The rule or effect that takes the volley's wounding 6s past armour, or nothing."""
    if table.edition == 5 and WeaponRule.RENDING in volley.rules:
        return "Rending"
    piece = table.pieces.get(volley.piece)
    return sources(effects_on(table, piece, step), "sixes_ignore_armour") if piece else ""


class WoundsRolled(Event, tag="wounds_rolled"):
    weapon: str
    side: int
    strength: str  # as it is told
    handful: Handful | None  # None where nothing was left to roll, or it could not wound
    wounds: int
    rending: int  # of those, from 6s to hit
    sixes: int  # and from 6s to wound that allow no armour save
    sixes_from: str

    paragraph = "wounds"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return self.handful.thrown(self.side, f"{self.weapon}: wound") if self.handful else ()

    def tell(self, write: Writer, entry: Entry) -> Lines:
        name = write.plain(self.weapon)
        if self.rending:
            yield f"{name}: {write.bold(counted(self.rending, 'wound'))} from rending 6s, with no armour save."
        if self.handful:
            need = f"{self.strength}, {self.handful.need}" if self.strength else f"on {self.handful.need}"
            wounds = write.bold(counted(self.handful.successes, "wound"))
            yield f"{name}: {len(self.handful.faces)} to wound {'at ' if self.strength else ''}{need}, {wounds}."
            yield from self.handful.tell(write)
        elif not self.rending:
            yield f"{name}: {self.strength} cannot wound."
        if self.sixes:
            yield f"{self.sixes_from}: no armour save against {write.bold(counted(self.sixes, 'wounding 6'))}."


def roll_wounds(ruling: Ruling, step: int, hits: Hits) -> list[Wounds]:
    volley, to_roll = hits.volley, hits.count - hits.rending
    need = wound_need(volley, ruling.table.edition)
    handful = Handful.roll(ruling.cup, to_roll, need) if need and to_roll else None
    rolled = handful.successes if handful else 0
    sixes_from = why_sixes_ignore_armour(ruling.table, step, volley)
    sixes = min(handful.faces.count(6), rolled) if handful and sixes_from else 0
    total = rolled + hits.rending
    ruling.record(
        WoundsRolled(volley.name, volley.side, strength_of(volley), handful, total, hits.rending, sixes, sixes_from)
    )
    ordinary = Wounds(volley, rolled - sixes)
    past_armour = copy_with(ordinary, count=sixes + hits.rending, harm=Harm.PAST_ARMOUR)
    return [wounds for wounds in (ordinary, past_armour) if wounds.count]
