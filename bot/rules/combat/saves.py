"""Saves, and who is hurt by the wounds that get through: C5 to C7, and C18."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.dice.chain import Stage
from bot.phrasing import counted
from bot.rules.combat.handfuls import Handful
from bot.rules.combat.modifiers import effects_on, sources
from bot.rules.combat.state import Harm, Loss, Volley, Wounds
from bot.rules.core.game import Entry, Event, Thrown
from bot.rules.core.losses import Casualties
from bot.rules.core.pieces import Piece
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import Table
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Lines, Writer
from bot.values import Value


class Save(Value):
    need: Stage
    source: str  # such as "armour"
    granted_by: str = ""  # the effects that give it, by name

    def __str__(self) -> str:
        return f"{self.need} {self.source}"


def allows_cover(volley: Volley) -> bool:
    return not volley.melee and WeaponRule.TEMPLATE not in volley.rules


def best_save(table: Table, step: int, victim: Piece | None, wounds: Wounds, cover: int | None = None) -> Save | None:
    """C5: a wound gets one save, the best of armour, invulnerable and cover."""
    volley, saves = wounds.volley, []
    own = victim.profile.armour_save if victim else None
    if wounds.harm is Harm.WOUND and not volley.no_save:
        if volley.save:
            saves.append(Save(volley.save, "armour"))
        elif own and WeaponRule.POWER not in volley.rules and (volley.ap is None or volley.ap > own):
            saves.append(Save(Stage(own), "armour"))
    if victim and victim.profile.invulnerable:
        saves.append(Save(Stage(victim.profile.invulnerable), "invulnerable"))
    if victim and (source := sources(effects_on(table, victim, step), "invulnerable_armour")):
        need = own or (volley.save.need if volley.save else None)
        if need:
            saves.append(Save(Stage(need), f"invulnerable, by {source}", source))
    best = max(saves, key=lambda save: save.need.chance, default=None)
    return Save(Stage(cover), "cover") if cover and cover_is_better(cover, volley, best) else best


def cover_is_better(cover: int, volley: Volley, other: Save | None) -> bool:
    return allows_cover(volley) and (other is None or Stage(cover).chance > other.need.chance)


def is_instant_death(strength: int | None, victim: Piece) -> bool:
    """C6."""
    toughness = victim.profile.toughness
    return strength is not None and toughness is not None and strength >= 2 * toughness


class SavesRolled(Event, tag="saves_rolled"):
    weapon: str
    side: int  # whose saves they are
    victim: str  # who takes them, if not the first in line
    harm: Harm
    count: int
    source: str
    handful: Handful | None  # None where there is no save
    unsaved: int
    instant_death: bool  # whether that slew a model with Wounds to spare
    save_from: str = ""  # the effects that gave the save, by name

    paragraph = "saves"

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return self.handful.thrown(self.side, f"{self.weapon}: save") if self.handful else ()

    def tell(self, write: Writer, entry: Entry) -> Lines:
        what = f"Against {write.plain(self.weapon)}"
        what += ", the 6s" if self.harm is Harm.PAST_ARMOUR else ""
        what += f", on {write.plain(self.victim)}" if self.victim else ""
        unsaved = write.bold(f"{self.unsaved} unsaved") + (", Instant Death" if self.instant_death else "")
        if self.handful:
            yield f"{what}: {self.count} to save on {self.handful.need} {self.source}, {unsaved}."
            yield from self.handful.tell(write)
        else:
            yield f"{what}: no save, {unsaved}."


class WoundsLeftOver(Event, tag="wounds_left_over"):
    count: int

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"No model is left to take the last {counted(self.count, 'wound')}."


@dataclass
class Taken:
    unsaved: int = 0
    wounds_lost: int = 0  # C12: Instant Death counts all that the model had left
    on_rank_and_file: list[Loss] = field(default_factory=list)


def take_wounds(
    ruling: Ruling, step: int, side: int, victims: Sequence[Piece], owed: Sequence[Wounds], cover: int | None = None
) -> Taken:
    """Roll the saves, each on the figure of whoever is next in line, and record the losses."""
    casualties, taken, left_over = Casualties(victims), Taken(), 0
    for wounds in owed:
        left = wounds.count
        while left and (casualties.standing or not victims):
            standing = casualties.standing
            victim = standing[0] if standing else None
            save = best_save(ruling.table, step, victim, wounds, cover)
            alike = _saving_alike(ruling.table, step, standing, wounds, cover)
            count = left if alike == standing else min(left, _wounds_to_slay(alike, wounds.volley))
            handful = Handful.roll(ruling.cup, count, save.need) if save else None
            unsaved = count - handful.successes if handful else count
            lost_before = taken.wounds_lost
            dealt = _deal(casualties, unsaved, wounds.volley, taken)
            name = victim.name if victim and (victim.id != victims[0].id or victim.unit is not None) else ""
            instant_death = taken.wounds_lost - lost_before > dealt
            weapon, harm = wounds.volley.name, wounds.harm
            source, save_from = (save.source, save.granted_by) if save else ("", "")
            ruling.record(
                SavesRolled(weapon, side, name, harm, count, source, handful, unsaved, instant_death, save_from)
            )
            taken.unsaved += unsaved
            left_over += unsaved - dealt
            left -= count
        left_over += left
    casualties.record(ruling)
    if victims and left_over:
        ruling.record(WoundsLeftOver(left_over))
    return taken


def _saving_alike(table: Table, step: int, line: list[Piece], wounds: Wounds, cover: int | None) -> list[Piece]:
    """Those at the front of the line who have the same save, and so can roll together."""
    by_save = itertools.groupby(line, lambda piece: best_save(table, step, piece, wounds, cover))
    return next((list(pieces) for _, pieces in by_save), [])


def _wounds_to_slay(pieces: Sequence[Piece], volley: Volley) -> int:
    return sum(p.models if is_instant_death(volley.strength, p) else p.total_wounds for p in pieces)


def _deal(casualties: Casualties, unsaved: int, volley: Volley, taken: Taken) -> int:
    """Returns how many of the wounds found a model."""
    for dealt in range(unsaved):
        if not (standing := casualties.standing):
            return dealt
        victim = standing[0]
        taken.wounds_lost += casualties.wound(instant_death=is_instant_death(volley.strength, victim))
        if victim.is_squad:
            taken.on_rank_and_file.append(Loss(victim.id, volley.strength))
    return unsaved
