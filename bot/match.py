"""A game together with its people, as chat sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from bot.reports.sentences import MarkdownWriter
from bot.rules.core.game import Game
from bot.rules.core.log import Person, PlayerNames
from bot.values import Value, copy_with

T = TypeVar("T")


class Match(Value):
    """A channel's latest game, ended or not."""

    id: int
    seed: str
    name: str
    game: Game
    people: Mapping[int, Person]
    last_player: int  # a forgotten player's number is never given out again
    write: MarkdownWriter
    worked_out: dict[str, tuple[object, Any]]  # for `remembered`, and handed on from move to move

    @classmethod
    def of(cls, id: int, seed: str, name: str, game: Game, people: Mapping[int, Person], last_player: int) -> "Match":
        return cls(id, seed, name, game, people, last_player, MarkdownWriter(PlayerNames.of(game, people)), {})

    def __repr__(self) -> str:
        return f"Match({self.id})"  # the seed is secret

    def after(self, game: Game) -> "Match":
        if game.seated == self.game.seated and not game.result:  # so the sides have the same names
            return copy_with(self, game=game)
        return Match.of(self.id, self.seed, self.name, game, self.people, self.last_player)

    def remembered(self, name: str, depends_on: object, work_out: Callable[[], T]) -> T:
        """A part of a reply that most moves leave as it is. It is worked out again once `depends_on` has changed.

        A change of players, of their names or of the result forgets everything.
        """
        known: tuple[object, T] | None = self.worked_out.get(name)
        if known is None or known[0] != depends_on:
            known = self.worked_out[name] = depends_on, work_out()
        return known[1]

    def number_of(self, user: int) -> int | None:
        for number, person in self.people.items():
            if person.user == user:
                return number
        return None

    def admit(self, person: Person) -> tuple["Match", int]:
        number = self.number_of(person.user) or self.last_player + 1
        if self.people.get(number) == person:
            return self, number
        people = {**self.people, number: person}
        return Match.of(self.id, self.seed, self.name, self.game, people, max(number, self.last_player)), number

    def admit_all(self, people: Sequence[Person]) -> tuple["Match", tuple[int, ...]]:
        match, numbers = self, []
        for person in people:
            match, number = match.admit(person)
            numbers.append(number)
        return match, tuple(numbers)
