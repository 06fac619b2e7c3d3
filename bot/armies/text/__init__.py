"""Army text: a list as people type it, or as an app exports it.

lines.py and outline.py find the units, with titles.py, exports.py and unindented.py. For each, heads.py and naming.py
read its name, contents.py sorts the rest with models.py, inner_units.py and unread.py, and sizes.py settles its size.
"""

from bot.armies.doubts import Answers, Remarks
from bot.armies.lists import ArmyList, enlist
from bot.armies.text.entries import EntryReader
from bot.armies.text.exports import is_of_later_edition
from bot.armies.text.lines import read_line
from bot.armies.text.outline import read_outline
from bot.armies.traits.marks import RunTogether
from bot.names import name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import Army

__all__ = ["MAX_TEXT", "RunTogether", "read_army"]

MAX_TEXT = 40_000


def read_army(text: str, answers: Answers | None = None, *, flattened: bool = False) -> ArmyList:
    """The army in a text. `flattened` says that its line ends may have become spaces, as in a slash option."""
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"Army text can run to {MAX_TEXT:,} characters. Leave out the notes and gear, or add it in parts."
        )
    try:
        return _read(text, Remarks(answers or {}), flattened=flattened)
    except RunTogether as refusal:
        if flattened:
            raise
        # The player has seen these lines as lines, so another box would not help.
        raise Refusal(str(refusal)) from None


def _read(text: str, remarks: Remarks, *, flattened: bool) -> ArmyList:
    lines = [read_line(number, raw, flattened=flattened) for number, raw in enumerate(text.splitlines(), start=1)]
    outline = read_outline(lines, remarks)
    is_later = outline.is_export and is_of_later_edition(text)
    entries = EntryReader(remarks, outline.is_export, is_later, flattened).read_all(outline.units)
    if not entries:
        raise Refusal("There are no pieces in that. Write one a line, such as “10 Battle Sisters, veteran”.")
    army_list = enlist(entries, remarks)
    if flattened:
        _check_joins(army_list.draft)
    return army_list


def _check_joins(army: Army) -> None:
    """In "joins Empire Barge Escort", the name of the unit has swallowed the next entry."""
    names = {name_key(recruit.profile.name) for recruit in army}
    for recruit in army:
        words = recruit.joins.split() if isinstance(recruit.joins, str) else []
        for end in range(1, len(words)):
            if name_key("".join(words[:end])) in names and not "".join(words[end:]).isdecimal():
                raise RunTogether
