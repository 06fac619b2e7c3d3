"""Writing a chance."""

from fractions import Fraction


def percent(chance: Fraction | float) -> str:
    """To the nearest whole percent, except that only certainty is 100% and only the impossible is 0%."""
    if 0 < chance * 100 < 1:
        return "<1%"
    if 99 < chance * 100 < 100:
        return ">99%"
    return f"{(chance * 200 + 1) // 2:.0f}%"
