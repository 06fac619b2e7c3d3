"""Rolling dice, and writing up what fell."""

from bot.dice.rolling.roller import Result, roll

__all__ = ["Result", "roll"]
