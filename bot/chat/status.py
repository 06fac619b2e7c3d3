"""Where the game stands, in the few lines that go with every result."""

from bot.chat.transport.reply import Footer
from bot.match import Match
from bot.phrasing import listed
from bot.reports.markdown import bold
from bot.rules.core.table import SIDES, Exchange, Table
from bot.rules.core.turns import phase_at, player_turn_at, turn_at

_MOST_WAITING_TOLD = 3


def moment(match: Match) -> str:
    table = match.game.table
    return f"Turn {table.turn} · {match.write.side(table.active)} · {table.phase.title()}"


def status(match: Match, *, with_moment: bool = True) -> Footer:
    """The points that can be spent now, in bold. Then the phase, the score and the active Acts."""
    table, write = match.game.table, match.write
    pools = [f"{write.side(side)} {table.faith_points[side]}" for side in table.sides_with_pools]
    in_bold = [f"Faith Points: {' · '.join(pools)}"] if pools else []
    small_print = [moment(match)] if with_moment else []
    if (exchange := table.locked_by) and (stakes := exchange.stakes(table)):
        in_bold, small_print = stakes, small_print + in_bold
    if any(table.victory_points):
        small_print.append(score(match))
    effects = match.remembered("effects", (table.step, table.pieces), lambda: _effects(table))
    return Footer(in_bold, small_print + effects)


def score(match: Match) -> str:
    points = match.game.table.victory_points
    return "Victory Points: " + " · ".join(f"{match.write.side(side)} {points[side]}" for side in SIDES)


def _effects(table: Table) -> list[str]:
    step, lines = table.step, []
    affected = [p for p in table.pieces.values() if p.effects and p.effects_in(step) and p.on_table]
    for head in dict.fromkeys([piece.unit or piece.id for piece in affected]):
        unit = table.unit_of(table.pieces[head])
        for piece, effects in unit.own_effects(step).items():
            if effects:
                lines.append(f"{table.pieces[piece].name}: {listed([effect.name for effect in effects])}")
    return lines


def question(match: Match, exchange: Exchange) -> str:
    """Markdown: whose answer the exchange waits for, and to what."""
    assert exchange.awaited is not None
    return f"⏳ {bold(match.write.side(exchange.awaited))}: {exchange.question(match.game.table, match.write)}"


def questions(match: Match, first: Exchange | None = None) -> list[str]:
    if match.game.result:
        return []
    waiting = sorted(match.game.table.waiting, key=lambda exchange: exchange is not first)
    lines = [question(match, exchange) for exchange in waiting[:_MOST_WAITING_TOLD]]
    if len(waiting) > _MOST_WAITING_TOLD:
        lines.append(f"⏳ And {len(waiting) - _MOST_WAITING_TOLD} more.")
    return lines


def coming(table: Table, side: int, step: int) -> str:
    """A phase ahead, as that side would say it: "Assault", "the enemy's Shooting" or "your Movement of turn 2"."""
    phase = phase_at(step).title()
    if table.active == side and player_turn_at(step) == player_turn_at(table.step):
        return phase
    whose = "your" if table.active_at(step) == side else "the enemy's"
    return f"{whose} {phase}" if turn_at(step) == table.turn else f"{whose} {phase} of turn {turn_at(step)}"
