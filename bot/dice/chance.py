"""Chances, and how to write them."""

import bisect
from fractions import Fraction

from bot.values import Value


class Odds(Value):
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
    ways, out_of = chance.as_integer_ratio()
    if 0 < 100 * ways < out_of:
        return "<1%"
    if 99 * out_of < 100 * ways < 100 * out_of:
        return ">99%"
    return f"{nearest(chance, 100)}%"


def nearest(value: Fraction | float, parts: int) -> int:
    """How many hundredths, or other parts, it is. A half goes up, where `round` would take 12.5 down to 12."""
    numerator, denominator = value.as_integer_ratio()
    return (2 * parts * numerator + denominator) // (2 * denominator)
