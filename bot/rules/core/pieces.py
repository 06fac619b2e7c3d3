"""A piece is a squad, a character or a vehicle in a game. A unit is a piece with those who have joined it."""

from enum import StrEnum
from typing import NamedTuple

from bot.rules.core.profiles import Kind, Profile
from bot.values import Value


class Ref(Value):
    """A piece, as it was called at the time."""

    id: int
    name: str


class Status(StrEnum):
    ACTIVE = "active"
    SLAIN = "slain"
    FLED = "fled"


class Modifiers(Value):
    """What an effect does to a piece. One rule set grants these, and another reads them."""

    strength: int = 0  # in an assault
    initiative: int = 0
    strikes_last: bool = False
    sixes_ignore_armour: bool = False
    invulnerable_armour: bool = False
    fearless: bool = False


class Effect(Value):
    key: str  # as the export gives it
    name: str
    steps: range  # those in which it is in force. An attack that is answered late asks about its own step
    modifiers: Modifiers
    needs_every_character: bool = False  # a squad lacks it while joined by a character who does


class Mark(NamedTuple):
    text: str
    until: int | None = None


class Piece(Value):
    id: int
    side: int
    profile: Profile
    models: int
    unit: int | None  # an attachment is stored once, on the one who joined
    faith: int
    affinity: int
    destiny: int
    status: Status = Status.ACTIVE
    wounds_lost: int = 0  # by its one hurt model
    effects: tuple[Effect, ...] = ()
    marks: tuple[Mark, ...] = ()
    faithful_at: int = -1  # A5: the step in which its Faithful character was slain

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
    def is_character(self) -> bool:
        return self.profile.kind is Kind.CHARACTER

    @property
    def is_sororitas_squad(self) -> bool:
        return self.profile.sororitas and self.is_squad

    @property
    def is_faithful_character(self) -> bool:
        return self.profile.faithful and self.is_character

    @property
    def has_acts(self) -> bool:
        return self.is_sororitas_squad or self.is_faithful_character

    @property
    def may_join(self) -> bool:
        return self.profile.kind in (Kind.CHARACTER, Kind.PRIEST)

    @property
    def full_wounds(self) -> int:
        return self.profile.wounds or 1

    @property
    def wounds(self) -> int:
        """What its hurt model has left, or else its full Wounds."""
        return max(self.full_wounds - self.wounds_lost, 1)

    @property
    def total_wounds(self) -> int:
        return (self.models - 1) * self.full_wounds + self.wounds if self.models else 0

    def effects_in(self, step: int) -> list[Effect]:
        return [effect for effect in self.effects if step in effect.steps]

    def has(self, effect_key: str, step: int) -> bool:
        return any(effect.key == effect_key and step in effect.steps for effect in self.effects)

    def is_marked(self, text: str) -> bool:
        return any(mark.text == text for mark in self.marks)

    def cancels(self, effect: Effect, step: int) -> bool:
        """A14: whether a squad loses that effect while this piece is with it."""
        return effect.needs_every_character and self.is_character and not self.has(effect.key, step)


class Unit(Value):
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
    def full_size(self) -> int:
        """With its rank and file at full strength, and those who are with it now."""
        return max(self.size, self.head.profile.models + len(self.joined))

    @property
    def veteran(self) -> Piece | None:
        return next((piece for piece in self.joined if piece.profile.kind is Kind.VETERAN), None)

    @property
    def squad_models(self) -> int:
        """The rank and file, and the Veteran."""
        return self.head.models + (1 if self.veteran else 0)

    @property
    def least_size(self) -> int:
        """A squad needs one model of its own to exist, and its Veteran will do."""
        return len(self.joined) + (0 if self.veteran else 1)

    def effects_on(self, piece: Piece, step: int) -> list[Effect]:
        in_force = piece.effects_in(step)
        if not (in_force and self.joined) or piece.may_join:
            return in_force
        return [effect for effect in in_force if not (effect.needs_every_character and self._cancelled(effect, step))]

    def _cancelled(self, effect: Effect, step: int) -> bool:
        return any(member.cancels(effect, step) for member in self.joined)

    def own_effects(self, step: int) -> dict[int, list[Effect]]:
        """By piece: the head's effects, and each other member's less those that it only shares with the head."""
        shared = self.effects_on(self.head, step)
        own = {self.head.id: shared}
        for piece in self.joined:
            own[piece.id] = [effect for effect in self.effects_on(piece, step) if effect not in shared]
        return own
