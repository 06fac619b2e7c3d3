"""A list that is not mustered yet, in a form that can be stored, and read again with more answers."""

from collections.abc import Mapping

import msgspec

from bot.armies.files import open_file
from bot.armies.lists import ArmyList
from bot.armies.rosters import Force, read_roster
from bot.armies.text import read_army
from bot.values import Value, copy_with


class Draft(Value):
    content: str  # army text, or a roster's tree as JSON
    is_roster: bool = False
    answers: Mapping[str, str] = {}

    def read(self) -> ArmyList:
        if self.is_roster:
            return read_roster(msgspec.json.decode(self.content, type=Force), self.answers)
        return read_army(self.content, self.answers)

    def answered(self, key: str, choice: str) -> "Draft":
        return copy_with(self, answers={**self.answers, key: choice})


def draft_of_file(data: bytes) -> Draft:
    written = open_file(data)
    if isinstance(written, str):
        return Draft(written)
    return Draft(msgspec.json.encode(written).decode(), is_roster=True)
