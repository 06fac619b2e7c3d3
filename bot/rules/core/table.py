"""The table at one moment: everything that an undo takes back. It is immutable, so an earlier one costs nothing."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from bot.rules.core.pieces import Piece, Unit
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.turns import phase_at, player_turn_at, turn_at
from bot.rules.core.writer import Writer
from bot.values import Value, copy_with

SIDES = (0, 1)  # the starter's comes first

T = TypeVar("T")


def with_side(pair: tuple[T, T], side: int, value: T) -> tuple[T, T]:
    return (value, pair[1]) if side == 0 else (pair[0], value)


class Exchange(Value, kw_only=True):
    """Play that takes several entries and goes back and forth between the sides: an attack, or an opposed roll."""

    id: int  # the number of the entry that began it
    entries: tuple[int, ...] = ()  # every entry that is part of it
    since: int = 0  # when the latest of those was made

    locks: ClassVar[bool] = False  # whether the phase waits for it, and its pieces cannot be changed
    one_message: ClassVar[bool] = False  # whether its entries are shown together

    @property
    @abstractmethod
    def name(self) -> str:
        """Such as "the opposed roll over Blast"."""

    @property
    @abstractmethod
    def awaited(self) -> int | None:
        """The side that must answer, or None once it is over."""

    @abstractmethod
    def question(self, table: "Table", write: Writer) -> str:
        """What the awaited side is asked."""

    @abstractmethod
    def holds(self, table: "Table", piece: Piece) -> bool:
        """Whether what becomes of the piece depends on the answer."""

    def stakes(self, table: "Table") -> list[str]:
        """Plain lines with the points that an answer could spend, where those are not the army's."""
        return []

    def is_moot(self, table: "Table") -> bool:
        """Whether the pieces that it is about have left the table, so that no answer is needed."""
        return False

    def waits(self, table: "Table") -> bool:
        return self.awaited is not None and not self.is_moot(table)


class InPlay(Value):
    """Who is with whom, and which sides have a use for which rules. Every reply asks, and the answers seldom change."""

    mustered: tuple[int, ...] = ()
    with_sisters: tuple[int, ...] = ()
    powers: bool = False  # whether either army has any
    on_table: tuple[int, ...] = ()  # this and the rest count only the pieces that are still there
    with_acts: tuple[int, ...] = ()
    with_powers_or_actions: tuple[int, ...] = ()
    joined: Mapping[int, tuple[int, ...]] = {}  # by the head of their unit

    @classmethod
    def among(cls, pieces: Collection[Piece]) -> "InPlay":
        present = [piece for piece in pieces if piece.on_table]
        joined: dict[int, tuple[int, ...]] = {}
        for piece in present:
            if piece.unit is not None:
                joined[piece.unit] = (*joined.get(piece.unit, ()), piece.id)
        return cls(
            _sides_of(pieces),
            _sides_of(piece for piece in pieces if piece.profile.sororitas or piece.profile.faithful),
            any(piece.profile.powers for piece in pieces),
            _sides_of(present),
            _sides_of(piece for piece in present if piece.has_acts),
            _sides_of(piece for piece in present if piece.profile.powers or piece.profile.actions),
            joined,
        )


def _sides_of(pieces: Iterable[Piece]) -> tuple[int, ...]:
    return tuple(sorted({piece.side for piece in pieces}))


