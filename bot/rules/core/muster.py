"""Putting an army on the table."""

import itertools
import re
from collections.abc import Hashable, Iterable

from bot.names import find, name_key
from bot.phrasing import counted
from bot.rules.core.descriptions import traits, weapons
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import MAX_PIECES, Army, Kind, Profile, Recruit
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Detail, Lines, Writer
from bot.values import Value, copy_with

MAX_MUSTERED = 2000  # in a whole game, counting what was taken back
THEIRS_TO_MUSTER = "Somebody else holds that side, so its army is theirs to muster."


class Enlisted(Value):
    id: int
    profile: Profile
    unit: Ref | None

    def as_piece(self, side: int) -> Piece:
        profile, unit = self.profile, self.unit.id if self.unit else None
        return Piece(self.id, side, profile, profile.models, unit, profile.faith, profile.affinity, profile.destiny)


class Mustered(TableEvent, tag="mustered"):
    side: int
    pieces: tuple[Enlisted, ...]

    def apply(self, table: Table) -> Table:
        return table.with_pieces(piece.as_piece(self.side) for piece in self.pieces)

    def heading(self, entry: Entry) -> Heading:
        return Heading("📯 Muster")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(write.side(self.side))} mustered {counted(len(self.pieces), 'piece')}."
        yield from (Detail(f"• {line}") for line in roster(self.pieces, write))


def roster(pieces: tuple[Enlisted, ...], write: Writer) -> list[str]:
    """A line for each piece, saying how it was read."""
    sizes = {piece.id: piece.profile.models for piece in pieces}
    for piece in pieces:
        if piece.unit and piece.unit.id in sizes:
            sizes[piece.unit.id] += 1

    def line(piece: Enlisted) -> str:
        profile, unit = piece.profile, piece.unit
        is_lone_vehicle = profile.vehicle is not None and sizes[piece.id] == 1
        size = [f"size {sizes[piece.id]}"] if profile.kind is Kind.SQUAD and not is_lone_vehicle else []
        joins = [f"with {unit.name}"] if unit and not profile.name.startswith(unit.name) else []
        about = write.plain(", ".join(size + traits(profile) + joins))
        named = f"{write.bold(profile.name)}: {about}" if about else write.bold(profile.name)
        return f"{named} · {write.plain(', '.join(weapons(profile)))}" if profile.weapons else named

    return [line(piece) for piece in pieces]


class Muster(ButtonAction):
    """No army fits in a button, so a button names one, and carries only this action's fingerprint."""

    army: Army
    side: int

    verb = "muster"
    stale = "that side's army has changed since"

    def relies_on(self, game: Game) -> Hashable:
        return len(game.table.army(self.side))

    def decide(self, ruling: Ruling) -> None:
        ruling.acts_for(self.side, THEIRS_TO_MUSTER)
        ruling.record(Mustered(self.side, enlisted(ruling, self.side, self.army)))


def enlisted(ruling: Ruling, side: int, army: Army) -> tuple[Enlisted, ...]:
    """The army's pieces, with their ids, their names on the table and the units that they join."""
    present = ruling.table.army(side)
    if len(present) + len(army) > MAX_PIECES:
        raise RuleRefusal(f"A side has at most {MAX_PIECES} pieces, and this would make {len(present) + len(army)}.")
    if ruling.game.last_piece + len(army) > MAX_MUSTERED:
        raise RuleRefusal(f"A game musters at most {MAX_MUSTERED:,} pieces in all. Start a new game.")
    names = _free_names(ruling.table, army)
    refs = [Ref(piece_id, name) for piece_id, name in enumerate(names, ruling.game.last_piece + 1)]

    def unit_for(joins: int | str | None) -> Ref | None:
        if isinstance(joins, str):
            host = find(joins, ((piece.name, piece) for piece in present), "unit of yours")
            return ruling.table.unit_of(ruling.free_piece(host.id)).head.ref
        return None if joins is None else refs[joins]

    return tuple(
        Enlisted(ref.id, _named(recruit.profile, ref.name), unit_for(recruit.joins))
        for ref, recruit in zip(refs, army, strict=True)
    )


def _named(profile: Profile, name: str) -> Profile:
    return profile if profile.name == name else copy_with(profile, name=name)


def _free_names(table: Table, army: Army) -> list[str]:
    """Repeats are numbered from 2 across both armies, and a Veteran or Priest follows her unit's name."""
    taken = {name_key(piece.name) for piece in table.pieces.values()}
    names: list[str] = []
    for recruit in army:
        name = recruit.profile.name
        if isinstance(recruit.joins, int) and recruit.joins < len(names):
            name = renamed_with_unit(name, army[recruit.joins].profile.name, names[recruit.joins])
        if name_key(name) in taken:
            name = _numbered(name, taken)
        taken.add(name_key(name))
        names.append(name)
    return names


def _without_number(name: str, taken: set[str]) -> str:
    """The "Canoness" of "Canoness 2", if that name is taken. Otherwise the number is the player's own."""
    unnumbered = re.sub(r" \d+$", "", name)
    return unnumbered if name_key(unnumbered) in taken else name


def _numbered(name: str, taken: set[str]) -> str:
    stem = _without_number(name, taken)  # a second "Canoness 2" is "Canoness 3"
    candidates = (f"{stem} {number}" for number in itertools.count(2))
    return next(candidate for candidate in candidates if name_key(candidate) not in taken)


def renamed_with_unit(name: str, old_unit: str, new_unit: str) -> str:
    if name in (f"{old_unit} Veteran", f"{old_unit} Priest"):
        return new_unit + name.removeprefix(old_unit)
    return name


def full_strength(table: Table, side: int, earlier_names: Iterable[str] = ()) -> Army:
    """A side's army as a list again, for saving. `earlier_names` are those of pieces since renamed or removed."""
    pieces = table.army(side)
    used = {name_key(name) for name in (*earlier_names, *(piece.name for piece in table.pieces.values()))}
    places = {piece.id: place for place, piece in enumerate(pieces)}

    def joins(piece: Piece) -> int | None:
        # A fallen piece may still point at a character who has since joined a unit herself.
        while piece.unit is not None and table.pieces[piece.unit].unit is not None:
            piece = table.pieces[piece.unit]
        return None if piece.unit is None else places[piece.unit]

    def listed_name(piece: Piece) -> str:
        """Without the number that the table gave to a repeated name."""
        name = _without_number(piece.name, used)
        unit = None if piece.unit is None else table.pieces[piece.unit].name
        return renamed_with_unit(name, unit, _without_number(unit, used)) if unit else name

    return tuple(Recruit(_named(piece.profile, listed_name(piece)), joins(piece)) for piece in pieces)
