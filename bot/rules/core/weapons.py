"""A weapon's figures, as an army list gives them. They are stored, in games and in saved armies."""

from enum import StrEnum

from bot.values import Value

MAX_WEAPONS = 12  # kinds, on one piece
MAX_SHOTS = 20


class WeaponType(StrEnum):
    PISTOL = "pistol"
    RAPID_FIRE = "rapid fire"
    ASSAULT = "assault"
    HEAVY = "heavy"
    ORDNANCE = "ordnance"
    MELEE = "melee"


class WeaponRule(StrEnum):
    TWIN_LINKED = "twin-linked"
    TEMPLATE = "template"
    BLAST = "blast"
    MELTA = "melta"
    GETS_HOT = "gets hot"
    RENDING = "rending"
    POWER = "power weapon"  # allows no armour save
    FIST = "fist"  # doubles Strength, and strikes last
    TWO_DICE = "2d6 penetration"  # as an eviscerator has


class Weapon(Value):
    """`carried` is how many the piece has. None means that it is the basic weapon, which every model has.

    In a squad, a model with a counted gun has it in place of its basic guns, and likewise for melee weapons.
    """

    name: str
    type: WeaponType
    strength: int | None = None  # None: the bearer's own, plus `strength_bonus`
    ap: int | None = None
    range: int | None = None  # inches; None where the list gives none
    shots: int = 1
    shots_die: int | None = None  # the shots are `shots` dice with this many sides
    strength_bonus: int = 0
    wounds_on: int | None = None  # whatever the target's Toughness
    rules: tuple[WeaponRule, ...] = ()
    carried: int | None = None

    @property
    def is_melee(self) -> bool:
        return self.type is WeaponType.MELEE

    def melee_strength(self, bearers: int) -> int:
        """The Strength at which it strikes, given its bearer's, before any effect or limit."""
        doubled = bearers * 2 if WeaponRule.FIST in self.rules else bearers
        return self.strength or doubled + self.strength_bonus
