"""Marks, C14: a state that the board shows on a piece. A mark warns, and never forbids."""

from collections.abc import Hashable
from enum import StrEnum

from bot.names import find, name_key
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.pieces import Mark, Piece, Ref
from bot.rules.core.profiles import MAX_NAME
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.turns import PLAYER_TURN, player_turn_at
from bot.rules.core.writer import Lines, Writer

MAX_MARKS = 10


class State(StrEnum):
    """The marks that the rules know. Any other is the player's own words."""

    FALLING_BACK = "falling back"
    PINNED = "pinned"
    IN_RESERVE = "in reserve"
    SHAKEN = "shaken"
    STUNNED = "stunned"
    IMMOBILISED = "immobilised"
    WEAPON_DESTROYED = "weapon destroyed"


_FOR_ONE_TURN = (State.PINNED, State.SHAKEN, State.STUNNED)
_MARKS = Heading("🏷️ Marks")


class Marked(TableEvent, tag="marked"):
    piece: Ref
    mark: str
    until: int | None

    def apply(self, table: Table) -> Table:
        marks = (*_marks_without(table, self.piece, self.mark), Mark(self.mark, self.until))
        return table.with_piece(self.piece.id, marks=marks)

    def heading(self, entry: Entry) -> Heading:
        return _MARKS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"Marked {write.bold(self.mark)}: {write.plain(self.piece.name)}."


class Unmarked(TableEvent, tag="unmarked"):
    piece: Ref
    mark: str

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.piece.id, marks=_marks_without(table, self.piece, self.mark))

    def heading(self, entry: Entry) -> Heading | None:
        return None if entry.find(PhaseBegan) else _MARKS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"No longer {write.bold(self.mark)}: {write.plain(self.piece.name)}."


def _marks_without(table: Table, piece: Ref, text: str) -> tuple[Mark, ...]:
    return tuple(mark for mark in table.pieces[piece.id].marks if mark.text != text)


def mark(ruling: Ruling, piece: Piece, text: str) -> None:
    until = _after_owners_next_turn(ruling.table, piece) if text in _FOR_ONE_TURN else None
    ruling.record(Marked(piece.ref, str(text), until))


def unmark(ruling: Ruling, piece: Piece, text: str) -> None:
    if ruling.table.pieces[piece.id].is_marked(text):
        ruling.record(Unmarked(piece.ref, str(text)))


def _after_owners_next_turn(table: Table, piece: Piece) -> int:
    turns_ahead = 2 if table.active == piece.side else 1
    return (player_turn_at(table.step) + turns_ahead + 1) * PLAYER_TURN


def end_lapsed_marks(ruling: Ruling, began: PhaseBegan) -> None:
    for piece in ruling.table.pieces.values():
        for text, until in piece.marks:
            if until is not None and until <= began.step:
                unmark(ruling, piece, text)


class SetMark(ButtonAction):
    piece: int
    text: str
    on: bool = True

    verb = "mark"
    stale = "that piece's marks have changed since"

    def relies_on(self, game: Game) -> Hashable:
        piece = game.table.pieces.get(self.piece)
        return piece and piece.is_marked(self.text)

    def decide(self, ruling: Ruling) -> None:
        piece = ruling.own_piece(self.piece)
        if not self.on:
            unmark(ruling, piece, find(self.text, ((m.text, m.text) for m in piece.marks), f"mark on {piece.name}"))
            return
        key = name_key(self.text)
        if not key or len(self.text) > MAX_NAME:
            raise RuleRefusal(f"A mark is a word or a few, up to {MAX_NAME} characters.")
        if any(name_key(existing.text) == key for existing in piece.marks):
            raise RuleRefusal(f"That mark is on {piece.name} already.")
        if len(piece.marks) >= MAX_MARKS:
            raise RuleRefusal(f"There are {MAX_MARKS} marks on {piece.name}, which is the limit. Take one off first.")
        mark(ruling, piece, next((state for state in State if name_key(state) == key), self.text.strip()))
