"""A game at one moment. All of it is immutable, so an earlier state is there for undo at no cost."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.refusal import Refusal
from bot.rules.core.profiles import Kind, Phase, Profile
from bot.rules.entries import Entry
from bot.rules.events import Attack, Ended, Ref
from bot.rules.five_acts import Act
from bot.rules.turns import phase_at, player_turn_at, turn_at

SIDES = (0, 1)  # the starter's comes first


class Status(StrEnum):
    ACTIVE = "active"
    SLAIN = "slain"
    FLED = "fled"


class Effect(NamedTuple):
    act: Act
    until: int  # the step at which it has ended


class Piece(NamedTuple):
    id: int
    side: int
    profile: Profile
    models: int
    unit: int | None  # an attachment is stored once, on the one who joined
    faith: int
    affinity: int
    destiny: int
    status: Status = Status.ACTIVE
    effects: tuple[Effect, ...] = ()
    attempts: tuple[tuple[Act, int], ...] = ()  # each with its step
    faithful_at: int = -1  # A5: the step in which its Faithful character was slain
    simulacrum_turn: int = -1
    litanies_spent: bool = False
    has_fallen: bool = False  # A16, A22: whatever a fall does to the pool, it does once
    returned_points: int = 0

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.profile.name)

    @property
    def on_table(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def is_squad(self) -> bool:
        return self.profile.kind is Kind.SQUAD

    @property
    def is_sororitas_squad(self) -> bool:
        return self.is_squad and self.profile.sororitas

    @property
    def is_faithful_character(self) -> bool:
        """An Independent Character who can attempt Acts by herself."""
        return self.profile.kind is Kind.CHARACTER and self.profile.faithful

    @property
    def may_join(self) -> bool:
        return self.profile.kind in (Kind.CHARACTER, Kind.PRIEST)

    def dims_the_light(self, step: int) -> bool:
        """A14: a character who lacks the Light keeps her squad from being Fearless."""
        return self.profile.kind is Kind.CHARACTER and not self.has(Act.LIGHT, step)

    def effects_at(self, step: int) -> list[Effect]:
        return [effect for effect in self.effects if step < effect.until]

    def has(self, act: Act, step: int) -> bool:
        return any(effect.act is act and step < effect.until for effect in self.effects)


class Unit(NamedTuple):
    """A piece on the table, with those on the table who have joined it."""

    head: Piece
    joined: tuple[Piece, ...]

    @property
    def members(self) -> tuple[Piece, ...]:
        return (self.head, *self.joined)

    @property
    def size(self) -> int:
        """A7: every model now in it."""
        return self.head.models + len(self.joined)

    @property
    def veteran(self) -> Piece | None:
        return next((piece for piece in self.joined if piece.profile.kind is Kind.VETERAN), None)

    @property
    def squad_models(self) -> int:
        """The models that a casualty can come from: the rank and file, and the Veteran."""
        return self.head.models + bool(self.veteran)

    @property
    def least_size(self) -> int:
        """With no rank and file but what keeps the squad in being."""
        return len(self.joined) + (not self.veteran)

    def own_effects(self, piece: Piece, step: int) -> list[Effect]:
        """A member's effects, less those that it only shares with the head of the unit."""
        if piece.id == self.head.id:
            return self.effects_on(piece, step)
        shared = self.effects_on(self.head, step)
        return [effect for effect in self.effects_on(piece, step) if effect not in shared]

    def effects_on(self, piece: Piece, step: int) -> list[Effect]:
        return [
            effect
            for effect in piece.effects
            if step < effect.until and (effect.act is not Act.LIGHT or piece.may_join or not self._dimmed(step))
        ]

    def _dimmed(self, step: int) -> bool:
        return any(member.dims_the_light(step) for member in self.joined)


class Contest(NamedTuple):
    """An opposed roll that waits for an answer."""

    caster: int
    side: int  # the caster's
    power: str
    target: int
    entry: int  # the entry that asked for the answer, and when
    since: int
    hero: int | None = None  # set once the dice are rolled
    faith_total: int = 0
    affinity_total: int = 0

    @property
    def negated(self) -> bool:
        """F6: a tie goes to the caster."""
        return self.faith_total > self.affinity_total

    @property
    def awaited(self) -> int:
        return self.side if self.negated else 1 - self.side

    @property
    def destiny_needed(self) -> int:
        return abs(self.faith_total - self.affinity_total) + (not self.negated)


class InPlay(NamedTuple):
    """Which rules the armies have a use for. Every reply asks, so it is worked out only when an army changes."""

    mustered: tuple[int, ...] = ()
    devout: tuple[int, ...] = ()  # the sides that have Sisters
    powers: bool = False
    actions: bool = False

    @classmethod
    def among(cls, pieces: Collection[Piece]) -> "InPlay":
        return cls(
            tuple(sorted({piece.side for piece in pieces})),
            tuple(sorted({piece.side for piece in pieces if piece.profile.sororitas or piece.profile.faithful})),
            any(piece.profile.powers for piece in pieces),
            any(piece.profile.actions for piece in pieces),
        )


