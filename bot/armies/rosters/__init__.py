"""Roster files from BattleScribe and New Recruit.

parsing.py reads the tree, counting.py finds its units and their models, and reader.py makes the army.
"""

from bot.armies.rosters.parsing import from_json, from_xml
from bot.armies.rosters.reader import read_roster
from bot.armies.rosters.tree import Force

__all__ = ["Force", "from_json", "from_xml", "read_roster"]
