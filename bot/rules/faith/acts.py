"""The five Acts as rows of a table, and what passes a Test of Faith."""

import itertools
from collections.abc import Callable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from bot.names import find
from bot.rules.core.pieces import Effect, Modifiers
from bot.rules.core.profiles import Phase, Profile
from bot.rules.core.turns import phase_at
from bot.values import Value


class Act(StrEnum):
    HAND = "hand"
    GUIDANCE = "guidance"
    PASSION = "passion"
    LIGHT = "light"
    SPIRIT = "spirit"


class Gear(StrEnum):
    SIMULACRUM = "simulacrum"
    LITANIES = "litanies"


class ActRule(Value):
    name: str
    roll_under: bool
    own_turn: tuple[Phase, ...]
    enemy_turn: tuple[Phase, ...]
    moment: str  # A11: shown, never policed
    effect: str  # {} stands for the unit's own figure
    gist: str  # the effect in a few words, for choosing an Act
    modifiers: Modifiers  # C15 to C18
    figure: Callable[[Profile], int | None] = lambda _: None
    unknown_figure: str = ""
    excludes: Act | None = None
    until_own_movement: bool = False


def _plus_two(figure: int | None) -> int | None:
    return None if figure is None else min(figure + 2, 10)


_MOVEMENT, _SHOOTING, _ASSAULT = Phase

ACTS = {
    Act.HAND: ActRule(
        "Hand of the Emperor",
        roll_under=True,
        own_turn=(_ASSAULT,),
        enemy_turn=(_ASSAULT,),
        moment="before rolling to hit",
        effect="Strikes at S{}, I1",
        gist="+2 Strength, but strikes last",
        modifiers=Modifiers(strength=2, strikes_last=True),
        figure=lambda profile: _plus_two(profile.weapon_strength or profile.strength),
        unknown_figure="+2",
        excludes=Act.PASSION,
    ),
    Act.GUIDANCE: ActRule(
        "Divine Guidance",
        roll_under=True,
        own_turn=(_SHOOTING, _ASSAULT),
        enemy_turn=(_ASSAULT,),
        moment="after hits, before wounds",
        effect="Wounding 6s allow no armour save (AP1, or a power weapon)",
        gist="6s to wound ignore armour",
        modifiers=Modifiers(sixes_ignore_armour=True),
    ),
    Act.PASSION: ActRule(
        "The Passion",
        roll_under=False,
        own_turn=(_ASSAULT,),
        enemy_turn=(_ASSAULT,),
        moment="at the start of the phase",
        effect="Strikes at I{}",
        gist="+2 Initiative",
        modifiers=Modifiers(initiative=2),
        figure=lambda profile: _plus_two(profile.initiative),
        unknown_figure="+2",
        excludes=Act.HAND,
    ),
    Act.LIGHT: ActRule(
        "Light of the Emperor",
        roll_under=False,
        own_turn=(_MOVEMENT,),
        enemy_turn=(),
        moment="at the start of the phase",
        effect="Fearless, and regroups if falling back",
        gist="Fearless for a turn, and regroups",
        modifiers=Modifiers(fearless=True),
        until_own_movement=True,
    ),
    Act.SPIRIT: ActRule(
        "Spirit of the Martyr",
        roll_under=False,
        own_turn=(_ASSAULT,),
        enemy_turn=(_SHOOTING, _ASSAULT),
        moment="at the start of the phase",
        effect="Saves on {}+ invulnerable",
        gist="its armour save is invulnerable",
        modifiers=Modifiers(invulnerable_armour=True),
        figure=lambda profile: profile.armour_save,
        unknown_figure="its armour's N",
    ),
}


def effect_of(act: Act, step: int, until: int) -> Effect:
    """Of an Act passed in that step. An attack that was made with the bot still in Movement counts as Shooting."""
    rule = ACTS[act]
    since = step - 1 if phase_at(step) is Phase.SHOOTING else step
    return Effect(act.value, rule.name, range(since, until), rule.modifiers, needs_every_character=act is Act.LIGHT)


def act_named(typed: str) -> Act:
    return find(typed, ((rule.name, act) for act, rule in ACTS.items()), "Act")


class Need(Value):
    """What two dice must total: at most the number, or at least it."""

    number: int
    under: bool

    @classmethod
    def by_size(cls, act: Act, size: int) -> "Need":
        # A8: a 12 fails the roll-under Acts, however large the unit.
        return cls(min(size, 11), under=True) if ACTS[act].roll_under else cls(size, under=False)

    def __str__(self) -> str:
        return f"{self.number} or {'less' if self.under else 'more'}"

    def total(self, faces: Sequence[int]) -> int:
        """A21: of three dice, the two that suit the test."""
        return sum(sorted(faces, reverse=not self.under)[:2])

    def met_by(self, faces: Sequence[int]) -> bool:
        total = self.total(faces)
        return total <= self.number if self.under else total >= self.number


@lru_cache(maxsize=256)
def chance_of(need: Need, dice: int = 2) -> Fraction:
    return Fraction(sum(map(need.met_by, itertools.product(range(1, 7), repeat=dice))), 6**dice)
