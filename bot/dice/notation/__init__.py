"""Reading what a player typed."""

from bot.dice.notation.macros import read_with_macros
from bot.dice.notation.mistakes import Misread
from bot.dice.notation.reader import read, read_chain
from bot.dice.reading import Reading

__all__ = ["Misread", "Reading", "read", "read_chain", "read_with_macros"]
