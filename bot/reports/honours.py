"""The roll of honour: what each player's units have done over a campaign. A unit is known by its name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bot.names import name_key
from bot.phrasing import counted
from bot.reports.story.story import PieceRecord, Story
from bot.rules.core.log import Person
from bot.rules.core.profiles import Kind
from bot.storage.honours import ArmyRecord, UnitRecord

_REPEAT_NUMBER = re.compile(r" \d+(?= Veteran$| Priest$|$)")  # as in "Canoness 2" and "Agna 2 Veteran"


@dataclass(slots=True)
class Honours:
    name: str
    follower: bool  # a Veteran or a Priest
    battles: int = 0
    acts: int = 0
    kills: int = 0
    martyrdoms: int = 0

    @property
    def deeds(self) -> int:
        return self.acts + self.kills + self.martyrdoms

    def __str__(self) -> str:
        counts = {"battle": self.battles, "Act": self.acts, "kill": self.kills, "martyrdom": self.martyrdoms}
        return ", ".join(counted(count, what) for what, count in counts.items() if count)


@dataclass
class PlayersHonours:
    name: str = ""  # as in their latest game
    by_name: dict[str, Honours] = field(default_factory=dict)

    @property
    def units(self) -> list[Honours]:
        """The most deeds first. A Veteran or a Priest is listed once she has one of her own."""
        units = [unit for unit in self.by_name.values() if unit.deeds or not unit.follower]
        return sorted(units, key=lambda unit: (-unit.deeds, -unit.battles, unit.name))


class RollOfHonour:
    def __init__(self) -> None:
        self._players: dict[int, PlayersHonours] = {}

    @property
    def players(self) -> list[PlayersHonours]:
        return sorted((player for player in self._players.values() if player.by_name), key=lambda p: name_key(p.name))

    def add(self, story: Story) -> None:
        """A game that is not in the standings earns no honours."""
        game, people = story.log.game, story.log.people
        for _, player, units in army_records(story):
            if player in people and game.outcome_for(player):
                self.add_army(people[player], units)

    def add_army(self, person: Person, units: Iterable[UnitRecord]) -> None:
        player = self._players.setdefault(person.user, PlayersHonours())
        player.name = person.name
        for name, follower, acts, kills, martyrdoms in units:
            key = name_key(name)
            if key not in player.by_name:
                player.by_name[key] = Honours(name, follower)
            unit = player.by_name[key]
            unit.battles += 1
            unit.acts += acts
            unit.kills += kills
            unit.martyrdoms += martyrdoms


def army_records(story: Story) -> list[ArmyRecord]:
    """One for each player, whether or not the game counts, since a moderator can correct that."""
    return [
        ArmyRecord(story.log.id, number, list(_unit_records(story, player.side)))
        for number, player in story.log.game.players.items()
    ]


def _unit_records(story: Story, side: int) -> Iterator[UnitRecord]:
    for name, record in _own_names(story.armies[side], story.armies[1 - side]):
        follower, deeds = record.piece.profile.kind in (Kind.VETERAN, Kind.PRIEST), record.deeds
        yield name, follower, deeds.acts, deeds.kills, deeds.martyrdoms


def _own_names(army: list[PieceRecord], enemies: list[PieceRecord]) -> Iterator[tuple[str, PieceRecord]]:
    """A Canoness who was "Canoness 2" for one game, because the enemy had one too, keeps her record."""
    enemy_names = {enemy.piece.name for enemy in enemies}
    for record in army:
        name = record.piece.name
        unnumbered = _REPEAT_NUMBER.sub("", name)
        if unnumbered in enemy_names:
            enemy_names.remove(unnumbered)
            name = unnumbered
        yield name, record
