"""Morale, Pinning and regrouping, and the end of an assault: C12, C13 and C18."""

from collections.abc import Hashable, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction

from bot.dice.cup import Roll
from bot.phrasing import counted
from bot.rules.combat.figures import MissingFigures, Stat, fights, majority
from bot.rules.combat.modifiers import effects_on, sources
from bot.rules.combat.progress import AttackStands
from bot.rules.combat.state import Attack, CombatState, Mode, UnderFire, Wait, attacks
from bot.rules.core.game import Entry, Event, Game, Heading, TableEvent, Thrown
from bot.rules.core.losses import slay
from bot.rules.core.marks import State, mark, unmark
from bot.rules.core.pieces import Piece, Ref, Unit
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer
from bot.values import Value, copy_with

_MOST_OUTNUMBERED = 4


class Check(StrEnum):
    MORALE = "Morale"
    PINNING = "Pinning"
    REGROUP = "Regroup"


def why_fearless(table: Table, head: Piece) -> str:
    if source := sources(effects_on(table, head, table.step), "fearless"):
        return f"Fearless by {source}"
    return "Fearless" if head.profile.fearless else ""


class MoraleNeed(Value):
    leadership: int
    modifiers: tuple[tuple[int, str], ...]

    @property
    def number(self) -> int:
        """A double 1 always passes."""
        return max(self.leadership + sum(by for by, _ in self.modifiers), 2)

    @property
    def chance(self) -> Fraction:
        return Fraction(sum(a + b <= self.number for a in range(1, 7) for b in range(1, 7)), 36)

    def __str__(self) -> str:
        return ", ".join([f"Ld {self.leadership}", *(f"{by:+} {why}" for by, why in self.modifiers)])


def morale_due(table: Table, unit: Unit) -> Attack | None:
    """The attack that waits for this unit's check."""
    for attack in attacks(table):
        if attack.wait is Wait.MORALE and attack.answering == unit.head.side:
            members = attack.members(table, unit.head.side)
            if any(member in members for member in unit.members):
                return attack
    return None


def morale_need(table: Table, unit: Unit, after: Attack | None, chosen: int = 0) -> MoraleNeed:
    known = [piece.profile.leadership for piece in unit.members if piece.profile.leadership]
    if not known:
        raise MissingFigures(unit.head, [Stat.LEADERSHIP])
    modifiers = []
    if table.edition == 4 and 2 * unit.size < _starting_size(table, unit):
        modifiers.append((-1, "below half strength"))
    if after and after.mode is Mode.ASSAULT:
        modifiers.append(_for_losing(table, unit, after))
    modifiers.append((chosen, "chosen"))
    return MoraleNeed(max(known), tuple(modifier for modifier in modifiers if modifier[0]))


def _starting_size(table: Table, unit: Unit) -> int:
    """Its Veteran and Priest count even once they are slain. A character counts only while she is with it."""
    own = [piece for piece in table.pieces.values() if piece.unit == unit.head.id and not piece.is_character]
    return unit.full_size + sum(not piece.on_table for piece in own)


def _for_losing(table: Table, unit: Unit, assault: Attack) -> tuple[int, str]:
    side = unit.head.side
    if table.edition == 5:
        return assault.caused[side] - assault.caused[1 - side], "for losing the assault"
    own, enemy = (
        sum(piece.total_wounds for piece in pieces) for pieces in (unit.members, assault.members(table, 1 - side))
    )
    return -min(enemy // own, _MOST_OUTNUMBERED) if enemy > own else 0, "outnumbered"


class MoraleChecked(TableEvent, tag="morale_checked"):
    unit: Ref
    side: int
    check: Check
    basis: str  # the Leadership and its modifiers, or why no dice are needed
    need: int
    roll: Roll | None
    passed: bool

    paragraph = "morale"
    begins_play = True

    def apply(self, table: Table) -> Table:
        state = table.state(CombatState)
        return table.with_state(copy_with(state, morale_checks={**state.morale_checks, self.unit.id: table.entry}))

    def heading(self, entry: Entry) -> Heading:
        return Heading(f"🚩 {self.check} {'passed' if self.passed else 'failed'}", rank=2, good=self.passed)

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, self.roll, f"{self.unit.name}: {self.check}")] if self.roll else []

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{self.check} for {write.bold(self.unit.name)}: {write.bold('passed' if self.passed else 'failed')}."
        if self.roll:
            first, second = self.roll.faces
            yield f"{self.basis}, needs {self.need} or less. Rolled {first} + {second} = {write.bold(first + second)}."
        else:
            yield f"{self.basis}, so no dice are needed."


class FellBack(Event, tag="fell_back"):
    unit: Ref
    side: int
    roll: Roll

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(self.side, self.roll, f"{self.unit.name}: fall back")]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        first, second = self.roll.faces
        yield f"Fall back {first} + {second} = {write.bold(f'{first + second}″')}."


class Pursued(Event, tag="pursued"):
    unit: Ref
    side: int
    pursuer: Ref
    initiatives: tuple[int, int]  # the loser's first, as in the roll
    roll: Roll
    escaped: bool

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        own, enemys = (Roll(6, (face,)) for face in self.roll.faces)
        return [
            Thrown(self.side, own, f"{self.unit.name}: escape"),
            Thrown(1 - self.side, enemys, f"{self.pursuer.name}: pursuit"),
        ]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        own, enemys = (f"{face} + I{i} = {face + i}" for face, i in zip(self.roll.faces, self.initiatives, strict=True))
        verdict = write.bold("escaped" if self.escaped else "caught")
        yield f"{write.plain(self.unit.name)} {own}, against {write.plain(self.pursuer.name)} {enemys}: {verdict}."