class Table(Value):
    pieces: Mapping[int, Piece] = {}
    in_play: InPlay = InPlay()
    faith_points: tuple[int, int] = (0, 0)
    victory_points: tuple[int, int] = (0, 0)
    step: int = 0
    first: int = 0  # the side that has the first turn
    begun: bool = False
    edition: int = 4
    exchanges: Mapping[int, Exchange] = {}  # those that wait, and those that ended in this phase
    states: Mapping[type, Any] = {}  # what each rule set keeps for itself
    entry: int = 0  # the move that left the table as it is, and its time
    at: int = 0

    @property
    def turn(self) -> int:
        return turn_at(self.step)

    @property
    def phase(self) -> Phase:
        return phase_at(self.step)

    @property
    def active(self) -> int:
        return self.active_at(self.step)

    def active_at(self, step: int) -> int:
        return (self.first + player_turn_at(step)) % 2

    @property
    def sides_with_pools(self) -> list[int]:
        return [side for side in SIDES if side in self.in_play.with_sisters or self.faith_points[side]]

    def piece(self, piece_id: int) -> Piece:
        if piece_id not in self.pieces:
            raise RuleRefusal("That piece is no longer in the game. The board shows who is.")
        return self.pieces[piece_id]

    def present(self, piece_id: int) -> Piece:
        piece = self.piece(piece_id)
        if not piece.on_table:
            raise RuleRefusal(f"Already off the table: {piece.name} ({piece.status}).", Remedy.RETURN)
        return piece

    def still_present(self, piece_ids: Iterable[int]) -> list[Piece]:
        return [piece for piece_id in piece_ids if (piece := self.pieces.get(piece_id)) and piece.on_table]

    def army(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def on_table(self, sides: Collection[int]) -> Iterator[Piece]:
        return (piece for piece in self.pieces.values() if piece.side in sides and piece.on_table)

    def unit_of(self, piece: Piece) -> Unit:
        head = piece.id if piece.unit is None else piece.unit
        pieces, joined = self.pieces, self.in_play.joined.get(head)
        return Unit(pieces[head], tuple([pieces[member] for member in joined]) if joined else ())

    def size_with(self, piece_id: int) -> int:
        """The size of that piece's unit, or 0 if the piece is not on the table."""
        piece = self.pieces.get(piece_id)
        return self.unit_of(piece).size if piece and piece.on_table else 0

    def units(self) -> list[Unit]:
        """Every unit on the table."""
        return [self.unit_of(piece) for piece in self.pieces.values() if piece.unit is None and piece.on_table]

    @property
    def waiting(self) -> list[Exchange]:
        """The exchanges that need an answer, the oldest first."""
        return [each for each in self.exchanges.values() if each.waits(self)] if self.exchanges else []

    def exchange_with(self, entry: int) -> Exchange | None:
        for exchange in self.exchanges.values():
            if entry in exchange.entries:
                return exchange
        return None

    @property
    def locked_by(self) -> Exchange | None:
        for exchange in self.exchanges.values():
            if exchange.locks and exchange.waits(self):
                return exchange
        return None

    def state(self, kind: type[T]) -> T:
        state: T = self.states[kind] if kind in self.states else kind()
        return state

    def with_state(self, state: object) -> "Table":
        return copy_with(self, states={**self.states, type(state): state})

    def with_pieces(self, pieces: Iterable[Piece]) -> "Table":
        changed, same_line_up = dict(self.pieces), True
        for piece in pieces:
            old = changed.get(piece.id)
            if old is None or (old.status, old.unit, old.profile) != (piece.status, piece.unit, piece.profile):
                same_line_up = False
            changed[piece.id] = piece
        return copy_with(self, pieces=changed) if same_line_up else self.with_new_line_up(changed)

    def with_new_line_up(self, pieces: Mapping[int, Piece]) -> "Table":
        """With those pieces and no others, and `in_play` worked out again."""
        return copy_with(self, pieces=pieces, in_play=InPlay.among(pieces.values()))

    def with_piece(self, piece_id: int, **changes: Any) -> "Table":
        return self.with_pieces([copy_with(self.pieces[piece_id], **changes)])

    def with_exchange(self, exchange: Exchange) -> "Table":
        """The present entry becomes part of the exchange."""
        if self.entry not in exchange.entries:
            exchange = copy_with(exchange, entries=(*exchange.entries, self.entry), since=self.at)
        return copy_with(self, exchanges={**self.exchanges, exchange.id: exchange})

    def without_exchange(self, exchange_id: int) -> "Table":
        return copy_with(self, exchanges={key: kept for key, kept in self.exchanges.items() if key != exchange_id})
