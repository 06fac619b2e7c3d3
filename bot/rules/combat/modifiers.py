"""Reading what other rule sets have done to a piece: C15 to C18."""

from bot.phrasing import listed
from bot.rules.core.pieces import Effect, Piece
from bot.rules.core.table import Table


def effects_on(table: Table, piece: Piece, step: int) -> list[Effect]:
    return table.unit_of(piece).effects_on(piece, step) if piece.effects else []


def sources(effects: list[Effect], *modifiers: str) -> str:
    """The names of the effects that give any of those fields of `Modifiers`. Empty if none does."""
    if not effects:
        return ""
    return listed([effect.name for effect in effects if any(getattr(effect.modifiers, name) for name in modifiers)])
