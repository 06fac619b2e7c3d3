"""What a player can ask for. A slash command and a button build the same action.

Buttons carry an action's fields in order, so new fields go last, with a default.
"""

from dataclasses import dataclass
from typing import Literal

from bot.dice.chain import Chain
from bot.dice.notation import Reading
from bot.rules.core.profiles import Army, Phase, Profile
from bot.rules.events import Store
from bot.rules.five_acts import Act, Gear

Faces = tuple[int, ...]  # as rolled on the table; empty when the bot rolls


@dataclass(frozen=True, slots=True)
class Action:
    pass


@dataclass(frozen=True, slots=True)
class Start(Action):
    opponent: int | None = None
    table_dice: bool = False


@dataclass(frozen=True, slots=True)
class TakeSeat(Action):
    side: int | None = None


@dataclass(frozen=True, slots=True)
class LeaveSeat(Action):
    pass


@dataclass(frozen=True, slots=True)
class Replace(Action):
    old: int
    new: int


@dataclass(frozen=True, slots=True)
class End(Action):
    winner: int | None = None
    abandoned: bool = False
    as_moderator: bool = False


@dataclass(frozen=True, slots=True)
class Undo(Action):
    pass


@dataclass(frozen=True, slots=True)
class Note(Action):
    pass


@dataclass(frozen=True, slots=True)
class Muster(Action):
    army: Army
    side: int


@dataclass(frozen=True, slots=True)
class Join(Action):
    character: int
    unit: int


@dataclass(frozen=True, slots=True)
class Leave(Action):
    character: int


@dataclass(frozen=True, slots=True)
class Edit(Action):
    piece: int
    profile: Profile


@dataclass(frozen=True, slots=True)
class Remove(Action):
    piece: int


@dataclass(frozen=True, slots=True)
class Return(Action):
    piece: int


@dataclass(frozen=True, slots=True)
class Adjust(Action):
    what: Store | Literal["models"]
    by: int
    side: int
    piece: int | None = None


@dataclass(frozen=True, slots=True)
class GiveFirstTurn(Action):
    side: int


@dataclass(frozen=True, slots=True)
class ChangePhase(Action):
    to: Phase | None = None
    side: int | None = None


@dataclass(frozen=True, slots=True)
class Attempt(Action):
    piece: int
    act: Act
    size: int | None = None
    using: Gear | None = None
    faces: Faces = ()
    move_to: int | None = None


@dataclass(frozen=True, slots=True)
class Casualty(Action):
    piece: int
    models: int = 1
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class Destroy(Action):
    piece: int
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class Flee(Action):
    piece: int
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class Cast(Action):
    caster: int
    power: str
    target: int | None = None
    cost: int | None = None
    move_to: int | None = None


@dataclass(frozen=True, slots=True)
class Resist(Action):
    faith: int
    hero: int | None = None
    pool: tuple[int, ...] = ()  # a friend's id for each point that it adds
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class SpendDestiny(Action):
    points: int


@dataclass(frozen=True, slots=True)
class Invoke(Action):
    hero: int
    action: str
    cost: int | None = None
    move_to: int | None = None


@dataclass(frozen=True, slots=True)
class RollDice(Action):
    reading: Reading


@dataclass(frozen=True, slots=True)
class RollOff(Action):
    reading: Reading
    entrants: int


@dataclass(frozen=True, slots=True)
class RollToHit(Action):
    piece: int
    chain: Chain
    target: int | None = None


@dataclass(frozen=True, slots=True)
class TakeToll(Action):
    """Record an attack's unsaved wounds as casualties."""

    piece: int
    wounds: int


@dataclass(frozen=True, slots=True)
class RollToWound(Action):
    side: int


@dataclass(frozen=True, slots=True)
class RollSaves(Action):
    side: int  # the attacker's
    special: int | None = None  # an invulnerable or cover save
