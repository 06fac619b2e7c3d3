"""Moving the game on: A2."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar

from bot.phrasing import listed
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import Remedy, RuleRefusal, StillWaiting
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.turns import phase_at, steps_after
from bot.rules.core.writer import Lines, Writer
from bot.values import Value, copy_with


class FirstTurnGiven(TableEvent, tag="first_turn_given"):
    side: int

    def apply(self, table: Table) -> Table:
        return copy_with(table, first=self.side)

    def heading(self, entry: Entry) -> Heading:
        return Heading("⏩ First turn")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"The first turn goes to {write.bold(write.side(self.side))}."


class Lapsed(Value):
    """An effect that has run out."""

    unit: str
    act: str  # its key
    name: str


class PhaseBegan(TableEvent, tag="phase_began"):
    step: int
    side: int
    lapsed: tuple[Lapsed, ...]

    begins_play = True

    def apply(self, table: Table) -> Table:
        return copy_with(table, step=self.step, exchanges={exchange.id: exchange for exchange in table.waiting})

    def heading(self, entry: Entry) -> Heading:
        return Heading(f"⏩ Turn {entry.turn}: {entry.phase.title()}", rank=0)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(entry.phase.title())} begins for {write.bold(write.side(self.side))}, turn {entry.turn}."
        for name in dict.fromkeys(lapsed.name for lapsed in self.lapsed):
            units = [write.plain(lapsed.unit) for lapsed in self.lapsed if lapsed.name == name]
            yield f"{name} ends for {listed(units)}."


class GiveFirstTurn(ButtonAction):
    side: int

    verb = "first"
    stale = "the first turn has changed hands since"

    def relies_on(self, game: Game) -> Hashable:
        return game.table.first

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        if ruling.table.begun:
            raise RuleRefusal("Play has begun, so the first turn is settled.", Remedy.CHANGE_PHASE)
        if ruling.table.first == self.side:
            raise RuleRefusal("That side has the first turn already.")
        ruling.record(FirstTurnGiven(self.side))


class ChangePhase(ButtonAction):
    to: Phase | None = None
    side: int | None = None

    verb = "phase"
    stale = "the phase has already moved on"

    def relies_on(self, game: Game) -> Hashable:
        return game.table.step, game.table.first

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        table = ruling.table

        def asked_for(step: int) -> bool:
            return self.to in (None, phase_at(step)) and self.side in (None, table.active_at(step))

        if self != ChangePhase() and asked_for(table.step):
            raise RuleRefusal(f"It is that {table.phase.title()} phase already, so nothing changed.")
        move_on(ruling, next(filter(asked_for, steps_after(table.step))))


class PhasedAction(ButtonAction):
    """A piece's action that belongs in certain phases. Its `move_to` field moves the game on to one of them first."""

    piece: int

    doing: ClassVar[str]  # as in "Move to Shooting and cast"

    def at_step(self, step: int) -> "PhasedAction":
        changes: dict[str, Any] = {"move_to": step}
        return copy_with(self, **changes)


def move_on(ruling: Ruling, step: int | None, *, during: int | None = None) -> None:
    """`during` is an exchange that the phase is only catching up with."""
    if step is None:
        return
    table = ruling.table
    if exchange := table.locked_by:
        raise RuleRefusal(f"The phase waits for {exchange.name}. Settle that first.", Remedy.ANSWER)
    if step not in steps_after(table.step):
        raise RuleRefusal("The game has moved past that phase. Use the newest message.")
    left_behind = [exchange.name for exchange in table.waiting if exchange.id != during]
    if left_behind and not ruling.request.keep_waiting:
        raise StillWaiting(f"Still unfinished: {listed(left_behind)}.")
    ruling.record(PhaseBegan(step, table.active_at(step), _lapsing(table, step)))


def _lapsing(table: Table, step: int) -> tuple[Lapsed, ...]:
    lapsed = []
    for piece in table.pieces.values():
        for effect in piece.effects:
            if table.step < effect.steps.stop <= step and piece.on_table:
                shared = piece.unit is not None and table.pieces[piece.unit].has(effect.key, table.step)
                if not shared:
                    lapsed.append(Lapsed(piece.name, effect.key, effect.name))
    return tuple(lapsed)


def steps_that_fit(table: Table, objections: Callable[[Table], Sequence[str]]) -> list[int]:
    """Each coming phase in which no rule would object."""
    if table.locked_by:
        return []
    return [step for step in steps_after(table.step) if not objections(copy_with(table, step=step))]
