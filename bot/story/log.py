"""A game's whole record, and the people in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.phrasing import listed
from bot.rules.entries import Entry
from bot.rules.events import Undone
from bot.rules.fold import replay, unseat
from bot.rules.state import Game

UNNAMED = "A game of Faithkeeper"


class Person(NamedTuple):
    user: int
    name: str


class Company(NamedTuple):
    """Turns a game's player numbers into names. Whoever has asked to be forgotten is not among `people`."""

    game: Game
    people: Mapping[int, Person]

    def name(self, player: int) -> str:
        person = self.people.get(player)
        return person.name if person else "A former player"

    def side(self, side: int) -> str:
        players = self.game.credited(side) if self.game.result else self.game.holders(side)
        names = [self.people[player].name for player in players if player in self.people]
        if len(names) > 2:
            return f"{names[0]} and {len(names) - 1} others"
        return listed(names) or f"Side {side + 1}"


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
        for forgotten in () if game.result else game.players.keys() - self.people.keys():
            game = unseat(game, forgotten)
        return game

    @property
    def company(self) -> Company:
        return Company(self.game, self.people)

    @cached_property
    def undone(self) -> frozenset[int]:
        return frozenset(undo.entry for entry in self.entries if (undo := entry.find(Undone)))

    @property
    def standing(self) -> list[Entry]:
        """The entries that were not undone."""
        return [entry for entry in self.entries if entry.number not in self.undone]

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.game.result else None
