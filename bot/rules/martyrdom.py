"""Losses, and what they do to the pool: A5, A15 to A17 and A22."""

from collections.abc import Sequence

from bot.refusal import Refusal
from bot.rules.actions import Casualty, Destroy, Faces, Flee, TakeToll
from bot.rules.core.profiles import Kind
from bot.rules.events import Fled, Martyred, SaintFell, Slain, TollTaken
from bot.rules.forces import break_up
from bot.rules.ruling import Ruling
from bot.rules.state import Piece, Unit


def casualty(ruling: Ruling, action: Casualty) -> None:
    piece = ruling.free_piece(action.piece)
    unit = ruling.table.unit_of(piece)
    if action.models < 1:
        raise Refusal("A casualty is at least 1 model. /adjust puts models back.")
    if not piece.is_squad:
        _slay(ruling, unit, 0, [piece], action.faces)
        return
    rank_and_file = min(action.models, piece.models)
    veteran = [unit.veteran] if unit.veteran and action.models > piece.models else []
    _slay(ruling, unit, rank_and_file, veteran, action.faces)


def take_toll(ruling: Ruling, action: TakeToll) -> None:
    if (action.piece, action.wounds) not in ruling.table.tolls:
        raise Refusal("Those losses are recorded already, or their attack was undone. Losses records any others.")
    casualty(ruling, Casualty(action.piece, action.wounds))
    ruling.record(TollTaken(action.piece, action.wounds))


def destroy(ruling: Ruling, action: Destroy) -> None:
    piece = ruling.free_piece(action.piece)
    unit = ruling.table.unit_of(piece)
    if piece.is_squad:
        _slay(
            ruling, unit, piece.models, [p for p in unit.joined if p.profile.kind is not Kind.CHARACTER], action.faces
        )
    else:
        _slay(ruling, unit, 0, [piece], action.faces)


def flee(ruling: Ruling, action: Flee) -> None:
    piece = ruling.free_piece(action.piece)
    unit = ruling.table.unit_of(piece)
    gone = unit.members if piece.is_squad else _with_emptied_squad(unit, unit.head.models, [piece])
    _check_saint(ruling, gone, action.faces)
    ruling.record(Fled(piece.side, tuple(p.ref for p in gone), any(p.profile.faith_points for p in gone)))
    _aftermath(ruling, unit, gone, action.faces)


def _slay(ruling: Ruling, unit: Unit, rank_and_file: int, characters: list[Piece], faces: Faces) -> None:
    head, count = unit.head, rank_and_file + len(characters)
    models = head.models - rank_and_file
    fallen = _with_emptied_squad(unit, models, characters)
    _check_saint(ruling, fallen, faces)
    stands = head not in fallen
    stays_faithful = stands and head.is_sororitas_squad and any(p.profile.faithful for p in characters)
    size = unit.size - count if stands else 0
    ruling.record(Slain(head.ref, head.side, count, models, size, tuple(p.ref for p in fallen), stays_faithful))
    martyrs = [_martyr(ruling, p) for p in fallen if p.profile.faith_points and not p.profile.celestine]
    ruling.change_pool(head.side, sum(martyrs))
    _aftermath(ruling, unit, fallen, faces)


def _with_emptied_squad(unit: Unit, models: int, characters: list[Piece]) -> list[Piece]:
    """A squad goes with its last model, and its Veteran counts as one."""
    emptied = unit.head.is_squad and not models and (not unit.veteran or unit.veteran in characters)
    return [unit.head, *characters] if emptied else characters


def _martyr(ruling: Ruling, piece: Piece) -> int:
    if piece.has_fallen:
        martyred = Martyred(piece.ref, piece.side, 0, "already")
    elif ruling.table.forsaken[piece.side]:
        martyred = Martyred(piece.ref, piece.side, 0, "forsaken")
    else:
        martyred = Martyred(piece.ref, piece.side, piece.profile.faith_points, None)
    ruling.record(martyred)
    return martyred.points


def _saints(gone: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in gone if piece.profile.celestine and not piece.has_fallen]


def _check_saint(ruling: Ruling, gone: Sequence[Piece], faces: Faces) -> None:
    ruling.check_faces(faces, len(_saints(gone)))


def _aftermath(ruling: Ruling, unit: Unit, gone: Sequence[Piece], faces: Faces) -> None:
    for index, saint in enumerate(_saints(gone)):
        roll, pool = ruling.roll(faces[index : index + 1], 1), ruling.table.faith_points[saint.side]
        ruling.record(SaintFell(saint.ref, saint.side, roll, forsaken=roll.faces[0] > pool))
        ruling.change_pool(saint.side, -min(roll.faces[0], pool))
    if unit.head in gone:
        break_up(ruling, unit, tuple(piece for piece in unit.joined if piece not in gone))
