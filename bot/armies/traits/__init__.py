"""Traits, such as "ld 9" and "veteran with eviscerator": reading them, and applying them to a profile."""

from bot.armies.traits.edits import Revision, read_edit

__all__ = ["Revision", "read_edit"]
