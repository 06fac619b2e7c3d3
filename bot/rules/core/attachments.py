"""Characters and Priests joining and leaving units."""

from collections.abc import Hashable, Sequence

from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import Kind
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer

_CHARACTERS = Heading("👥 Characters")


class Joined(TableEvent, tag="joined"):
    character: Ref
    unit: Ref
    dims_the_light: bool = False  # A14: the newcomer cancels an effect of the squad's

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.character.id, unit=self.unit.id)

    def heading(self, entry: Entry) -> Heading:
        return _CHARACTERS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.character.name)} joined {write.bold(self.unit.name)}."
        if self.dims_the_light:
            yield "The squad is not Fearless while it has a character who lacks the Light."


class Left(TableEvent, tag="left"):
    character: Ref
    unit: Ref

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.character.id, unit=None)

    def heading(self, entry: Entry) -> Heading:
        return _CHARACTERS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.character.name)} left {write.bold(self.unit.name)}."


def _whereabouts(game: Game, piece_id: int) -> Hashable:
    piece = game.table.pieces.get(piece_id)
    return piece and (piece.unit, game.table.size_with(piece_id) > 1)


class Join(ButtonAction):
    character: int
    unit: int

    verb = "join"
    stale = "that character has moved since"

    def relies_on(self, game: Game) -> Hashable:
        return _whereabouts(game, self.character)

    def decide(self, ruling: Ruling) -> None:
        character = _free_to_move(ruling, self.character)
        host = ruling.table.unit_of(ruling.free_piece(self.unit)).head
        if host.side != character.side:
            raise RuleRefusal(f"{character.name} can join only a unit of the same side.")
        if host.id in (character.id, character.unit):
            raise RuleRefusal(f"{character.name} is in that unit already.")
        step = ruling.table.step
        squads_effects = host.effects_in(step) if host.is_squad else []
        followers = ruling.table.unit_of(character).joined if character.unit is None else ()
        for piece in (character, *followers):
            cancels = any(piece.cancels(effect, step) for effect in squads_effects)
            ruling.record(Joined(piece.ref, host.ref, cancels))


class Leave(ButtonAction):
    character: int

    verb = "leave"
    stale = Join.stale

    def relies_on(self, game: Game) -> Hashable:
        return _whereabouts(game, self.character)

    def decide(self, ruling: Ruling) -> None:
        character = _free_to_move(ruling, self.character)
        unit = ruling.table.unit_of(character)
        if not unit.joined:
            raise RuleRefusal(f"{character.name} is not with any unit.")
        if character.unit is None:
            regroup(ruling, unit.head, unit.joined)
        else:
            ruling.record(Left(character.ref, unit.head.ref))


def regroup(ruling: Ruling, old_head: Piece, remaining: Sequence[Piece]) -> None:
    """The head of a unit has gone, so those who remain stay together, under a character if there is one."""
    if not remaining:
        return
    new_head, *followers = sorted(remaining, key=lambda piece: piece.profile.kind is Kind.PRIEST)
    ruling.record(Left(new_head.ref, old_head.ref))
    for piece in followers:
        ruling.record(Joined(piece.ref, new_head.ref))


def _free_to_move(ruling: Ruling, piece_id: int) -> Piece:
    piece = ruling.free_piece(piece_id)
    if not piece.may_join:
        raise RuleRefusal(f"Only Independent Characters and Priests join and leave units, and {piece.name} is neither.")
    return piece
