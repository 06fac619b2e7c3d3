"""A game together with its people, as chat sees it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.reports.sentences import MarkdownWriter
from bot.rules.core.game import Game
from bot.rules.core.log import Person, PlayerNames


@dataclass(frozen=True)
class Match:
    """A channel's latest game, ended or not."""

    id: int
    seed: str = field(repr=False)
    name: str
    game: Game
    people: Mapping[int, Person]
    last_player: int  # a forgotten player's number is never given out again
    # For what several parts of a reply need, and is slow to work out. Each move makes a new Match, which starts afresh.
    worked_out: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def write(self) -> MarkdownWriter:
        return MarkdownWriter(PlayerNames(self.game, self.people))

    def after(self, game: Game) -> "Match":
        return Match(self.id, self.seed, self.name, game, self.people, self.last_player)

    def number_of(self, user: int) -> int | None:
        for number, person in self.people.items():
            if person.user == user:
                return number
        return None

    def admit(self, person: Person) -> tuple["Match", int]:
        number = self.number_of(person.user) or self.last_player + 1
        if self.people.get(number) == person:
            return self, number
        return replace(self, people={**self.people, number: person}, last_player=max(number, self.last_player)), number

    def admit_all(self, people: Sequence[Person]) -> tuple["Match", tuple[int, ...]]:
        match, numbers = self, []
        for person in people:
            match, number = match.admit(person)
            numbers.append(number)
        return match, tuple(numbers)