class Table(NamedTuple):
    """Everything that an undo takes back."""

    pieces: Mapping[int, Piece] = {}
    in_play: InPlay = InPlay()
    faith_points: tuple[int, int] = (0, 0)
    forsaken: tuple[bool, bool] = (False, False)  # A22: the army gains nothing from martyrdom
    step: int = 0
    first: int = 0
    begun: bool = False
    contest: Contest | None = None
    attacks: tuple[Attack | None, Attack | None] = (None, None)
    tolls: tuple[tuple[int, int], ...] = ()  # the latest attacks' targets and unsaved wounds, until recorded

    @property
    def turn(self) -> int:
        return turn_at(self.step)

    @property
    def phase(self) -> Phase:
        return phase_at(self.step)

    @property
    def active(self) -> int:
        return self.active_at(self.step)

    @property
    def sides_with_pools(self) -> list[int]:
        return [side for side in SIDES if side in self.in_play.devout or self.faith_points[side]]

    def active_at(self, step: int) -> int:
        return (self.first + player_turn_at(step)) % 2

    def piece(self, piece_id: int) -> Piece:
        if piece_id not in self.pieces:
            raise Refusal("That piece is no longer in the game. The board shows who is.")
        return self.pieces[piece_id]

    def present(self, piece_id: int) -> Piece:
        piece = self.piece(piece_id)
        if not piece.on_table:
            raise Refusal(f"{piece.name} is off the table ({piece.status}). /unit return brings a piece back.")
        return piece

    def army(self, side: int) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def unit_of(self, piece: Piece) -> Unit:
        head = piece.id if piece.unit is None else piece.unit
        return Unit(self.pieces[head], tuple([p for p in self.pieces.values() if p.unit == head and p.on_table]))

    def units(self) -> list[Unit]:
        """Every unit on the table, in one pass."""
        present = [piece for piece in self.pieces.values() if piece.status is Status.ACTIVE]
        joined: dict[int, tuple[Piece, ...]] = {}
        for piece in present:
            if piece.unit is not None:
                joined[piece.unit] = (*joined.get(piece.unit, ()), piece)
        return [Unit(piece, joined.get(piece.id, ())) for piece in present if piece.unit is None]


class Player(NamedTuple):
    side: int  # for good: nobody changes sides
    seated: bool = True
    played: bool = False  # being named, or leaving, is not playing
    seen: int = 0  # when they last did anything
    d6: tuple[int, ...] = (0,) * 6  # how often the bot has rolled them each face, undone or not


class Move(NamedTuple):
    """An entry that can be undone, and the table that it found."""

    entry: Entry
    before: Table


class Game(NamedTuple):
    table: Table = Table()
    players: Mapping[int, Player] = {}
    table_dice: bool = False
    past: tuple[Move, ...] = ()  # only the latest few
    entries: int = 0
    dice: int = 0
    last_dice: int = 0  # the latest entry that showed any, undone or not
    last_piece: int = 0  # ids outlive an undo, so an old button never meets a new piece
    departures: int = 0
    result: Ended | None = None

    @property
    def last_move(self) -> int:
        return self.past[-1].entry.number if self.past else 0

    @property
    def contested(self) -> bool:
        """Whether a second person has played the second side."""
        return any(player.played and player.side == 1 for player in self.players.values())

    @property
    def counts(self) -> bool:
        """Whether it has ended with a result that belongs in the standings."""
        return self.result is not None and not self.result.abandoned and self.contested

    def check_in_play(self) -> None:
        if self.result:
            raise Refusal("This game has ended. /log show tells its story, and /game start opens a new one.")

    def side_of(self, player: int | None) -> int | None:
        known = None if player is None else self.players.get(player)
        return known.side if known and known.seated else None

    def holders(self, side: int) -> list[int]:
        return [number for number, player in self.players.items() if player.seated and player.side == side]

    def credited(self, side: int) -> list[int]:
        """Whose result it is: walking out on a side does not shed its defeat."""
        played = [number for number, player in self.players.items() if player.played and player.side == side]
        return [number for number in played if self.players[number].seated] or played or self.holders(side)

    def outcome_for(self, player: int) -> str | None:
        """Won, drawn or lost; None where the game counts in no standings."""
        side, result = self.players[player].side, self.result
        if not (result and self.counts and player in self.credited(side)):
            return None
        return "drawn" if result.winner is None else "won" if result.winner == side else "lost"

    def sides_for(self, player: int | None) -> tuple[int, ...]:
        """A player acts for their own side, and for one that nobody holds."""
        own = self.side_of(player)
        if own is None:
            return ()
        return (own,) if self.holders(1 - own) else (own, 1 - own)
