"""Moving the game on."""

from collections.abc import Callable, Sequence

from bot.refusal import Refusal
from bot.rules.actions import ChangePhase, GiveFirstTurn
from bot.rules.events import FirstTurnGiven, Lapsed, PhaseBegan
from bot.rules.ruling import Ruling
from bot.rules.state import SIDES, Table
from bot.rules.turns import phase_at, steps_after


def give_first_turn(ruling: Ruling, action: GiveFirstTurn) -> None:
    ruling.own_side()
    if ruling.table.begun:
        raise Refusal("Play has begun, so the first turn is settled. /phase moves on to either side's turn.")
    if ruling.table.first == action.side:
        raise Refusal("That side has the first turn already.")
    ruling.record(FirstTurnGiven(action.side))


def change_phase(ruling: Ruling, action: ChangePhase) -> None:
    ruling.own_side()
    table = ruling.table

    def asked_for(step: int) -> bool:
        return action.to in (None, phase_at(step)) and action.side in (None, table.active_at(step))

    if action != ChangePhase() and asked_for(table.step):
        raise Refusal(f"It is that {table.phase.title()} phase already, so nothing changed.")
    move_on(ruling, next(filter(asked_for, steps_after(table.step))))


def move_on(ruling: Ruling, step: int | None, *, mid_attack: bool = False) -> None:
    """`mid_attack`: the phase is only catching up with an attack, which therefore goes on."""
    if step is None:
        return
    table = ruling.table
    if table.contest:
        raise Refusal(f"The phase waits for the opposed roll over {table.contest.power}. Settle that first.")
    if step not in steps_after(table.step):
        raise Refusal("The game has moved past that phase. Use the newest message.")
    ruling.record(PhaseBegan(step, table.active_at(step), _lapsing(table, step)))
    for side in () if mid_attack else SIDES:
        ruling.drop_attack(side)


def _lapsing(table: Table, step: int) -> tuple[Lapsed, ...]:
    lapsed = []
    for piece in table.pieces.values():
        for act, until in piece.effects:
            shared = piece.unit is not None and table.pieces[piece.unit].has(act, table.step)
            if table.step < until <= step and piece.on_table and not shared:
                lapsed.append(Lapsed(piece.name, act))
    return tuple(lapsed)


def steps_that_fit(table: Table, objections: Callable[[Table], Sequence[str]]) -> list[int]:
    """Each coming phase in which no rule would object."""
    return [] if table.contest else [s for s in steps_after(table.step) if not objections(table._replace(step=s))]
