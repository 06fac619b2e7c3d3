"""A game's whole record, and the people in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.rules.core.game import Entry, Game
from bot.rules.core.replay import replay
from bot.rules.core.table import SIDES
from bot.rules.core.undo import Undone
from bot.values import Value


class Person(Value):
    user: int
    name: str


class PlayerNames(Value):
    """Turns a game's player numbers into names. Whoever has asked to be forgotten is not among `people`."""

    people: Mapping[int, Person]
    sides: tuple[str, ...]

    @classmethod
    def of(cls, game: Game, people: Mapping[int, Person]) -> "PlayerNames":
        players = game.credited if game.result else game.holders
        names = [[people[number].name for number in players(side) if number in people] for side in SIDES]
        return cls(people, tuple(map(_side_name, SIDES, names)))

    def player(self, number: int) -> str:
        person = self.people.get(number)
        return person.name if person else "A former player"

    def side(self, side: int) -> str:
        return self.sides[side]


def _side_name(side: int, names: list[str]) -> str:
    if len(names) > 2:
        return f"{names[0]} and {len(names) - 1} others"
    return " and ".join(names) or f"Side {side + 1}"


@dataclass
class Log:
    id: int
    seed: str
    people: Mapping[int, Person]
    entries: Sequence[Entry]

    @property
    def name(self) -> str:
        return self.entries[0].text

    @cached_property
    def game(self) -> Game:
        game = replay(self.entries)
        if not game.result:
            for forgotten in game.players.keys() - self.people.keys():
                game = game.with_player(forgotten, seated=False)
        return game

    @cached_property
    def names(self) -> PlayerNames:
        return PlayerNames.of(self.game, self.people)

    @cached_property
    def undone(self) -> frozenset[int]:
        return frozenset(undo.entry for entry in self.entries if (undo := entry.find(Undone)))

    @property
    def not_undone(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.number not in self.undone]

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.game.result else None
