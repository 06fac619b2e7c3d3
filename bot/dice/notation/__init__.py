"""Reading what a player typed."""

from bot.dice.notation.mistakes import Misread
from bot.dice.notation.reader import read, read_chain, with_count
from bot.dice.reading import Reading

__all__ = ["Misread", "Reading", "read", "read_chain", "with_count"]
