"""Corrections: editing a piece, removing one, and adjusting a number."""

from typing import Literal

from bot.names import name_key
from bot.rules.core.descriptions import figures, traits
from bot.rules.core.game import Entry, Event, Heading, TableEvent
from bot.rules.core.losses import Wounded
from bot.rules.core.muster import Mustered, enlisted, renamed_with_unit
from bot.rules.core.pieces import Piece, Ref, Unit
from bot.rules.core.profiles import MAX_MODELS, Kind, Profile, Recruit
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import Action, Ruling
from bot.rules.core.stores import PIECE_STORES, SIDE_STORES, Store, change_for_piece, change_for_side
from bot.rules.core.table import Table
from bot.rules.core.writer import Detail, Lines, Writer
from bot.values import copy_with

MAX_STORE = 9999

_CORRECTION = Heading("✏️ Correction")


class Edited(TableEvent, tag="edited"):
    piece: Ref
    profile: Profile

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.piece.id, profile=self.profile)

    def heading(self, entry: Entry) -> Heading:
        return _CORRECTION

    def tell(self, write: Writer, entry: Entry) -> Lines:
        name = self.profile.name
        renamed = "" if name == self.piece.name else f", now {write.bold(name)}"
        yield f"Corrected: {write.bold(self.piece.name)}{renamed}."
        if self is entry.events[0] and (about := figures(self.profile) + traits(self.profile)):
            yield Detail(write.plain(", ".join(about)))


class Removed(TableEvent, tag="removed"):
    pieces: tuple[Ref, ...]

    def apply(self, table: Table) -> Table:
        gone = {piece.id for piece in self.pieces}
        kept = [piece for piece in table.pieces.values() if piece.id not in gone]
        pieces = {piece.id: copy_with(piece, unit=None) if piece.unit in gone else piece for piece in kept}
        return table.with_new_line_up(pieces)

    def heading(self, entry: Entry) -> Heading:
        return _CORRECTION

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"Taken out of the game: {', '.join(write.bold(piece.name) for piece in self.pieces)}."


class Resized(TableEvent, tag="resized"):
    squad: Ref
    models: int
    size_before: int
    size: int

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.squad.id, models=self.models)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        if self.size == self.size_before:  # one of the rank and file has become its Veteran
            yield f"{write.plain(self.squad.name)}: still size {write.bold(self.size)}."
        else:
            yield f"{write.plain(self.squad.name)}: size {self.size_before} → {write.bold(self.size)}."


class Adjusted(Event, tag="adjusted"):
    def heading(self, entry: Entry) -> Heading:
        return _CORRECTION

    def tell(self, write: Writer, entry: Entry) -> Lines:
        reason = f": “{write.plain(entry.text)}”" if entry.text else "."
        yield f"{write.bold(write.player(entry.author))} makes a correction{reason}"


class Edit(Action):
    piece: int
    profile: Profile
    veteran: Profile | None = None  # the squad's Veteran, new or changed

    def decide(self, ruling: Ruling) -> None:
        piece = ruling.free_piece(self.piece, on_table=False)
        old, new, veteran = piece.profile, self.profile, veteran_of(ruling.table, piece)
        if new == old and self.veteran in (None, veteran and veteran.profile):
            raise RuleRefusal(f"That changes nothing about {piece.name}. Give a new name, or traits such as ld 9.")
        if new.kind is Kind.SQUAD and piece.unit is not None:
            raise RuleRefusal(f"Only a character can be in another's unit. {piece.name} has to leave it first.")
        size_before = ruling.table.unit_of(piece).size
        _check_name(ruling, piece, new.name)
        if new != old:
            ruling.record(Edited(piece.ref, new))
        for follower in _followers(ruling.table, piece):
            profile = self.veteran if self.veteran and follower == veteran else follower.profile
            profile = copy_with(profile, name=renamed_with_unit(follower.name, old.name, new.name))
            if profile != follower.profile:
                _check_name(ruling, follower, profile.name)
                ruling.record(Edited(follower.ref, profile))
        if self.veteran and not veteran:
            _promote(ruling, ruling.free_piece(piece.id), self.veteran)
        for store in PIECE_STORES:
            difference, held = getattr(new, store) - getattr(old, store), getattr(piece, store)
            change_for_piece(ruling, store, piece, max(difference, -held))
        if piece.on_table and new.models != old.models:
            unit = ruling.table.unit_of(piece)
            resize(ruling, unit, unit.size + new.models - old.models, size_before)


def veteran_of(table: Table, squad: Piece) -> Piece | None:
    """On the table or off it."""
    return next((piece for piece in _followers(table, squad) if piece.profile.kind is Kind.VETERAN), None)


