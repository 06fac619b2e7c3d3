"""A campaign's games as stories, read one at a time so that only one is ever in memory."""

from datetime import date
from functools import cached_property, reduce

from sqlite_utils import Database

from bot.reports.honours import RollOfHonour
from bot.reports.story.story import Story, day_at
from bot.rules.core.game import Game, GameEvent
from bot.rules.core.log import Log
from bot.rules.core.replay import table_after
from bot.rules.core.undo import Undone
from bot.storage import campaigns, games
from bot.storage.campaigns import Campaign
from bot.values import copy_with


class FinishedLog(Log):
    """Its `game` has only what a story needs: the players, the result and the final table.

    A full replay also counts dice and keeps moves to undo, which adds half a second to a chronicle of 500 games.
    """

    @cached_property
    def game(self) -> Game:
        game = Game(entries=self.entries[-1].number)
        for entry in self.entries:
            for event in entry.events:
                if isinstance(event, GameEvent) and not isinstance(event, Undone):
                    game = event.apply(game, entry)
            author = game.players.get(entry.author)
            if author and not author.played and entry.events[0].counts_as_play:
                game = game.with_player(entry.author, played=True)
        return copy_with(game, table=reduce(table_after, self.not_undone, game.table))


class Chronicle:
    def __init__(self, db: Database, campaign: Campaign) -> None:
        self.name = campaign.name
        self.standings = campaigns.standings(db, campaign)
        self.games = campaigns.finished(db, campaign)
        self.honours = RollOfHonour()  # complete only once every game has been read, so a chronicle ends with it
        self._db = db

    def contents(self) -> list[tuple[str, date | None]]:
        """Each game's name, if it has one, and its day, without reading its log."""
        listings = games.listings_of(self._db, self.games)
        return [(game.name, day_at(game.at)) if game else ("", None) for game in map(listings.get, self.games)]

    def read(self, game_id: int) -> Story | None:
        """Also adds the game to the roll of honour. None if its record is damaged.

        Let go of one story before reading the next: a full game takes tens of megabytes.
        """
        story = story_of(self._db, game_id)
        if story:
            self.honours.add(story)
        return story


def story_of(db: Database, finished_game: int) -> Story | None:
    """None if its record is damaged."""
    try:
        return Story(games.load(db, finished_game, FinishedLog))
    except games.Damaged:
        return None