class CheckMorale(ButtonAction):
    piece: int
    check: Check = Check.MORALE
    modifier: int = 0

    verb = "morale"
    stale = "that unit has taken its check, or its size has changed"

    def relies_on(self, game: Game) -> Hashable:
        return game.table.state(CombatState).morale_checks.get(self.piece), game.table.size_with(self.piece)

    def decide(self, ruling: Ruling) -> None:
        unit = ruling.table.unit_of(ruling.free_piece(self.piece))
        if unit.head.profile.vehicle:
            raise RuleRefusal(f"{unit.head.name} is a vehicle, and takes no {self.check} check.")
        after = morale_due(ruling.table, unit) if self.check is Check.MORALE else None
        check_morale(ruling, unit, self.check, after, self.modifier)
        if after:
            ruling.record(AttackStands(copy_with(after, wait=None, answering=None)))


def check_morale(ruling: Ruling, unit: Unit, check: Check, after: Attack | None, modifier: int = 0) -> None:
    head = unit.head
    if fearless := why_fearless(ruling.table, head):
        checked = MoraleChecked(head.ref, head.side, check, fearless, 12, None, passed=True)
    else:
        need, roll = morale_need(ruling.table, unit, after, modifier), ruling.cup.roll(2)
        checked = MoraleChecked(
            head.ref, head.side, check, str(need), need.number, roll, sum(roll.faces) <= need.number
        )
    ruling.record(checked)
    if checked.passed:
        if check is Check.REGROUP:
            unmark(ruling, head, State.FALLING_BACK)
    elif check is Check.PINNING:
        mark(ruling, head, State.PINNED)
    elif after and after.mode is Mode.ASSAULT and _is_caught(ruling, unit, after.members(ruling.table, 1 - head.side)):
        slay(ruling, unit, head.models if head.is_squad else 0, [piece for piece in unit.members if not piece.is_squad])
    else:
        mark(ruling, head, State.FALLING_BACK)
        ruling.record(FellBack(head.ref, head.side, ruling.cup.roll(2)))


def _is_caught(ruling: Ruling, unit: Unit, pursuers: Sequence[Piece]) -> bool:
    if not pursuers:
        return False
    roll = ruling.cup.roll(2)
    own, enemys = majority(unit.members, Stat.INITIATIVE), majority(pursuers, Stat.INITIATIVE)
    escaped = roll.faces[0] + own > roll.faces[1] + enemys
    ruling.record(Pursued(unit.head.ref, unit.head.side, pursuers[0].ref, (own, enemys), roll, escaped))
    return not escaped


class ShotDown(TableEvent, tag="shot_down"):
    """What this phase's shooting has cost a unit so far."""

    unit: Ref
    step: int
    size: int
    slain: int
    morale_due: bool
    no_longer_due: bool = False

    def apply(self, table: Table) -> Table:
        state, losses = table.state(CombatState), UnderFire(self.step, self.size, self.slain)
        return table.with_state(copy_with(state, under_fire={**state.under_fire, self.unit.id: losses}))

    def tell(self, write: Writer, entry: Entry) -> Lines:
        if self.morale_due:
            yield f"That is {self.slain} of {self.size} models in this phase, so Morale is due."
        elif self.no_longer_due:
            yield f"That is now {self.slain} of {self.size} models in this phase, which is too few for Morale."


def has_lost_a_quarter(table: Table, step: int, head: Piece) -> bool:
    losses = table.state(CombatState).under_fire.get(head.id)
    return losses is not None and losses.step == step and losses.calls_for_morale


def note_shooting_losses(ruling: Ruling, step: int, size_before: int, survivors: Sequence[Piece]) -> bool:
    """C13: returns whether these are the losses that make Morale due. A moved loss can give a model back."""
    slain = size_before - sum(piece.models for piece in survivors)
    if not (slain and survivors):
        return False
    head = survivors[0]
    earlier = ruling.table.state(CombatState).under_fire.get(head.id)
    if earlier is None or earlier.step != step:
        earlier = UnderFire(step, size_before, 0)
    now = earlier._replace(slain=earlier.slain + slain)
    due = now.calls_for_morale and not earlier.calls_for_morale
    ruling.record(ShotDown(head.ref, *now, due, no_longer_due=earlier.calls_for_morale and not now.calls_for_morale))
    return due


class AssaultDecided(Event, tag="assault_decided"):
    winner: Ref | None
    most: int  # the wounds that the winner caused, and the loser
    fewest: int

    paragraph = "result"

    def tell(self, write: Writer, entry: Entry) -> Lines:
        if self.winner:
            yield f"The assault goes to {write.bold(self.winner.name)}, {counted(self.most, 'wound')} to {self.fewest}."
        else:
            yield f"The assault is {write.bold('drawn')}, with {counted(self.most, 'wound')} each."


def decide_assault(ruling: Ruling, assault: Attack) -> int | None:
    """C12: returns the side that lost and is still there to check Morale."""
    assert assault.target
    table, attacker, defender = ruling.table, assault.side, 1 - assault.side
    if not fights(table.pieces[assault.target.id]):
        return None
    standing = [side for side in (attacker, defender) if assault.members(table, side)]
    winner = standing[0] if len(standing) == 1 else max(attacker, defender, key=lambda side: assault.caused[side])
    most, fewest = assault.caused[winner], assault.caused[1 - winner]
    if most == fewest and len(standing) != 1:
        ruling.record(AssaultDecided(None, most, fewest))
        return None
    ruling.record(AssaultDecided(assault.unit if winner == attacker else assault.target, most, fewest))
    return 1 - winner if 1 - winner in standing else None
