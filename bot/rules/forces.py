"""Putting pieces on the table, attaching them, and correcting them."""

import dataclasses
import itertools
import re

from bot.names import find, name_key
from bot.refusal import Refusal
from bot.rules import events as ev
from bot.rules.actions import Adjust, Edit, Join, Leave, Muster, Remove, Return
from bot.rules.core.profiles import MAX_MODELS, MAX_PIECES, Army, Kind, Recruit
from bot.rules.events import Store
from bot.rules.five_acts import Act
from bot.rules.ruling import Ruling
from bot.rules.state import Piece, Status, Table, Unit

MAX_MUSTERED = 2000  # in a whole game, counting what was taken back
MAX_STORE = 9999
THEIRS_TO_MUSTER = "Somebody else holds that side, so its army is theirs to muster."
STORE_NAMES = {store: store.replace("_", " ").title() for store in Store}


def muster(ruling: Ruling, action: Muster) -> None:
    ruling.acts_for(action.side, THEIRS_TO_MUSTER)
    army, present = action.army, ruling.table.army(action.side)
    if len(present) + len(army) > MAX_PIECES:
        raise Refusal(f"A side has at most {MAX_PIECES} pieces, and this would make {len(present) + len(army)}.")
    if ruling.game.last_piece + len(army) > MAX_MUSTERED:
        raise Refusal(f"A game musters at most {MAX_MUSTERED:,} pieces in all. Start a new game.")
    refs = [ev.Ref(*named) for named in enumerate(_free_names(ruling.table, army), ruling.game.last_piece + 1)]

    def unit_for(joins: int | str | None) -> ev.Ref | None:
        if isinstance(joins, str):
            host = find(joins, ((piece.name, piece) for piece in present), "unit of yours")
            return ruling.table.unit_of(ruling.free_piece(host.id)).head.ref
        return None if joins is None else refs[joins]

    enlisted = tuple(
        ev.Enlisted(ref.id, dataclasses.replace(recruit.profile, name=ref.name), unit_for(recruit.joins))
        for ref, recruit in zip(refs, army, strict=True)
    )
    ruling.record(ev.Mustered(action.side, enlisted))
    ruling.change_pool(action.side, sum(recruit.profile.faith_points for recruit in army))


def _free_names(table: Table, army: Army) -> list[str]:
    """Repeats are numbered from 2 across both armies, and a Veteran or Priest follows her unit's name."""
    taken = {name_key(piece.name) for piece in table.pieces.values()}
    names: list[str] = []
    for recruit in army:
        name = recruit.profile.name
        if isinstance(recruit.joins, int) and recruit.joins < len(names):
            name = _renamed_with(name, army[recruit.joins].profile.name, names[recruit.joins])
        if name_key(name) in taken:
            unnumbered = re.sub(r" \d+$", "", name)
            stem = unnumbered if name_key(unnumbered) in taken else name
            name = next(new for n in itertools.count(2) if name_key(new := f"{stem} {n}") not in taken)
        taken.add(name_key(name))
        names.append(name)
    return names


def _renamed_with(name: str, old_unit: str, new_unit: str) -> str:
    return new_unit + name[len(old_unit) :] if name in (f"{old_unit} Veteran", f"{old_unit} Priest") else name


def full_strength(table: Table, side: int) -> Army:
    """A side's army as a list again, for saving."""
    pieces = table.army(side)
    places = {piece.id: place for place, piece in enumerate(pieces)}

    def joins(piece: Piece) -> int | None:
        # A fallen piece may still point at a character who has since joined a unit herself.
        while piece.unit is not None and table.pieces[piece.unit].unit is not None:
            piece = table.pieces[piece.unit]
        return None if piece.unit is None else places[piece.unit]

    return tuple(Recruit(piece.profile, joins(piece)) for piece in pieces)


