"""The exact odds of a roll. Importing this loads icepool, which reading and rolling do without."""

from bot.dice.odds.exact import describe, is_quick, odds

__all__ = ["describe", "is_quick", "odds"]
