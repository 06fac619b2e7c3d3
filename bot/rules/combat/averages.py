"""What an attack comes to on average, exactly, before any cap on the size of its target."""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.dice.chain import Stage
from bot.rules.combat import charts
from bot.rules.combat.hits import rends_on_hits
from bot.rules.combat.saves import Save, best_save
from bot.rules.combat.state import Harm, Hits, Volley, Wounds
from bot.rules.combat.vehicles import counted_faces, damage_modifier, harm_of, penetration_dice, rending_die
from bot.rules.combat.wounds import why_sixes_ignore_armour, wound_need
from bot.rules.core.losses import casualty_order
from bot.rules.core.pieces import Piece
from bot.rules.core.table import Table
from bot.rules.core.weapons import WeaponRule
from bot.values import copy_with

_FACES = range(1, 7)


def is_counted_later(volley: Volley) -> bool:
    """Whether its hits are a number of models that the player has yet to give."""
    return WeaponRule.BLAST in volley.rules or (WeaponRule.TEMPLATE in volley.rules and not volley.dice)


def can_damage(volley: Volley, edition: int) -> bool:
    """Whether any roll reaches the vehicle's armour."""
    return any(harm_of(volley, total, edition) for total, _ in _penetration_totals(volley, edition))


class Averages:
    """Against one unit. The saves are those of its first model in line, out of cover."""

    def __init__(self, table: Table, step: int, targets: Sequence[Piece]) -> None:
        self._table, self._step = table, step
        self._victim = next((piece for piece in casualty_order(targets) if piece.models), None)
        self._known: dict[Volley, Fraction] = {}  # a panel asks about the same volley at each range

    def of_volleys(self, volleys: Sequence[Volley]) -> Fraction:
        """Unsaved wounds; or, against a vehicle, the chance to destroy one. Templates and blasts count once covered."""
        each = [self._of_volley(volley) for volley in volleys if not is_counted_later(volley)]
        if any(volley.armour for volley in volleys):
            return 1 - math.prod((1 - chance for chance in each), start=Fraction(1))
        return sum(each, Fraction())

    def _of_volley(self, volley: Volley) -> Fraction:
        average = self._known.get(volley)
        if average is None:
            average = 1 - self._survives(volley) if volley.armour else self._of_one_die(volley) * _mean_dice(volley)
            self._known[volley] = average
        return average

    def of_hits(self, hits: Sequence[Hits]) -> Fraction:
        total = Fraction()
        for each in hits:
            total += (each.count - each.rending) * self.of_one_hit(each.volley)
            total += each.rending * self._unsaved(each.volley, Harm.PAST_ARMOUR)
        return total

    def of_wounds(self, owed: Sequence[Wounds]) -> Fraction:
        return sum((wounds.count * self._unsaved(wounds.volley, wounds.harm) for wounds in owed), Fraction())

    def of_one_hit(self, volley: Volley) -> Fraction:
        if volley.armour:
            return self._destroys(volley)
        need = wound_need(volley, self._table.edition)
        if need is None:
            return Fraction()
        save = self.save_against(Wounds(volley, 1))
        sixes_differ = why_sixes_ignore_armour(self._table, self._step, volley)
        return _wounds_unsaved(
            need, save, self.save_against(Wounds(volley, 1, Harm.PAST_ARMOUR)) if sixes_differ else save
        )

    def _of_one_die(self, volley: Volley) -> Fraction:
        if volley.hit is None:
            return self.of_one_hit(volley)
        if not rends_on_hits(self._table.edition, volley):
            return volley.hit.chance * self.of_one_hit(volley)
        sixes = _chance_of_a_six(volley.hit)
        return (volley.hit.chance - sixes) * self.of_one_hit(volley) + sixes * self._unsaved(volley, Harm.PAST_ARMOUR)

    def save_against(self, wounds: Wounds) -> Save | None:
        return best_save(self._table, self._step, self._victim, wounds)

    def _unsaved(self, volley: Volley, harm: Harm) -> Fraction:
        return _fails(self.save_against(Wounds(volley, 1, harm)))

    def _survives(self, volley: Volley) -> Fraction:
        harmless = 1 - self._of_one_die(volley)
        if volley.shots is None:
            return harmless**volley.dice
        one_die = sum(harmless**face for face in range(1, volley.shots.sides + 1)) / Fraction(volley.shots.sides)
        return one_die**volley.shots.dice

    def _destroys(self, volley: Volley) -> Fraction:
        assert self._victim
        edition, total = self._table.edition, Fraction()
        for harm, chance in _chances_to_penetrate(copy_with(volley, name="", piece=0, models=0, dice=0), edition):
            modifier = damage_modifier(volley, harm, self._victim, edition)
            results = [charts.damage(face + modifier, edition, penetrating=harm is Harm.PENETRATING) for face in _FACES]
            total += chance * self._unsaved(volley, harm) * Fraction(sum(result[0].destroys for result in results), 6)
        return total


def _fails(save: Save | None) -> Fraction:
    return 1 - save.need.chance if save else Fraction(1)


@lru_cache(maxsize=256)
def _wounds_unsaved(need: Stage, save: Save | None, save_against_sixes: Save | None) -> Fraction:
    sixes = _chance_of_a_six(need)
    return (need.chance - sixes) * _fails(save) + sixes * _fails(save_against_sixes)


def _mean_dice(volley: Volley) -> Fraction | int:
    shots = volley.shots
    return Fraction(shots.dice * (shots.sides + 1), 2) + shots.plus if shots else volley.dice


def _chance_of_a_six(need: Stage) -> Fraction:
    return Stage(6, need.rerolls).chance


@lru_cache(maxsize=256)
def _chances_to_penetrate(volley: Volley, edition: int) -> list[tuple[Harm, Fraction]]:
    chances = {Harm.GLANCING: Fraction(), Harm.PENETRATING: Fraction()}
    for total, chance in _penetration_totals(volley, edition):
        if harm := harm_of(volley, total, edition):
            chances[harm] += chance
    return list(chances.items())


def _penetration_totals(volley: Volley, edition: int) -> Iterator[tuple[int, Fraction]]:
    dice, sides = penetration_dice(volley), rending_die(edition)
    for rolled in itertools.product(_FACES, repeat=dice):
        faces = counted_faces(volley, rolled)
        extra_dice = faces.count(6) if WeaponRule.RENDING in volley.rules else 0
        for extra in itertools.product(range(1, sides + 1), repeat=extra_dice):
            yield (volley.strength or 0) + sum(faces) + sum(extra), Fraction(1, 6**dice * sides**extra_dice)
