"""A1: the pool holds what the army's pieces contribute, so it follows them as they come, change and go."""

from bot.rules.core.corrections import Edited, Removed
from bot.rules.core.game import Event
from bot.rules.core.losses import Fled, Slain
from bot.rules.core.muster import Mustered
from bot.rules.core.pieces import Piece
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import Ruling
from bot.rules.core.stores import Store, change_for_side
from bot.rules.faith.martyrdom import mourn_celestine, return_points
from bot.rules.faith.state import FaithState


def follow_the_army(ruling: Ruling, event: Event) -> None:
    before = ruling.game.table
    match event:
        case Mustered():
            contributed = sum(piece.profile.faith_points for piece in event.pieces)
            change_for_side(ruling, Store.FAITH_POINTS, event.side, contributed)
        case Edited():
            piece = before.pieces[event.piece.id]
            _change_contribution(ruling, piece, event.profile.faith_points - piece.profile.faith_points)
        case Removed():
            gone, returned = [before.pieces[piece.id] for piece in event.pieces], before.state(FaithState).returned
            _change_contribution(ruling, gone[0], -sum(p.profile.faith_points + returned.get(p.id, 0) for p in gone))
        case Slain():
            return_points(ruling, event)
            mourn_celestine(ruling, event.fallen)
        case Fled():
            mourn_celestine(ruling, event.pieces)


def _change_contribution(ruling: Ruling, piece: Piece, by: int) -> None:
    pool = ruling.table.faith_points[piece.side]
    if pool + by < 0:
        raise RuleRefusal(
            f"That takes back {-by} of the Faith Points that {piece.name} gave, and the pool has {pool}: "
            "they are spent. Undo the Acts, or correct the pool first.",
            Remedy.ADJUST,
        )
    change_for_side(ruling, Store.FAITH_POINTS, piece.side, by)
