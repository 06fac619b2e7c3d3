"""Rolling some D6 against a need, and keeping the dice so that they can be told and checked."""

from collections.abc import Iterable

from bot.dice.chain import Stage
from bot.dice.cup import Cup, Roll
from bot.rules.core.game import Thrown
from bot.rules.core.writer import Detail, Lines, Writer
from bot.values import Value


class Handful(Value):
    need: Stage
    first: Roll
    again: Roll | None  # the rerolls, in the order of the dice that they replace

    @classmethod
    def roll(cls, cup: Cup, count: int, need: Stage) -> "Handful":
        first = cup.roll(count)
        rerolled = sum(face in need.rerolls for face in first.faces)
        return cls(need, first, cup.roll(rerolled) if rerolled else None)

    @property
    def faces(self) -> list[int]:
        """As they stand after any reroll."""
        if self.again is None:
            return list(self.first.faces)
        return [face for face in self.first.faces if face not in self.need.rerolls] + list(self.again.faces)

    @property
    def successes(self) -> int:
        return sum(face >= self.need.lowest_success for face in self.faces)

    def thrown(self, side: int, purpose: str) -> Iterable[Thrown]:
        return [Thrown(side, roll, purpose) for roll in (self.first, self.again) if roll]

    def tell(self, write: Writer) -> Lines:
        lowest = self.need.lowest_success
        again = f", rerolled: {write.dice(self.again.faces, lowest)}" if self.again else ""
        yield Detail(f"└ {write.dice(self.first.faces, lowest)}{again}")
