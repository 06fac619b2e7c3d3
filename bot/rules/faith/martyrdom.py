"""What a death does to the pool: A15 to A17, A22 and C19."""

from collections.abc import Iterable
from typing import Literal

from bot.dice.cup import Roll
from bot.phrasing import counted
from bot.rules.core.game import Entry, Heading, TableEvent, Thrown
from bot.rules.core.losses import Slain
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.ruling import Ruling
from bot.rules.core.stores import Store, change_for_side
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer, source_of
from bot.rules.faith.state import FaithState
from bot.values import copy_with


def _with_fallen(table: Table, piece: Ref, points: int) -> FaithState:
    state = table.state(FaithState)
    return copy_with(state, returned={**state.returned, piece.id: state.returned.get(piece.id, 0) + points})


class Martyred(TableEvent, tag="martyred"):
    piece: Ref
    side: int
    points: int
    withheld: Literal["already", "forsaken"] | None

    def apply(self, table: Table) -> Table:
        return table.with_state(_with_fallen(table, self.piece, self.points))

    def heading(self, entry: Entry) -> Heading:
        return Heading("🕯️ Martyrdom", rank=2)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        gives = {
            None: f"returned {counted(self.points, 'Faith Point')}",
            "already": "had fallen before, and returned nothing",
            "forsaken": "returned nothing, since Celestine fell",
        }
        yield f"Martyrdom: {write.bold(self.piece.name)} {gives[self.withheld]}."


class SaintFell(TableEvent, tag="saint_fell"):
    piece: Ref
    side: int
    roll: Roll
    forsaken: bool  # the army gains nothing from martyrdom from now on

    def apply(self, table: Table) -> Table:
        state = _with_fallen(table, self.piece, 0)
        if self.forsaken:
            state = copy_with(state, without_martyrdom=state.without_martyrdom | {self.side})
        return table.with_state(state)

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, self.roll, self.piece.name)]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        cost = write.bold(self.roll.faces[0]) + source_of(self.roll)
        yield f"The loss of {write.bold(self.piece.name)} costs D6 Faith Points: {cost}."
        if self.forsaken:
            yield "That is more than the pool held, so martyrdom returns nothing from now on."


def return_points(ruling: Ruling, slain: Slain) -> None:
    fallen = [ruling.table.pieces[piece.id] for piece in slain.fallen]
    martyrs = [piece for piece in fallen if piece.profile.faith_points and not piece.profile.celestine]
    returned = 0
    for piece in martyrs:
        martyred = _martyred(ruling.table, piece)
        ruling.record(martyred)
        returned += martyred.points
    change_for_side(ruling, Store.FAITH_POINTS, slain.side, returned)


def _martyred(table: Table, piece: Piece) -> Martyred:
    state = table.state(FaithState)
    if piece.id in state.returned:
        return Martyred(piece.ref, piece.side, 0, "already")
    if piece.side in state.without_martyrdom:
        return Martyred(piece.ref, piece.side, 0, "forsaken")
    return Martyred(piece.ref, piece.side, piece.profile.faith_points, None)


def mourn_celestine(ruling: Ruling, gone: Iterable[Ref]) -> None:
    """A22: the first time that she leaves the table, slain or fled, the pool loses D6."""
    for piece in [ruling.table.pieces[ref.id] for ref in gone]:
        if piece.profile.celestine and piece.id not in ruling.table.state(FaithState).returned:
            roll, pool = ruling.roll(1), ruling.table.faith_points[piece.side]
            ruling.record(SaintFell(piece.ref, piece.side, roll, forsaken=roll.faces[0] > pool))
            change_for_side(ruling, Store.FAITH_POINTS, piece.side, -min(roll.faces[0], pool))
