"""Where the game stands, in the few lines that go under every result."""

from bot.phrasing import listed
from bot.referee import Match
from bot.reports.markdown import bold, fit
from bot.reports.sentences import moment
from bot.rules import affinity
from bot.rules.five_acts import ACTS
from bot.rules.state import Contest, Effect, Table
from bot.rules.turns import turn_at

_MAX_EFFECTS = 500


def status(match: Match) -> str:
    """Plain text, for a footer: the phase, the pools and the active Acts."""
    table, company = match.game.table, match.company
    lines = [moment(table.step, table.active, company)]
    if sides := table.sides_with_pools:
        lines.append(
            "Faith Points: " + " · ".join(f"{company.side(side)} {table.faith_points[side]}" for side in sides)
        )
    if active := _active_acts(table):
        lines.append(fit(active, _MAX_EFFECTS, ".\n"))
    return ".\n".join(lines) + "."  # full stops, since not every client keeps a footer's line breaks


def _active_acts(table: Table) -> list[str]:
    step = table.step
    blessed = [p for p in table.pieces.values() for effect in p.effects if step < effect.until and p.on_table]
    lines = []
    for head in dict.fromkeys([piece.unit or piece.id for piece in blessed]):
        unit = table.unit_of(table.pieces[head])
        for piece in unit.members:
            if effects := unit.own_effects(piece, step):
                lines.append(f"{piece.name} has {listed([ACTS[effect.act].name for effect in effects])}")
    return lines


def lasting(effect: Effect) -> str:
    rule = ACTS[effect.act]
    ends = f"until its Movement in turn {turn_at(effect.until)}" if rule.until_own_movement else "this phase"
    return f"{rule.name}, {ends}"


def awaited(match: Match, contest: Contest) -> str:
    """Markdown: whose answer the opposed roll waits for."""
    table, who = match.game.table, bold(match.company.side(contest.awaited))
    if contest.hero is None:
        return f"⏳ {who}: resist {bold(contest.power)}, or decline?"
    piece = affinity.loser(table, contest)
    return f"⏳ {who}: {contest.destiny_needed} Destiny turns the roll, and {bold(piece.name)} has {piece.destiny}."
