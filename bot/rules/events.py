"""What happened. Events are the stored truth, so their tags and fields only ever grow.

Each holds its outcome and the names that it needs, so replaying one asks no rule and telling it needs no state.
Players appear only as numbers: who they are is stored apart, so that one can be forgotten.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.dice.chain import Chain
from bot.dice.cup import Roll
from bot.rules.core.profiles import Profile
from bot.rules.five_acts import Act, Gear

# Dice laid out for the announcement. The stored faces say it all, so it is not stored.
Working = Annotated[str, Field(exclude=True)]


@dataclass(frozen=True, slots=True)
class Ref:
    """A piece, as it was called at the time."""

    id: int
    name: str


class Store(StrEnum):
    FAITH_POINTS = "faith_points"
    FAITH = "faith"
    AFFINITY = "affinity"
    DESTINY = "destiny"


# Who plays, and how it ends


@dataclass(frozen=True, slots=True)
class Started:
    table_dice: bool
    kind: Literal["started"] = "started"


@dataclass(frozen=True, slots=True)
class Seated:
    player: int
    side: int
    kind: Literal["seated"] = "seated"


@dataclass(frozen=True, slots=True)
class Unseated:
    player: int
    kind: Literal["unseated"] = "unseated"


@dataclass(frozen=True, slots=True)
class Agreed:
    player: int
    kind: Literal["agreed"] = "agreed"


@dataclass(frozen=True, slots=True)
class Overruled:
    objections: tuple[str, ...]
    kind: Literal["overruled"] = "overruled"


@dataclass(frozen=True, slots=True)
class Undone:
    entry: int
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Noted:
    kind: Literal["noted"] = "noted"


@dataclass(frozen=True, slots=True)
class Ended:
    winner: int | None
    abandoned: bool
    how: Literal["alone", "conceded", "agreed", "moderator", "corrected"]
    kind: Literal["ended"] = "ended"


# Forces


@dataclass(frozen=True, slots=True)
class Enlisted:
    id: int
    profile: Profile
    unit: Ref | None


@dataclass(frozen=True, slots=True)
class Mustered:
    side: int
    pieces: tuple[Enlisted, ...]
    kind: Literal["mustered"] = "mustered"


@dataclass(frozen=True, slots=True)
class Edited:
    piece: Ref
    profile: Profile
    kind: Literal["edited"] = "edited"


@dataclass(frozen=True, slots=True)
class Removed:
    pieces: tuple[Ref, ...]
    kind: Literal["removed"] = "removed"


@dataclass(frozen=True, slots=True)
class Returned:
    piece: Ref
    models: int
    unit: int | None
    kind: Literal["returned"] = "returned"


@dataclass(frozen=True, slots=True)
class Joined:
    character: Ref
    unit: Ref
    dims_the_light: bool = False
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Left:
    character: Ref
    unit: Ref
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Resized:
    squad: Ref
    models: int
    size_before: int
    size: int
    kind: Literal["resized"] = "resized"


@dataclass(frozen=True, slots=True)
class Changed:
    """Every point gained or spent: a side's Faith Points, or a store of one piece."""

    store: Store
    side: int
    piece: Ref | None
    before: int
    after: int
    kind: Literal["changed"] = "changed"


@dataclass(frozen=True, slots=True)
class Adjusted:
    kind: Literal["adjusted"] = "adjusted"


# Time


@dataclass(frozen=True, slots=True)
class FirstTurnGiven:
    side: int
    kind: Literal["first_turn_given"] = "first_turn_given"


@dataclass(frozen=True, slots=True)
class Lapsed:
    unit: str
    act: Act


@dataclass(frozen=True, slots=True)
class PhaseBegan:
    step: int
    side: int
    lapsed: tuple[Lapsed, ...]
    kind: Literal["phase_began"] = "phase_began"


# Acts of Faith and martyrdom


@dataclass(frozen=True, slots=True)
class Figure:
    """The Strength, Initiative or save that an Act gives a piece."""

    name: str
    value: int


@dataclass(frozen=True, slots=True)
class Tested:
    unit: Ref
    side: int
    act: Act
    size: int
    leadership: int | None  # set when the test was on Leadership
    using: Gear | None
    bearer: int | None
    roll: Roll | None
    chance: float
    passed: bool
    covers: tuple[int, ...]
    until: int
    figures: tuple[Figure, ...]
    kind: Literal["tested"] = "tested"


