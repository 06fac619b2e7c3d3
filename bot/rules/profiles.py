"""What an army list says about a piece. Profiles are stored, in games and in saved armies."""

from dataclasses import dataclass
from enum import StrEnum

MAX_NAME = 40
MAX_PIECES = 200  # in one army, Veterans and Priests included
MAX_MODELS = 200
MAX_POINTS = 99  # in any one store, contribution or cost
MAX_POWERS = 10  # and as many Faith actions


class Phase(StrEnum):
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"


class Kind(StrEnum):
    SQUAD = "squad"  # anything that is not a character, a lone vehicle or monster included
    CHARACTER = "character"  # an Independent Character
    VETERAN = "veteran"
    PRIEST = "priest"


@dataclass(frozen=True, slots=True)
class Power:
    """An Affinity power, or an action that costs Faith."""

    name: str
    cost: int
    phase: Phase | None = None


@dataclass(frozen=True, slots=True)
class Profile:
    """A piece at full strength. A figure of None is unknown, except that a save of None is no save."""

    name: str
    kind: Kind = Kind.SQUAD
    models: int = 1  # of a squad, the rank and file: its Veteran is a piece of her own

    sororitas: bool = False
    faithful: bool = False
    faith_points: int = 0  # what it contributes to the army's pool
    celestine: bool = False
    litanies: bool = False
    simulacrum: bool = False
    cloak: bool = False

    leadership: int | None = None
    strength: int | None = None
    weapon_strength: int | None = None  # where a weapon strikes harder than its bearer
    initiative: int | None = None
    save: int | None = None  # before the cloak

    faith: int = 0  # its own store, which never mixes with Faith Points
    affinity: int = 0
    destiny: int = 0
    pools_faith: bool = False
    powers: tuple[Power, ...] = ()
    actions: tuple[Power, ...] = ()

    @property
    def armour(self) -> int | None:
        """A20: the Cloak of St Aspira makes the save 2+."""
        return 2 if self.cloak else self.save


@dataclass(frozen=True, slots=True)
class Recruit:
    """A piece in an army list. `joins` is an index into that list, or the name of a unit already on the table."""

    profile: Profile
    joins: int | str | None = None


Army = tuple[Recruit, ...]
