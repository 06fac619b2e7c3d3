"""An attack that is still being set up: a unit, its target, and any changes to the numbers."""

from dataclasses import replace

from bot.chat.transport.context import Context
from bot.match import Match
from bot.refusal import Refusal
from bot.rules.combat.attacks import remembered
from bot.rules.combat.changes import Setting, with_change
from bot.rules.combat.volleys import Matchup
from bot.values import Value


class Draft(Value):
    """The first fields of every tap on an attack's panels."""

    unit: int
    target: int
    changes: str | None = None  # None: the unit's last choices

    def matchup(self, context: Context, match: Match) -> Matchup:
        table = match.game.table
        sides, unit, target = context.sides(match), table.present(self.unit), table.present(self.target)
        if unit.side not in sides:
            raise Refusal(f"That is the other side's piece ({unit.name}), so its player has to do it.")
        if target.side == unit.side:
            raise Refusal(f"{unit.name} and {target.name} are on the same side. Name an enemy.")
        matchup = Matchup.between(table, table.step, unit, target)
        written = self.changes
        if written is None:  # as a button would hold them, which leaves out any for a weapon that is gone
            written = replace(matchup, changes=remembered(table, unit, target)).written_changes
        return matchup.with_changes(written)


def draft_of(matchup: Matchup) -> tuple[int, int, str]:
    """The fields of a `Draft`, or the first of an attack."""
    return matchup.attackers[0].id, matchup.targets[0].id, matchup.written_changes


def changed(matchup: Matchup, row: str, setting: Setting, value: int | None) -> Matchup:
    return replace(matchup, changes=with_change(matchup.changes, row, setting, value))
