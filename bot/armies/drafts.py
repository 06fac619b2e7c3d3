"""A list that is not mustered yet, in a form that can be stored, and read again with more answers."""

from dataclasses import dataclass, field, replace

from bot.armies.files import open_file
from bot.armies.lists import ArmyList
from bot.armies.rosters import Force, read_roster
from bot.armies.text import read_army


@dataclass(frozen=True, slots=True)
class Draft:
    content: str  # army text, or a roster's tree as JSON
    is_roster: bool = False
    answers: dict[str, str] = field(default_factory=dict)

    def read(self) -> ArmyList:
        if self.is_roster:
            return read_roster(Force.model_validate_json(self.content), self.answers)
        return read_army(self.content, self.answers)

    def answered(self, key: str, choice: str) -> "Draft":
        return replace(self, answers={**self.answers, key: choice})


def draft_of_file(data: bytes) -> Draft:
    written = open_file(data)
    if isinstance(written, str):
        return Draft(written)
    return Draft(written.model_dump_json(exclude_defaults=True), is_roster=True)