@dataclass(frozen=True, slots=True)
class Slain:
    unit: Ref
    side: int
    count: int
    models: int  # the rank and file that remain
    size: int
    fallen: tuple[Ref, ...]
    stays_faithful: bool
    kind: Literal["slain"] = "slain"


@dataclass(frozen=True, slots=True)
class Fled:
    side: int
    pieces: tuple[Ref, ...]
    faithful: bool  # whether any of them had points that martyrdom would have returned
    kind: Literal["fled"] = "fled"


@dataclass(frozen=True, slots=True)
class Martyred:
    piece: Ref
    side: int
    points: int
    withheld: Literal["already", "forsaken"] | None
    kind: Literal["martyred"] = "martyred"


@dataclass(frozen=True, slots=True)
class SaintFell:
    piece: Ref
    side: int
    roll: Roll
    forsaken: bool
    kind: Literal["saint_fell"] = "saint_fell"


# Faith and Affinity


@dataclass(frozen=True, slots=True)
class PowerCast:
    caster: Ref
    side: int
    power: str
    target: Ref | None
    opposed: bool
    kind: Literal["power_cast"] = "power_cast"


@dataclass(frozen=True, slots=True)
class Resisted:
    hero: Ref
    side: int
    power: str
    faith: int
    chance: float
    roll: Roll  # the resister's die, then the caster's
    faith_total: int
    affinity_total: int
    kind: Literal["resisted"] = "resisted"


@dataclass(frozen=True, slots=True)
class DestinySpent:
    piece: Ref
    points: int
    faith_total: int
    affinity_total: int
    kind: Literal["destiny_spent"] = "destiny_spent"


@dataclass(frozen=True, slots=True)
class Settled:
    power: str
    side: int  # the caster's
    negated: bool
    how: Literal["unopposed", "declined", "conceded", "rolled"]
    for_absentee: bool = False
    kind: Literal["settled"] = "settled"


@dataclass(frozen=True, slots=True)
class Invoked:
    hero: Ref
    action: str
    kind: Literal["invoked"] = "invoked"


# Dice


@dataclass(frozen=True, slots=True)
class Rolled:
    dice: str
    answer: str
    passed: bool | None
    rolls: tuple[Roll, ...]
    working: Working = field(default="", compare=False)
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class RolledOff:
    dice: str
    totals: tuple[tuple[int, ...], ...]  # for each entrant, one a round until they drop out
    winner: int
    rolls: tuple[Roll, ...]
    kind: Literal["rolled_off"] = "rolled_off"


@dataclass(frozen=True, slots=True)
class Attack:
    """An attack so far. A count of None is yet to be rolled."""

    unit: Ref
    side: int
    target: Ref | None
    chain: Chain
    hits: int
    wounds: int | None = None
    sixes: int = 0  # of the wounds, those that Divine Guidance takes past armour
    unsaved: int | None = None


@dataclass(frozen=True, slots=True)
class AttackRolled:
    stage: Literal["hit", "wound", "save"]
    attack: Attack
    needs: str
    rolls: tuple[Roll, ...]
    working: Working = field(default="", compare=False)
    kind: Literal["attack_rolled"] = "attack_rolled"


@dataclass(frozen=True, slots=True)
class AttackDropped:
    unit: Ref
    side: int
    kind: Literal["attack_dropped"] = "attack_dropped"


@dataclass(frozen=True, slots=True)
class TollTaken:
    """The losses beside it are those of an attack."""

    target: int
    wounds: int
    kind: Literal["toll_taken"] = "toll_taken"


Event = Annotated[
    Started | Seated | Unseated | Agreed | Overruled | Undone | Noted | Ended
    | Mustered | Edited | Removed | Returned | Joined | Left | Resized | Changed | Adjusted
    | FirstTurnGiven | PhaseBegan | Tested | Slain | Fled | Martyred | SaintFell
    | PowerCast | Resisted | DestinySpent | Settled | Invoked
    | Rolled | RolledOff | AttackRolled | AttackDropped | TollTaken,
    Field(discriminator="kind"),
]  # fmt: skip
