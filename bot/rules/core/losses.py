"""Wounds and deaths, and leaving the table: C6 and C7."""

from collections.abc import Hashable, Iterable, Sequence

from bot.phrasing import counted
from bot.rules.core.attachments import regroup
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.pieces import Piece, Ref, Status, Unit
from bot.rules.core.profiles import Kind
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import ButtonAction, Faces, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Detail, Lines, Writer, bold_names
from bot.values import copy_with

_HURT_FIRST = (Kind.SQUAD, Kind.VETERAN, Kind.PRIEST, Kind.CHARACTER)


class Wounded(TableEvent, tag="wounded"):
    """A model loses Wounds and lives, or regains them."""

    piece: Ref
    before: int
    after: int
    full: int

    begins_play = True

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.piece.id, wounds_lost=self.full - self.after)

    def heading(self, entry: Entry) -> Heading:
        return Heading("🩸 Wounded")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.piece.name)}: Wounds {self.before} → {write.bold(self.after)} of {self.full}."


class Slain(TableEvent, tag="slain"):
    unit: Ref
    side: int
    count: int
    models: int  # the rank and file that remain
    size: int
    fallen: tuple[Ref, ...]  # the pieces that are gone, the squad itself among them if it is
    stays_faithful: bool  # A5
    vehicle: bool = False

    begins_play = True

    def apply(self, table: Table) -> Table:
        head = table.pieces[self.unit.id]
        if self.models < head.models:
            head = copy_with(head, models=self.models, wounds_lost=0)
        if self.stays_faithful:
            head = copy_with(head, faithful_at=table.step)
        table = table.with_pieces([head])
        if not self.fallen:
            return table
        fallen = [table.pieces[piece.id] for piece in self.fallen]
        return table.with_pieces(copy_with(piece, status=Status.SLAIN, wounds_lost=0, marks=()) for piece in fallen)

    def heading(self, entry: Entry) -> Heading:
        return Heading("💀 Losses")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        others = [piece for piece in self.fallen if piece != self.unit]
        name, size = self.unit.name, write.bold(self.size)
        if self.size and self.count == len(others):
            yield f"{bold_names(others, write)} fell, leaving {write.plain(name)} at size {size}."
            others = []
        elif self.size:
            yield f"{write.bold(name)} lost {counted(self.count, 'model')}: size {size}."
        else:
            one_life = self.count == 1 and not others and not self.vehicle
            yield f"{'Slain' if one_life else 'Destroyed'}: {write.bold(name)}."
        if others:
            yield f"Among the fallen: {bold_names(others, write)}."
        if self.stays_faithful:
            yield Detail("The unit is Faithful at least until this phase ends.")


class Fled(TableEvent, tag="fled"):
    side: int
    pieces: tuple[Ref, ...]
    faithful: bool  # whether any of them had points that martyrdom would have returned

    begins_play = True

    def apply(self, table: Table) -> Table:
        return table.with_pieces(
            copy_with(table.pieces[piece.id], status=Status.FLED, marks=()) for piece in self.pieces
        )

    def heading(self, entry: Entry) -> Heading:
        return Heading("🏳️ Fled")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{bold_names(self.pieces, write)} fled the table."
        if self.faithful:
            yield Detail("Fleeing returns no points.")


def casualty_order(pieces: Iterable[Piece], first: int | None = None) -> list[Piece]:
    """C7: whoever is chosen first, then the rank and file, the Veteran, a Priest, and characters."""
    return sorted(pieces, key=lambda piece: (piece.id != first, _HURT_FIRST.index(piece.profile.kind)))


class Casualties:
    """Deals unsaved wounds to pieces in order, and then records what they came to."""

    def __init__(self, order: Sequence[Piece]) -> None:
        self._before = order
        self._now = {piece.id: piece for piece in order}

    @property
    def standing(self) -> list[Piece]:
        """Who can still be hurt, the next one first."""
        return [piece for piece in self._now.values() if piece.models]

    def wound(self, *, instant_death: bool = False) -> int:
        """C6: hurt the next model. Returns how many Wounds that took."""
        piece = self.standing[0]
        if instant_death or piece.wounds == 1:
            self._now[piece.id] = copy_with(piece, models=piece.models - 1, wounds_lost=0)
            return piece.wounds
        self._now[piece.id] = copy_with(piece, wounds_lost=piece.wounds_lost + 1)
        return 1

    def record(self, ruling: Ruling) -> None:
        lost = {piece.id: piece.models - self._now[piece.id].models for piece in self._before}
        units = [ruling.table.unit_of(piece) for piece in self._before if lost[piece.id]]
        for unit in {unit.head.id: unit for unit in units}.values():
            rank_and_file = lost.get(unit.head.id, 0) if unit.head.is_squad else 0
            others = [piece for piece in unit.members if lost.get(piece.id) and not piece.is_squad]
            slay(ruling, unit, rank_and_file, others)
        for piece in self.standing:
            before = ruling.table.pieces[piece.id].wounds
            if piece.wounds != before:
                ruling.record(Wounded(piece.ref, before, piece.wounds, piece.full_wounds))