def _promote(ruling: Ruling, squad: Piece, veteran: Profile) -> None:
    named = copy_with(veteran, name=f"{squad.name} Veteran")
    ruling.record(Mustered(squad.side, enlisted(ruling, squad.side, (Recruit(named, squad.name),))))


def _check_name(ruling: Ruling, piece: Piece, name: str) -> None:
    others = (other for other in ruling.table.pieces.values() if other.id != piece.id)
    if any(name_key(other.name) == name_key(name) for other in others):
        raise RuleRefusal(f"Another piece is called {name}. Choose a different name.")


def _followers(table: Table, piece: Piece) -> list[Piece]:
    """Its Veteran, and the Priests that bear its name, on the table or off it."""
    attached = (p for p in table.pieces.values() if p.unit == piece.id)
    return [p for p in attached if p.profile.kind is Kind.VETERAN or p.name.startswith(f"{piece.name} Priest")]


class Remove(Action):
    piece: int

    def decide(self, ruling: Ruling) -> None:
        piece = ruling.free_piece(self.piece, on_table=False)
        unit = ruling.table.unit_of(piece)
        if piece == unit.veteran and not unit.head.models:
            piece = unit.head  # a squad does not outlive its last model
        for exchange in ruling.table.waiting:
            if exchange.holds(ruling.table, piece):
                raise RuleRefusal(f"{piece.name} is in {exchange.name}. Finish or drop that first.", Remedy.ANSWER)
        ruling.record(Removed(tuple(gone.ref for gone in (piece, *_followers(ruling.table, piece)))))


def resize(ruling: Ruling, unit: Unit, size: int, size_before: int | None = None) -> None:
    """Make the unit this size by its rank and file, which is no casualty and no martyrdom."""
    if size == unit.size:
        return
    head = ruling.free_piece(unit.head.id)
    if not head.is_squad:
        raise RuleRefusal(f"{head.name} has no rank and file to correct: the size is {unit.size}.", Remedy.JOIN_UNIT)
    if not unit.least_size <= size <= MAX_MODELS:
        cause = f"The size of {head.name}, characters included, can be from {unit.least_size} to {MAX_MODELS}."
        raise RuleRefusal(cause, Remedy.CASUALTY)
    ruling.record(Resized(head.ref, size - len(unit.joined), size_before or unit.size, size))


class Adjust(Action):
    what: Store | Literal["models", "wounds"]
    by: int
    side: int
    piece: int | None = None

    def decide(self, ruling: Ruling) -> None:
        if not self.by:
            raise RuleRefusal("Adjusting by 0 changes nothing. Give a number such as 1 or -2.")
        ruling.record(Adjusted())
        if isinstance(self.what, Store) and self.what in SIDE_STORES:
            side = self.side if self.piece is None else ruling.table.piece(self.piece).side
            adjust_side(ruling, self.what, side, self.by)
        elif self.piece is None:
            raise RuleRefusal(f"Name the unit whose {self.what} you are correcting.")
        elif isinstance(self.what, Store):
            piece = ruling.free_piece(self.piece, on_table=False)
            _check_store(self.what, getattr(piece, self.what), self.by)
            change_for_piece(ruling, self.what, piece, self.by)
        elif self.what == "wounds":
            _adjust_wounds(ruling, ruling.free_piece(self.piece), self.by)
        else:
            unit = ruling.table.unit_of(ruling.own_piece(self.piece))
            resize(ruling, unit, unit.size + self.by)


def adjust_side(ruling: Ruling, store: Store, side: int, by: int) -> None:
    ruling.acts_for(side, f"Somebody else holds that side, so its {store.label} are theirs to adjust.")
    _check_store(store, getattr(ruling.table, store)[side], by)
    change_for_side(ruling, store, side, by)


def _adjust_wounds(ruling: Ruling, piece: Piece, by: int) -> None:
    left = piece.wounds + by
    if not 1 <= left <= piece.full_wounds:
        cause = f"That would take {piece.name} from {piece.wounds} to {left} of its {piece.full_wounds} Wounds."
        raise RuleRefusal(cause, Remedy.CASUALTY if left < 1 else Remedy.EDIT)
    ruling.record(Wounded(piece.ref, piece.wounds, left, piece.full_wounds))


def _check_store(store: Store, now: int, by: int) -> None:
    if not 0 <= now + by <= MAX_STORE:
        raise RuleRefusal(f"That would take {store.label} from {now} to {now + by}. Stay within 0 to {MAX_STORE}.")
