"""A campaign's games as stories, read one at a time so that only one is ever in memory."""

from datetime import date

from sqlite_utils import Database

from bot.reports.honours import RollOfHonour
from bot.reports.story.story import Story, day_at
from bot.rules.core.log import FinishedLog
from bot.storage import campaigns, games
from bot.storage.campaigns import Campaign


class Chronicle:
    def __init__(self, db: Database, campaign: Campaign) -> None:
        self.name = campaign.name
        self.standings = campaigns.standings(db, campaign)
        self.games = campaigns.finished(db, campaign)
        self.honours = RollOfHonour()  # whole once every game has been read, which is why it comes last
        self._db = db

    def contents(self) -> list[tuple[str, date | None]]:
        """Each game's name, if it has one, and its day, without reading its log."""
        listings = games.listings_of(self._db, self.games)
        return [(game.name, day_at(game.at)) if game else ("", None) for game in map(listings.get, self.games)]

    def read(self, game_id: int) -> Story | None:
        """Also adds the game to the roll of honour. None if its record is damaged.

        Let go of one story before reading the next: a full game takes tens of megabytes.
        """
        try:
            story = Story(games.load(self._db, game_id, FinishedLog))
        except games.Damaged:
            return None
        self.honours.add(story)
        return story
