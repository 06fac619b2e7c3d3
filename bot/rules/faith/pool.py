"""A1: the pool holds what the army's pieces contribute, so it follows them as they come, change and go."""

from bot.rules.core.corrections import Edited, Removed
from bot.rules.core.losses import Fled, Slain
from bot.rules.core.muster import Mustered
from bot.rules.core.pieces import Piece
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import Answers, Ruling
from bot.rules.core.stores import Store, change_for_side
from bot.rules.faith.martyrdom import mourn_celestine, return_points
from bot.rules.faith.state import FaithState


def _after_muster(ruling: Ruling, muster: Mustered) -> None:
    contributed = sum(piece.profile.faith_points for piece in muster.pieces)
    change_for_side(ruling, Store.FAITH_POINTS, muster.side, contributed)


def _after_edit(ruling: Ruling, edit: Edited) -> None:
    piece = ruling.game.table.pieces[edit.piece.id]
    _change_contribution(ruling, piece, edit.profile.faith_points - piece.profile.faith_points)


def _after_removal(ruling: Ruling, removal: Removed) -> None:
    before = ruling.game.table
    gone, returned = [before.pieces[piece.id] for piece in removal.pieces], before.state(FaithState).returned
    _change_contribution(ruling, gone[0], -sum(p.profile.faith_points + returned.get(p.id, 0) for p in gone))


def _after_deaths(ruling: Ruling, slain: Slain) -> None:
    return_points(ruling, slain)
    mourn_celestine(ruling, slain.fallen)


def _after_flight(ruling: Ruling, fled: Fled) -> None:
    mourn_celestine(ruling, fled.pieces)


def _change_contribution(ruling: Ruling, piece: Piece, by: int) -> None:
    pool = ruling.table.faith_points[piece.side]
    if pool + by < 0:
        raise RuleRefusal(
            f"That takes back {-by} of the Faith Points that {piece.name} gave, and the pool has {pool}: "
            "they are spent. Undo the Acts, or correct the pool first.",
            Remedy.ADJUST,
        )
    change_for_side(ruling, Store.FAITH_POINTS, piece.side, by)


FOLLOW_THE_ARMY: Answers = {
    Mustered: _after_muster,
    Edited: _after_edit,
    Removed: _after_removal,
    Slain: _after_deaths,
    Fled: _after_flight,
}
