"""Attacks, and the Acts of Faith that bore on them. Each gathers its outcome from several entries."""

from collections import Counter
from dataclasses import dataclass, field

from bot.dice.chance import percent
from bot.phrasing import counted, listed
from bot.reports.story.moments import Moment
from bot.rules.combat.morale import AssaultDecided
from bot.rules.combat.state import Mode
from bot.rules.core.losses import Wounded
from bot.rules.core.pieces import Ref
from bot.rules.core.writer import Lines, Writer, bold_names
from bot.rules.faith.acts import ACTS, Act
from bot.rules.faith.attempts import Tested


@dataclass(eq=False)
class AttackMade(Moment):
    """One attack, from its first die to its Morale check."""

    side: int
    unit: Ref
    target: Ref | None
    mode: Mode
    step: int  # its Acts are those in force then, however late it is answered
    charging: bool = False
    slain: list[int] = field(default_factory=lambda: [0, 0])  # by each side
    fallen: list[Ref] = field(default_factory=list)  # whole pieces, on either side
    wounded: dict[int, Wounded] = field(default_factory=dict)
    damage: list[str] = field(default_factory=list)  # to a vehicle
    decided: AssaultDecided | None = None
    morale: tuple[Ref, str] | None = None  # who checked, and what they then did
    acts: list["ActTaken"] = field(default_factory=list)

    label = "Attack"

    def unit_on(self, side: int) -> Ref | None:
        return self.unit if side == self.side else self.target

    @property
    def is_routine(self) -> bool:
        bloody_assault = self.mode is Mode.ASSAULT and any(self.slain)
        return not (self.acts or self.fallen or self.wounded or self.damage or self.morale or bloody_assault)

    @property
    def matters(self) -> bool:
        return not self.is_routine and not self.acts  # one with Acts is told after the last of them

    def losses(self) -> Counter[Ref]:
        return Counter({unit: count for side, count in enumerate(self.slain) if (unit := self.unit_on(1 - side))})

    def sentences(self, write: Writer) -> Lines:
        yield self._opening(write)
        for hurt in self.wounded.values():
            yield f"{write.plain(hurt.piece.name)} fought on with {hurt.after} of {counted(hurt.full, 'Wound')}."
        if self.damage and self.target not in self.fallen:
            yield f"Damage: {listed(list(dict.fromkeys(self.damage)))}."
        winner = self.decided.winner if self.decided and self.target not in self.fallen else None
        outcomes = [f"{write.plain(winner.name)} won the fight"] if winner else []
        if self.morale:
            outcomes.append(f"{write.plain(self.morale[0].name)} {self.morale[1]}")
        if outcomes:
            yield f"{', and '.join(outcomes)}."
        told = (self.target, self.morale[0] if self.morale else None)
        if others := [piece for piece in self.fallen if piece not in told]:
            yield f"{bold_names(others, write)} fell."

    def _opening(self, write: Writer) -> str:
        """Such as: Seraphim charged Mutants, slaying 4 and losing 1."""
        if self.target is None:
            return f"{write.bold(self.unit.name)} attacked."
        verbs = {Mode.SHOOTING: "fired on", Mode.ASSAULT: "charged" if self.charging else "fought"}
        slew, lost = self.slain[self.side], self.slain[1 - self.side]
        results = []
        if self.target in self.fallen and not self.morale:
            results.append(f"slaying the last {slew}" if slew > 1 else "dealing the final blow")
        elif slew:
            results.append(f"slaying {slew}")
        if lost:
            results.append(f"losing {lost}")
        outcome = f", {listed(results)}" if results else ""
        verb = verbs.get(self.mode, "attacked")
        return f"{write.bold(self.unit.name)} {verb} {write.bold(self.target.name)}{outcome}."


@dataclass
class ActOutcome:
    """What one Act, or several of a kind, came to."""

    slain: int = 0  # in the attacks that it strengthened
    past_armour: int = 0
    saves: int = 0
    saved: int = 0
    checks_spared: int = 0

    def add(self, other: "ActOutcome") -> None:
        for name, count in vars(other).items():
            setattr(self, name, getattr(self, name) + count)

    def benefits(self) -> list[str]:
        shown = (
            (self.past_armour, f"put {counted(self.past_armour, 'wound')} past armour"),
            (self.saves, f"saved {self.saved} of {counted(self.saves, 'wound')}"),
            (self.checks_spared, f"spared {counted(self.checks_spared, 'Morale check')}"),
        )
        return [text for count, text in shown if count]


@dataclass(eq=False)
class ActTaken(Moment):
    side: int
    tested: Tested
    outcome: ActOutcome = field(default_factory=ActOutcome)
    attacks: list[AttackMade] = field(default_factory=list)

    label = "Act"

    @property
    def name(self) -> str:
        return ACTS[self.tested.act].name

    @property
    def slain(self) -> int:
        return 0 if self.tested.act is Act.SPIRIT else sum(attack.slain[self.side] for attack in self.attacks)

    def bears_on(self, attack: AttackMade) -> None:
        if self not in attack.acts:
            attack.acts.append(self)
            self.attacks.append(attack)

    def sentences(self, write: Writer) -> Lines:
        tested = self.tested
        how = f"({percent(tested.chance)} chance)" if tested.roll else "by the Litanies of Faith"
        benefits = self.outcome.benefits()
        which = f", which {listed(benefits)}" if benefits else ""
        verdict = "passed" if tested.passed else "failed"
        yield f"{write.bold(tested.unit.name)} {verdict} {write.bold(self.name)} {how}{which}."
        for attack in self.attacks:
            if attack.acts[-1] is self:
                yield from attack.sentences(write)
