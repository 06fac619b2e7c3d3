"""What an army list says about a piece. Profiles are stored, in games and in saved armies."""

from enum import StrEnum

from bot.rules.core.weapons import Weapon
from bot.values import Value

MAX_NAME = 40
MAX_PIECES = 200  # in one army, Veterans and Priests included
MAX_MODELS = 200
MAX_POINTS = 99  # in any one store, contribution or cost
MAX_POWERS = 10  # and as many Faith actions
MAX_WORDS = 200  # characters that describe a power
NO_SAVE = 7  # as a save: no die makes it


class Phase(StrEnum):
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    ASSAULT = "assault"


class Kind(StrEnum):
    SQUAD = "squad"  # anything that is not a character, a lone vehicle or monster included
    CHARACTER = "character"  # an Independent Character
    VETERAN = "veteran"
    PRIEST = "priest"


class Duration(StrEnum):
    PHASE = "phase"
    TURN = "turn"  # the rest of this player turn
    ROUND = "round"  # until this phase comes round again
    GAME = "game"


class Power(Value):
    """An Affinity power, or an action that costs Faith."""

    name: str
    cost: int
    phase: Phase | None = None
    words: str = ""  # what it does, as its player puts it
    dice: str = ""  # a roll to offer when it takes effect, in dice notation
    lasts: Duration | None = None


class VehicleArmour(Value):
    front: int
    side: int
    rear: int
    open_topped: bool = False


class Profile(Value):
    """A piece at full strength. A figure of None is unknown, and is asked for when it is first needed."""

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
    save: int | None = None  # before the cloak; NO_SAVE where it has none
    weapon_skill: int | None = None  # a vehicle that has one is a walker
    ballistic_skill: int | None = None
    toughness: int | None = None
    wounds: int | None = None  # of each model
    attacks: int | None = None
    invulnerable: int | None = None  # None where it has none
    vehicle: VehicleArmour | None = None
    weapons: tuple[Weapon, ...] | None = None  # empty where it has none
    two_weapons: bool = False  # in an assault, for 1 more attack
    fearless: bool = False
    hits_on: int | None = None  # in an assault, except against characters, as Celestians do

    faith: int = 0  # its own store, which never mixes with Faith Points
    affinity: int = 0
    destiny: int = 0
    pools_faith: bool = False
    powers: tuple[Power, ...] = ()
    actions: tuple[Power, ...] = ()

    @property
    def armour_save(self) -> int | None:
        """A20: the Cloak of St Aspira makes the save 2+."""
        if self.cloak:
            return 2
        return None if self.save == NO_SAVE else self.save


class Recruit(Value):
    """A piece in an army list. `joins` is an index into that list, or the name of a unit already on the table."""

    profile: Profile
    joins: int | str | None = None


Army = tuple[Recruit, ...]
