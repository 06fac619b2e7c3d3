"""An attack between its stages. These classes are stored with games, so their fields are a format."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from bot.dice.chain import Shots, Stage
from bot.phrasing import counted
from bot.rules.combat.changes import Changes
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import Phase
from bot.rules.core.table import Exchange, Table
from bot.rules.core.turns import phase_at
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Writer
from bot.values import Value


class Volley(Value, kw_only=True):
    """The dice of one kind of weapon, with every number that they will use."""

    name: str
    side: int
    piece: int
    models: int
    dice: int
    shots: Shots | None = None  # where the number of dice is rolled
    hit: Stage | None = None  # None: no roll is needed
    scatter: str = ""  # dice notation, for a blast that scatters in place of that
    wound: Stage | None = None  # None: it cannot wound, or the target is a vehicle
    strength: int | None = None
    strength_from: str = ""  # the effects that changed it, by name
    initiative: int = 0
    initiative_from: str = ""
    ap: int | None = None
    rules: tuple[WeaponRule, ...] = ()  # melta is here only within half range
    melee: bool = False
    ordnance: bool = False
    armour: int | None = None  # of the vehicle's facing
    save: Stage | None = None  # the target's armour save, where the player gave it
    no_save: bool = False  # where the player said that it has none


class Hits(Value):
    volley: Volley
    count: int
    rending: int = 0  # of those, the 6s that wound by themselves


class Harm(StrEnum):
    WOUND = "wound"
    PAST_ARMOUR = "wound past armour"
    GLANCING = "glancing hit"
    PENETRATING = "penetrating hit"


class Wounds(Value):
    """Wounds that wait for their saves, or hits on a vehicle that wait for their damage."""

    volley: Volley
    count: int
    harm: Harm = Harm.WOUND


class Loss(Value):
    """An unsaved wound that fell on the rank and file, which their player may still move to another model."""

    squad: int
    strength: int | None


class Mode(StrEnum):
    SHOOTING = "shooting"
    ASSAULT = "assault"
    TYPED = "typed"  # the player gave the dice and their needs


class Wait(StrEnum):
    ACTS = "acts"  # the defender may gain an effect before the first blow
    BLAST = "blast"
    WOUNDS = "wounds"
    SAVES = "saves"
    MORALE = "morale"


class Attack(Exchange, kw_only=True):
    mode: Mode
    side: int
    step: int
    unit: Ref
    target: Ref | None
    attackers: tuple[int, ...]  # the pieces in each unit as it began, so that leaving it escapes nothing
    targets: tuple[int, ...]
    changes: Changes = ()
    charging: bool = False

    wait: Wait | None = None
    answering: int | None = None
    blasts: tuple[Hits, ...] = ()  # placed, and waiting for the number of models under them
    hits: tuple[Hits, ...] = ()
    wounds: tuple[Wounds, ...] = ()
    struck: tuple[str, ...] = ()  # the volleys of an assault that have been rolled
    may_pause: tuple[int, ...] = (0, 1)  # the sides that have not yet rolled on from their hits
    saves_at_once: tuple[int, ...] = ()  # the sides that have rolled saves in this assault

    caused: tuple[int, int] = (0, 0)  # by each side
    movable: tuple[Loss, ...] = ()
    damaged: int | None = None  # the vehicle whose player may still pick another result
    damage: tuple[str, ...] = ()  # the marks that it gained, and "destroyed" if it was

    one_message = True

    @property
    def name(self) -> str:
        on = f" on {self.target.name}" if self.target else ""
        return f"the {'assault' if self.mode is Mode.ASSAULT else 'attack'} by {self.unit.name}{on}"

    @property
    def awaited(self) -> int | None:
        return self.answering

    def members(self, table: Table, side: int) -> list[Piece]:
        return table.still_present(self.attackers if side == self.side else self.targets)

    @property
    def is_shooting(self) -> bool:
        """C13: whether its losses count towards Morale, as typed dice do in the Shooting phase."""
        return self.mode is Mode.SHOOTING or (self.mode is Mode.TYPED and phase_at(self.step) is Phase.SHOOTING)

    def wounds_on(self, side: int) -> list[Wounds]:
        return [wounds for wounds in self.wounds if wounds.volley.side != side]

    def is_moot(self, table: Table) -> bool:
        if self.target is None or self.answering is None:
            return False
        if self.wait in (Wait.SAVES, Wait.MORALE):
            return not self.members(table, self.answering)
        return not table.still_present(self.targets)

    def holds(self, table: Table, piece: Piece) -> bool:
        if self.wait is Wait.MORALE:
            return False
        return piece.id in self.targets or (self.mode is Mode.ASSAULT and piece.id in self.attackers)

    def question(self, table: Table, write: Writer) -> str:
        return f"{self.task()}, in {write.plain(self.name)}."

    def task(self) -> str:
        """What the awaited side has to do."""
        if self.wait is Wait.SAVES and self.answering is not None:
            owed = self.wounds_on(self.answering)
            count = sum(wounds.count for wounds in owed)
            if owed[0].volley.armour:
                return f"roll damage for {counted(count, 'hit')}"
            return f"roll saves against {counted(count, 'wound')}"
        return {
            Wait.ACTS: "fight, with any Act taken first",
            Wait.BLAST: "say how many models the blast covers",
            Wait.WOUNDS: "roll to wound",
            Wait.MORALE: "check Morale",
        }[self.wait or Wait.MORALE]


class UnderFire(NamedTuple):
    """C13: what one phase's shooting has cost a unit."""

    step: int
    size: int  # before any of it
    slain: int

    @property
    def calls_for_morale(self) -> bool:
        return 4 * self.slain >= self.size


class LastAttack(Value):
    entry: int
    step: int
    mode: Mode
    target: int | None
    changes: Changes


class CombatState(Value):
    """Units are known by their heads."""

    last_attacks: Mapping[int, LastAttack] = {}
    under_fire: Mapping[int, UnderFire] = {}
    lost_weapons: Mapping[int, tuple[str, ...]] = {}  # special weapons that a squad lost before their turn
    morale_checks: Mapping[int, int] = {}  # the entry of each unit's latest
    saves_at_once: frozenset[int] = frozenset()  # the sides whose saves are rolled without a tap


def attacks(table: Table) -> list[Attack]:
    """Those that wait, the oldest first."""
    return [exchange for exchange in table.waiting if isinstance(exchange, Attack)]
