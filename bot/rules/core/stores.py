"""The points that a side or a piece holds, and spends."""

from enum import StrEnum

from bot.rules.core.game import Entry, TableEvent
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import Table, with_side
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class Store(StrEnum):
    """Each is a field of `Table`, for a side, or of `Piece`."""

    FAITH_POINTS = "faith_points"
    VICTORY_POINTS = "victory_points"
    FAITH = "faith"
    AFFINITY = "affinity"
    DESTINY = "destiny"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


SIDE_STORES = (Store.FAITH_POINTS, Store.VICTORY_POINTS)
PIECE_STORES = (Store.FAITH, Store.AFFINITY, Store.DESTINY)


class Changed(TableEvent, tag="changed"):
    """Every point gained or spent."""

    store: Store
    side: int
    piece: Ref | None
    before: int
    after: int

    def apply(self, table: Table) -> Table:
        if self.piece:
            return table.with_piece(self.piece.id, **{self.store.value: self.after})
        if self.store is Store.FAITH_POINTS:
            return copy_with(table, faith_points=with_side(table.faith_points, self.side, self.after))
        return copy_with(table, victory_points=with_side(table.victory_points, self.side, self.after))

    def tell(self, write: Writer, entry: Entry) -> Lines:
        owner = self.piece.name if self.piece else write.side(self.side)
        yield f"{write.plain(owner)}: {self.store.label} {self.before} → {write.bold(self.after)}."


def change_for_piece(ruling: Ruling, store: Store, piece: Piece, by: int) -> None:
    if by:
        before = getattr(ruling.table.pieces[piece.id], store)
        ruling.record(Changed(store, piece.side, piece.ref, before, before + by))


def change_for_side(ruling: Ruling, store: Store, side: int, by: int) -> None:
    if by:
        before = getattr(ruling.table, store)[side]
        ruling.record(Changed(store, side, None, before, before + by))
