"""Rolling dice, and writing up what fell."""

from bot.dice.rolling.roller import Result, roll
from bot.dice.rolling.stages import StageRoll, roll_shots, roll_stage

__all__ = ["Result", "StageRoll", "roll", "roll_shots", "roll_stage"]
