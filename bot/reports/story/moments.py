"""The things that a story tells. They are in the past tense, which fits a unit's name whether it is one or many."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar

from bot.phrasing import counted, listed
from bot.rules.affinity.opposed_rolls import DestinySpent, Resisted
from bot.rules.affinity.outcomes import Settled
from bot.rules.affinity.powers import Invoked, PowerCast
from bot.rules.core.pieces import Ref
from bot.rules.core.writer import Lines, Writer, bold_names
from bot.rules.faith.martyrdom import Martyred, SaintFell


@dataclass(eq=False)
class Moment(ABC):
    side: int | None  # whose moment it is

    label: ClassVar[str]

    @property
    def matters(self) -> bool:
        """Whether it is told. Later entries can change that, so it is asked once the whole log has been read."""
        return True

    @abstractmethod
    def sentences(self, write: Writer) -> Lines: ...

    def tell(self, write: Writer) -> str:
        return " ".join(self.sentences(write))


@dataclass(eq=False)
class PlayersNote(Moment):
    author: str
    text: str
    sealed_in: int | None = None  # the turn

    label = "Note"

    @property
    def signature(self) -> str:
        return f"{self.author}, sealed in turn {self.sealed_in}" if self.sealed_in else self.author

    def sentences(self, write: Writer) -> Lines:
        yield write.plain(self.text)


@dataclass(eq=False)
class Martyrdom(Moment):
    martyred: Martyred

    label = "Martyr"

    def sentences(self, write: Writer) -> Lines:
        points = self.martyred.points
        gift = counted(points, "Faith Point") if points else "nothing"
        yield f"The martyrdom of {write.bold(self.martyred.piece.name)} gave back {gift}."


@dataclass(eq=False)
class SaintsFall(Moment):
    fell: SaintFell

    label = "Martyr"

    def sentences(self, write: Writer) -> Lines:
        cost = counted(self.fell.roll.faces[0], "Faith Point")
        yield f"The loss of {write.bold(self.fell.piece.name)} cost {cost}."
        if self.fell.forsaken:
            yield "That was more than the pool held, so no martyr gave anything back after it."


@dataclass(eq=False)
class Incident(Moment):
    """Pieces that left the table, broke or came back, outside any attack."""

    pieces: list[Ref]
    what: str  # such as "fled the table"

    label = "Field"

    def sentences(self, write: Writer) -> Lines:
        yield f"{bold_names(self.pieces, write)} {self.what}."


@dataclass(eq=False)
class PowerUsed(Moment):
    cast: PowerCast
    resisted: Resisted | None = None
    destiny: list[DestinySpent] = field(default_factory=list)
    settled: Settled | None = None
    words: str = ""

    label = "Power"

    def sentences(self, write: Writer) -> Lines:
        cast = self.cast
        at = f" at {write.bold(cast.target.name)}" if cast.target else ""
        yield f"{write.bold(cast.caster.name)} cast {write.bold(cast.power)}{at}."
        if resisted := self.resisted:
            totals = f"{resisted.faith_total} against {resisted.affinity_total}"
            yield f"{write.plain(resisted.hero.name)} resisted with {resisted.faith} Faith, and rolled {totals}."
        for spent in self.destiny:
            yield f"{write.bold(spent.piece.name)} turned the roll with {spent.points} Destiny."
        if self.settled:
            yield "The power was negated." if self.settled.negated else "The power took effect."
        if self.words:
            yield f"“{write.plain(self.words)}”"


@dataclass(eq=False)
class FaithAction(Moment):
    invoked: Invoked
    words: str = ""

    label = "Faith"

    def sentences(self, write: Writer) -> Lines:
        yield f"{write.bold(self.invoked.hero.name)} invoked {write.bold(self.invoked.action)}."
        if self.words:
            yield f"“{write.plain(self.words)}”"


@dataclass(eq=False)
class OtherLosses(Moment):
    """A player turn's losses that no other moment tells."""

    losses: Counter[Ref]

    label = "Losses"

    def sentences(self, write: Writer) -> Lines:
        lost = [f"{write.plain(unit.name)} lost {counted(count, 'model')}" for unit, count in self.losses.most_common()]
        yield f"{listed(lost)}."


@dataclass(eq=False)
class Scoring(Moment):
    scorer: str
    points: int
    score: tuple[int, int]

    label = "Score"

    def sentences(self, write: Writer) -> Lines:
        change = f"{'scored' if self.points > 0 else 'gave up'} {counted(abs(self.points), 'victory point')}"
        yield f"{write.plain(self.scorer)} {change}: {write.bold(f'{self.score[0]}–{self.score[1]}')}."
