"""What a round of an assault comes to once the slain do not strike: C10. It shows what striking first is worth."""

import math
from dataclasses import replace
from fractions import Fraction

from bot.rules.combat.state import Volley
from bot.rules.combat.volleys import Matchup, blows
from bot.rules.core.losses import Casualties, casualty_order
from bot.rules.core.table import Table


class Fighter:
    """One unit in an assault."""

    def __init__(self, matchup: Matchup, charging: bool) -> None:
        self.matchup, self.charging = matchup, charging
        self._volleys_after: dict[int, list[Volley]] = {}  # by the wounds that it has suffered

    def on(self, table: Table) -> "Fighter":
        """On a table where some pieces have other effects. Only the unit's own can change its volleys."""
        fighter = Fighter(self.matchup.on(table), self.charging)
        if list(fighter.matchup.attackers) == list(self.matchup.attackers):
            fighter._volleys_after = self._volleys_after
        return fighter

    @property
    def volleys(self) -> list[Volley]:
        return self._volleys(wounds=0)

    def _volleys(self, wounds: int) -> list[Volley]:
        if wounds not in self._volleys_after:
            survivors = self._survivors(wounds) if wounds else self.matchup
            self._volleys_after[wounds] = blows(survivors, charging=self.charging)
        return self._volleys_after[wounds]

    def initiatives(self) -> set[int]:
        return {volley.initiative for volley in self.volleys}

    def causes(self, initiative: int, suffered: Fraction) -> Fraction:
        """Its average at that Initiative. To have suffered 1¼ wounds is taken as 1, or 2 a quarter of the time."""
        whole = math.floor(suffered)
        part = suffered - whole
        if not part:
            return self._after(whole, initiative)
        return (1 - part) * self._after(whole, initiative) + part * self._after(whole + 1, initiative)

    def _after(self, wounds: int, initiative: int) -> Fraction:
        striking = [volley for volley in self._volleys(wounds) if volley.initiative == initiative]
        return self.matchup.averages.of_volleys(striking)

    def _survivors(self, wounds: int) -> Matchup:
        casualties = Casualties(casualty_order(self.matchup.attackers))
        for _ in range(min(wounds, sum(piece.total_wounds for piece in self.matchup.attackers))):
            casualties.wound()
        return replace(self.matchup, attackers=casualties.standing)


def forecast(own: Fighter, enemy: Fighter) -> tuple[Fraction, Fraction] | None:
    """About how many unsaved wounds are caused, and suffered. None where a vehicle, which takes none, is in the fight.

    It is an estimate: each unit strikes with the models that its average losses leave.
    """
    if own.matchup.armour or enemy.matchup.armour:
        return None
    caused = suffered = Fraction()
    own_steps, enemys_steps = own.initiatives(), enemy.initiatives()
    for initiative in sorted(own_steps | enemys_steps, reverse=True):
        ours = own.causes(initiative, suffered) if initiative in own_steps else 0
        theirs = enemy.causes(initiative, caused) if initiative in enemys_steps else 0
        caused += ours
        suffered += theirs
    return caused, suffered