def join(ruling: Ruling, action: Join) -> None:
    character = _free_to_move(ruling, action.character)
    host = ruling.table.unit_of(ruling.free_piece(action.unit)).head
    if host.side != character.side:
        raise Refusal(f"{character.name} can join only a unit of the same side.")
    if host.id in (character.id, character.unit):
        raise Refusal(f"{character.name} is in that unit already.")
    step = ruling.table.step
    followers = ruling.table.unit_of(character).joined if character.unit is None else ()
    for piece in (character, *followers):
        dims = host.is_squad and host.has(Act.LIGHT, step) and piece.dims_the_light(step)
        ruling.record(ev.Joined(piece.ref, host.ref, dims))


def leave(ruling: Ruling, action: Leave) -> None:
    character = _free_to_move(ruling, action.character)
    unit = ruling.table.unit_of(character)
    if not unit.joined:
        raise Refusal(f"{character.name} is not with any unit.")
    if character.unit is None:
        break_up(ruling, unit, unit.joined)
    else:
        ruling.record(ev.Left(character.ref, unit.head.ref))


def break_up(ruling: Ruling, unit: Unit, remaining: tuple[Piece, ...]) -> None:
    """The head of the unit has gone, so those who remain stay together under the first of them."""
    ordered = sorted(remaining, key=lambda piece: piece.profile.kind is Kind.PRIEST)
    for piece in ordered:
        ruling.record(
            ev.Joined(piece.ref, ordered[0].ref) if piece != ordered[0] else ev.Left(piece.ref, unit.head.ref)
        )


def _free_to_move(ruling: Ruling, piece_id: int) -> Piece:
    piece = ruling.free_piece(piece_id)
    if not piece.may_join:
        raise Refusal(f"Only Independent Characters and Priests join and leave units, and {piece.name} is neither.")
    return piece


def edit(ruling: Ruling, action: Edit) -> None:
    piece = ruling.free_piece(action.piece, on_table=False)
    old, new = piece.profile, action.profile
    if new == old:
        raise Refusal(f"That changes nothing about {piece.name}. Give a new name, or traits such as ld 9.")
    _check_pool(ruling, piece, old.faith_points - new.faith_points)
    _check_name(ruling, piece, new.name)
    ruling.record(ev.Edited(piece.ref, new))
    for follower in _followers(ruling.table, piece):
        if (name := _renamed_with(follower.name, old.name, new.name)) != follower.name:
            _check_name(ruling, follower, name)
            ruling.record(ev.Edited(follower.ref, dataclasses.replace(follower.profile, name=name)))
    ruling.change_pool(piece.side, new.faith_points - old.faith_points)
    for store in (Store.FAITH, Store.AFFINITY, Store.DESTINY):
        ruling.change(store, piece, max(getattr(new, store) - getattr(old, store), -getattr(piece, store)))
    if piece.on_table and new.models != old.models:
        unit = ruling.table.unit_of(piece)
        resize(ruling, unit, unit.size + new.models - old.models)


def _check_name(ruling: Ruling, piece: Piece, name: str) -> None:
    if any(other.id != piece.id and name_key(other.name) == name_key(name) for other in ruling.table.pieces.values()):
        raise Refusal(f"Another piece is called {name}. Choose a different name.")


def _followers(table: Table, piece: Piece) -> list[Piece]:
    """Its Veteran, and the Priests that bear its name, on the table or off it."""
    attached = (p for p in table.pieces.values() if p.unit == piece.id)
    return [p for p in attached if p.profile.kind is Kind.VETERAN or p.name.startswith(f"{piece.name} Priest")]


def _check_pool(ruling: Ruling, piece: Piece, taken_back: int) -> None:
    pool = ruling.table.faith_points[piece.side]
    if taken_back > pool:
        raise Refusal(
            f"That takes back {taken_back} of the Faith Points that {piece.name} gave, and the pool has {pool}: "
            "they are spent. Undo the Acts, or use /adjust first."
        )


