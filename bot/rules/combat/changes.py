"""A player's changes to the numbers of an attack. A special rule that the bot lacks is played with these."""

import re
import string
from collections.abc import Sequence
from enum import StrEnum

from bot.rules.core.refusals import RuleRefusal
from bot.values import Value

MAX_WRITTEN = 36  # characters, which is the room left in a button
EVERY_ROW = ""

_ROW_LETTERS = string.ascii_uppercase
MAX_ROWS = len(_ROW_LETTERS)


class Setting(StrEnum):
    """Each value is the letter that a button holds it as."""

    MODELS = "m"  # at most this many take part; 0 leaves the weapon out
    DICE = "d"  # for each model
    HIT = "h"  # 1 needs no roll
    STRENGTH = "s"
    WOUND = "w"
    SAVE = "a"  # the target's armour save, whatever the AP; NO_SAVE for none
    INITIATIVE = "i"
    REROLL_HITS = "r"
    REROLL_WOUNDS = "q"
    SCATTER = "b"  # 1 scatters a blast, and 0 rolls to hit with it
    COVERED = "c"  # the models under a template
    FACING = "f"  # 0 is the front, 1 the side and 2 the rear
    KEEP_PHASE = "k"


class Change(Value):
    row: str  # a volley's name, or EVERY_ROW of the attacker's
    setting: Setting
    value: int


Changes = tuple[Change, ...]


def value_of(changes: Changes, setting: Setting, row: str = EVERY_ROW) -> int | None:
    """The latest change that reaches that row."""
    for change in reversed(changes):
        if change.setting is setting and change.row in (row, EVERY_ROW):
            return change.value
    return None


def with_change(changes: Changes, row: str, setting: Setting, value: int | None) -> Changes:
    """A value of None puts the bot's own number back."""
    others = tuple(change for change in changes if (change.row, change.setting) != (row, setting))
    return others if value is None else (*others, Change(row, setting, value))


def write_changes(changes: Changes, rows: Sequence[str]) -> str:
    """For a button: `Am5*r1` lets 5 models fire the first row's weapon, and rerolls every row's misses."""
    letters = {EVERY_ROW: "*", **dict(zip(rows, _ROW_LETTERS, strict=False))}
    text = "".join(f"{letters[c.row]}{c.setting}{c.value}" for c in changes if c.row in letters)
    if len(text) > MAX_WRITTEN:
        raise RuleRefusal("That is more changes than one attack holds. Take one back, or change all weapons at once.")
    return text


def read_changes(text: str, rows: Sequence[str]) -> Changes:
    names = {"*": EVERY_ROW, **dict(zip(_ROW_LETTERS, rows, strict=False))}
    found = re.findall(r"([A-Z*])([a-z])(\d+)", text)  # such as Am5
    return tuple(Change(names[row], Setting(setting), int(value)) for row, setting, value in found if row in names)
