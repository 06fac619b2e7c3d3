"""Chances, and how to write them."""

import bisect
import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    """`ways[i]` is the weight of `totals[i]` or more.

    Exploding dice have no greatest total. Their mean is exact, and so are their chances up to `exact_to`.
    """

    mean: Fraction
    totals: tuple[int, ...]
    ways: tuple[int, ...]
    exact_to: int | None = None

    @property
    def least(self) -> int:
        return self.totals[0]

    @property
    def most(self) -> int | None:
        return self.totals[-1] if self.exact_to is None else None

    def at_least(self, total: int) -> Fraction:
        if self.exact_to is not None and total > self.exact_to:
            raise ValueError(f"these odds are exact only up to {self.exact_to}")
        place = bisect.bisect_left(self.totals, total)
        return Fraction(self.ways[place], self.ways[0]) if place < len(self.totals) else Fraction()


def percent(chance: Fraction | float) -> str:
    """To the nearest whole percent, except that only certainty is 100% and only the impossible is 0%."""
    if 0 < chance * 100 < 1:
        return "<1%"
    if 99 < chance * 100 < 100:
        return ">99%"
    # `round` would take 12.5 down to 12.
    return f"{math.floor(chance * 100 + Fraction(1, 2))}%"
