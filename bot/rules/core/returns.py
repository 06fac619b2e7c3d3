"""Bringing a slain or fled piece back to the table."""

from collections.abc import Hashable

from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.pieces import Piece, Ref, Status
from bot.rules.core.profiles import Kind
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer


class Returned(TableEvent, tag="returned"):
    piece: Ref
    models: int
    unit: int | None

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.piece.id, status=Status.ACTIVE, models=self.models, unit=self.unit, effects=())

    def heading(self, entry: Entry) -> Heading:
        return Heading("📯 Back on the table")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.piece.name)} returned to the table."


class Return(ButtonAction):
    """A slain squad comes back at full strength, and one that fled comes back as it left."""

    piece: int

    verb = "return"
    stale = "that piece has come or gone since"

    def relies_on(self, game: Game) -> Hashable:
        return game.table.size_with(self.piece)

    def decide(self, ruling: Ruling) -> None:
        piece = ruling.own_piece(self.piece, on_table=False)
        if piece.on_table:
            raise RuleRefusal(f"On the table already: {piece.name}.", Remedy.ADJUST)
        companions = _companions(ruling.table, piece)
        models = piece.models if piece.status is Status.FLED else piece.profile.models
        if not any(companion.profile.kind is Kind.VETERAN for companion in companions):
            models = max(models, 1)
        ruling.record(Returned(piece.ref, models, _unit_to_rejoin(ruling, piece)))
        for companion in companions:
            ruling.record(Returned(companion.ref, 1, piece.id))


def _companions(table: Table, piece: Piece) -> list[Piece]:
    """Those who left the table with it. A slain character is brought back by herself."""
    gone_with_it = [p for p in table.pieces.values() if p.unit == piece.id and p.status is piece.status]
    if piece.status is Status.FLED:
        return gone_with_it
    return [companion for companion in gone_with_it if not companion.is_character]


def _unit_to_rejoin(ruling: Ruling, piece: Piece) -> int | None:
    if piece.unit is None or piece.is_character:
        return None
    host = ruling.table.pieces[piece.unit]
    if host.on_table and host.unit is None:
        return ruling.free_piece(host.id).id
    if piece.profile.kind is Kind.VETERAN:
        raise RuleRefusal(f"A Veteran comes back with her squad. Return {host.name} instead.")
    return None