def remove(ruling: Ruling, action: Remove) -> None:
    piece = ruling.free_piece(action.piece, on_table=False)
    unit = ruling.table.unit_of(piece)
    if piece == unit.veteran and not unit.head.models:
        piece = unit.head  # a squad does not outlive its last model
    gone = [piece, *_followers(ruling.table, piece)]
    points = sum(p.profile.faith_points + p.returned_points for p in gone)
    _check_pool(ruling, piece, points)
    ruling.record(ev.Removed(tuple(p.ref for p in gone)))
    ruling.change_pool(piece.side, -points)
    if (attack := ruling.table.attacks[piece.side]) and attack.unit.id not in ruling.table.pieces:
        ruling.drop_attack(piece.side)


def bring_back(ruling: Ruling, action: Return) -> None:
    piece = ruling.own_piece(action.piece, on_table=False)
    if piece.on_table:
        raise Refusal(f"{piece.name} is on the table already. /adjust puts back lost models.")
    host = None if piece.unit is None else ruling.table.pieces[piece.unit]
    if host and piece.profile.kind is Kind.VETERAN and not host.on_table:
        raise Refusal(f"A Veteran comes back with her squad. Return {host.name} instead.")
    rejoins = host and host.on_table and host.unit is None and piece.profile.kind is not Kind.CHARACTER
    fled = piece.status is Status.FLED
    company = [p for p in ruling.table.pieces.values() if p.unit == piece.id and p.status is piece.status]
    company = [p for p in company if fled or p.profile.kind is not Kind.CHARACTER]
    with_veteran = any(p.profile.kind is Kind.VETERAN for p in company)
    models = max(piece.models if fled else piece.profile.models, int(not with_veteran))
    ruling.record(ev.Returned(piece.ref, models, ruling.free_piece(host.id).id if host and rejoins else None))
    for companion in company:
        ruling.record(ev.Returned(companion.ref, 1, piece.id))


def resize(ruling: Ruling, unit: Unit, size: int) -> None:
    """Make the unit this size by its rank and file, which is no casualty and no martyrdom."""
    if size == unit.size:
        return
    head = ruling.free_piece(unit.head.id)
    if not head.is_squad:
        raise Refusal(f"{head.name} has no rank and file to correct: the size is {unit.size}. /unit join changes it.")
    if not unit.least_size <= size <= MAX_MODELS:
        raise Refusal(
            f"The size of {head.name}, characters included, can be from {unit.least_size} to {MAX_MODELS}. "
            "Record a slain character, or its last model, with /casualty."
        )
    ruling.record(ev.Resized(head.ref, size - len(unit.joined), unit.size, size))


def adjust(ruling: Ruling, action: Adjust) -> None:
    if not action.by:
        raise Refusal("Adjusting by 0 changes nothing. Give a number such as 1 or -2.")
    ruling.record(ev.Adjusted())
    if action.what is Store.FAITH_POINTS:
        side = action.side if action.piece is None else ruling.table.piece(action.piece).side
        ruling.acts_for(side, "Somebody else holds that side, so its pool is theirs to adjust.")
        _check_store(action.what, ruling.table.faith_points[side], action.by)
        ruling.change_pool(side, action.by)
    elif action.piece is None:
        raise Refusal(f"Name the unit whose {action.what} you are correcting.")
    elif isinstance(action.what, Store):
        piece = ruling.free_piece(action.piece, on_table=False)
        _check_store(action.what, getattr(piece, action.what), action.by)
        ruling.change(action.what, piece, action.by)
    else:
        unit = ruling.table.unit_of(ruling.own_piece(action.piece))
        resize(ruling, unit, unit.size + action.by)


def _check_store(store: Store, now: int, by: int) -> None:
    if not 0 <= now + by <= MAX_STORE:
        raise Refusal(f"That would take {STORE_NAMES[store]} from {now} to {now + by}. Stay within 0 to {MAX_STORE}.")
