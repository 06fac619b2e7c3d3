"""What a game came to for each side: kills, Acts, martyrs, powers and luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.phrasing import counted, listed
from bot.reports.markdown import bold
from bot.reports.sentences import MarkdownWriter
from bot.reports.story.attacks import ActOutcome, ActTaken
from bot.reports.story.moments import Martyrdom, PowerUsed
from bot.reports.story.story import PieceRecord, Story
from bot.rules.core.table import SIDES
from bot.rules.core.writer import Writer

SIDE_SIGNS = ("🟡", "🟦")  # each side's colour and shape in the picture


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
    slain: int
    deadliest: PieceRecord | None
    acts: Luck = field(default_factory=Luck)
    outcomes: defaultdict[str, ActOutcome] = field(default_factory=lambda: defaultdict(ActOutcome))  # by Act
    resists: Luck = field(default_factory=Luck)
    martyrs: list[str] = field(default_factory=list)
    returned: int = 0
    cast: int = 0
    negated: int = 0
    d6: Counter[int] = field(default_factory=Counter)

    def lines(self, write: Writer) -> Iterator[str]:
        if self.slain:
            best = self.deadliest
            by = f" ({best.deeds.kills:,} by {write.plain(best.piece.name)})" if best else ""
            yield f"Enemy models slain: {self.slain:,}{by}"
        if self.acts.tries:
            yield f"Acts passed: {self.acts}"
        for name, outcome in self.outcomes.items():
            if came_of_it := outcome.benefits() + ([f"helped to slay {outcome.slain}"] if outcome.slain else []):
                yield f"{name} {listed(came_of_it)}"
        if self.martyrs:
            names = listed([write.plain(name) for name in dict.fromkeys(self.martyrs)])
            yield f"Martyrs: {names}, returning {counted(self.returned, 'Faith Point')}"
        if self.cast:
            yield f"Powers: {self.cast} cast, {self.negated} negated"
        if self.resists.tries:
            yield f"Resists won on the dice: {self.resists}"
        if dice := self.d6.total():
            average = sum(face * count for face, count in self.d6.items()) / dice
            yield f"Average of {counted(dice, 'D6', 'D6')}: {average:.2f} (3.50 expected)"


def tallies(story: Story) -> list[Tally]:
    sides = [Tally(slain, _deadliest(army)) for slain, army in zip(story.slain, story.armies, strict=True)]
    for moment in story.moments:
        match moment:
            case ActTaken():
                tally = sides[moment.side]
                tally.acts.add(moment.tested.passed, moment.tested.chance)
                tally.outcomes[moment.name].add(moment.outcome)
                tally.outcomes[moment.name].slain += moment.slain
            case Martyrdom(martyred=martyred):
                sides[martyred.side].martyrs.append(martyred.piece.name)
                sides[martyred.side].returned += martyred.points
            case PowerUsed(cast=cast, resisted=resisted, settled=settled):
                sides[cast.side].cast += 1
                sides[cast.side].negated += bool(settled and settled.negated)
                if resisted:
                    sides[resisted.side].resists.add(resisted.faith_total > resisted.affinity_total, resisted.chance)
    for tally, faces in zip(sides, _d6_faces(story), strict=True):
        tally.d6.update(faces)
    return sides


def _deadliest(army: list[PieceRecord]) -> PieceRecord | None:
    return max((record for record in army if record.deeds.kills), key=lambda best: best.deeds.kills, default=None)


def _d6_faces(story: Story) -> list[list[int]]:
    """Undone dice count too: leaving out the rolls that players take back would flatter the rest."""
    faces: list[list[int]] = [[] for _ in SIDES]
    players = story.log.game.players
    for entry in story.log.entries:
        author = players.get(entry.author)
        for side, roll, _ in entry.thrown(author.side if author else None):
            if side is not None and roll.sides == 6:
                faces[side] += roll.faces
    return faces


def recap(story: Story) -> str:
    """The message that follows a result, in Markdown."""
    write, paragraphs = MarkdownWriter(story.log.names), []
    for side, tally in zip(SIDES, tallies(story), strict=True):
        points = f": {counted(story.table.victory_points[side], 'victory point')}" if story.score else ""
        heading = f"{SIDE_SIGNS[side]} {bold(story.sides[side])}{points}"
        paragraphs.append("\n".join([heading, *(f"- {line}" for line in tally.lines(write))]))
    return "\n\n".join([story.result(write), *paragraphs])
