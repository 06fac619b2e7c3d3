"""What a game came to: Acts, martyrs, powers, and each side's luck."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.phrasing import counted, listed
from bot.reports.markdown import bold, plain
from bot.rules.affinity.opposed_rolls import Resisted
from bot.rules.affinity.outcomes import Settled
from bot.rules.affinity.powers import PowerCast
from bot.rules.core.log import Log
from bot.rules.core.table import SIDES
from bot.rules.faith.attempts import Tested
from bot.rules.faith.martyrdom import Martyred


@dataclass
class Luck:
    """Successes, against what the exact chances add up to."""

    tries: int = 0
    successes: int = 0
    expected: float = 0.0

    def add(self, success: bool, chance: float) -> None:
        self.tries += 1
        self.successes += success
        self.expected += chance

    def __str__(self) -> str:
        return f"{self.successes} of {self.tries} ({self.expected:.1f} expected)"


@dataclass
class Tally:
    acts: Luck = field(default_factory=Luck)
    resists: Luck = field(default_factory=Luck)
    martyrs: list[str] = field(default_factory=list)
    returned: int = 0
    cast: int = 0
    negated: int = 0
    d6: Counter[int] = field(default_factory=Counter)


def tallies(log: Log) -> list[Tally]:
    sides = [Tally() for _ in SIDES]
    for event in (event for entry in log.standing for event in entry.events):
        match event:
            case Tested():
                sides[event.side].acts.add(event.passed, event.chance)
            case Resisted():
                sides[event.side].resists.add(event.faith_total > event.affinity_total, event.chance)
            case Martyred():
                sides[event.side].martyrs.append(event.piece.name)
                sides[event.side].returned += event.points
            case PowerCast():
                sides[event.side].cast += 1
            case Settled():
                sides[event.side].negated += event.negated
    # Undone dice count too: leaving out the rolls that players take back would flatter the rest.
    for entry in log.entries:
        author = log.game.players.get(entry.author)
        for side, roll, _ in entry.thrown(author.side if author else None):
            if side is not None and roll.sides == 6:
                sides[side].d6.update(roll.faces)
    return sides


def recap(log: Log) -> list[str]:
    """A paragraph of Markdown for each side."""
    return [
        "\n".join(
            [bold(log.names.side(side)), *([f"- {line}" for line in _deeds(tally)] or ["- No Acts, powers or dice"])]
        )
        for side, tally in zip(SIDES, tallies(log), strict=True)
    ]


def _deeds(tally: Tally) -> Iterator[str]:
    if tally.acts.tries:
        yield f"Acts passed: {tally.acts}"
    if tally.martyrs:
        names = listed([plain(name) for name in dict.fromkeys(tally.martyrs)])
        yield f"Martyrs: {names}, returning {counted(tally.returned, 'Faith Point')}"
    if tally.cast:
        yield f"Powers: {tally.cast} cast, {tally.negated} negated"
    if tally.resists.tries:
        yield f"Resists won on the dice: {tally.resists}"
    if dice := tally.d6.total():
        average = sum(face * count for face, count in tally.d6.items()) / dice
        yield f"Average of {counted(dice, 'D6', 'D6')}: {average:.2f} (3.50 expected)"