def slay(ruling: Ruling, unit: Unit, rank_and_file: int, others: Sequence[Piece]) -> None:
    head, count = unit.head, rank_and_file + len(others)
    ruling.check_unlocked(head)
    models = head.models - rank_and_file
    fallen = _with_emptied_squad(unit, models, others)
    stands = head not in fallen
    stays_faithful = stands and head.is_sororitas_squad and any(piece.profile.faithful for piece in others)
    size = unit.size - count if stands else 0
    gone, is_vehicle = tuple(piece.ref for piece in fallen), head.profile.vehicle is not None
    ruling.record(Slain(head.ref, head.side, count, models, size, gone, stays_faithful, is_vehicle))
    _regroup_without(ruling, unit, fallen)


def _with_emptied_squad(unit: Unit, models: int, gone: Sequence[Piece]) -> list[Piece]:
    """A squad goes with its last model, and its Veteran counts as one."""
    veteran_stays = unit.veteran and unit.veteran not in gone
    emptied = unit.head.is_squad and not models and not veteran_stays
    return [unit.head, *gone] if emptied else list(gone)


def _regroup_without(ruling: Ruling, unit: Unit, gone: Sequence[Piece]) -> None:
    if unit.head in gone:
        regroup(ruling, unit.head, [piece for piece in unit.joined if piece not in gone])


class Loss(ButtonAction):
    """A loss that its own player records, and that no attack caused."""

    piece: int

    stale = "that unit's losses have changed since"

    def relies_on(self, game: Game) -> Hashable:
        piece = game.table.pieces.get(self.piece)
        return game.table.size_with(self.piece), piece and piece.wounds_lost

    def prepare(self, ruling: Ruling, faces: Faces) -> tuple[Piece, Unit]:
        piece = ruling.free_piece(self.piece)
        ruling.use_table_dice(faces)
        ruling.object_if_waiting(piece)
        return piece, ruling.table.unit_of(piece)


class Casualty(Loss):
    models: int = 1
    faces: Faces = ()

    verb = "slay"

    def decide(self, ruling: Ruling) -> None:
        piece, unit = self.prepare(ruling, self.faces)
        if self.models < 1:
            raise RuleRefusal("A casualty is at least 1 model.", Remedy.ADJUST)
        if piece.is_squad:
            veteran = [unit.veteran] if unit.veteran and self.models > piece.models else []
            slay(ruling, unit, min(self.models, piece.models), veteran)
        else:
            slay(ruling, unit, 0, [piece])


class Wound(Loss):
    """Wounds on the piece that is named, and any that are left over on the rest of its unit."""

    wounds: int = 1
    faces: Faces = ()

    verb = "wound"

    def decide(self, ruling: Ruling) -> None:
        piece, unit = self.prepare(ruling, self.faces)
        casualties = Casualties(casualty_order(unit.members, first=piece.id))
        for _ in range(self.wounds):
            if casualties.standing:
                casualties.wound()
        casualties.record(ruling)


class Destroy(Loss):
    """A squad goes with its Veteran and Priest, and leaves any character behind."""

    faces: Faces = ()

    verb = "destroy"

    def decide(self, ruling: Ruling) -> None:
        piece, unit = self.prepare(ruling, self.faces)
        if piece.is_squad:
            slay(ruling, unit, piece.models, [member for member in unit.joined if not member.is_character])
        else:
            slay(ruling, unit, 0, [piece])


class Flee(Loss):
    faces: Faces = ()

    verb = "flee"

    def decide(self, ruling: Ruling) -> None:
        piece, unit = self.prepare(ruling, self.faces)
        gone = unit.members if piece.is_squad else _with_emptied_squad(unit, unit.head.models, [piece])
        ruling.record(Fled(piece.side, tuple(p.ref for p in gone), any(p.profile.faith_points for p in gone)))
        _regroup_without(ruling, unit, gone)
