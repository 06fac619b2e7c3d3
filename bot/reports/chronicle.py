"""A campaign's games as stories, read one at a time so that only one is ever in memory."""

from collections.abc import Iterator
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
        self.honours = RollOfHonour()  # whole once the stories have been read, which is why it comes last
        self._db = db

    def contents(self) -> list[tuple[str, date | None]]:
        """Each game's name, if it has one, and its day, without reading its log."""
        listings = games.listings_of(self._db, self.games)
        return [(game.name, day_at(game.at)) if game else ("", None) for game in map(listings.get, self.games)]

    def stories(self) -> Iterator[Story | None]:
        for story in stories(self._db, self.games):
            if story:
                self.honours.add(story)
            yield story


def stories(db: Database, game_ids: list[int]) -> Iterator[Story | None]:
    """None for a game whose record is damaged."""
    for game_id in game_ids:
        try:
            yield Story(games.load(db, game_id, FinishedLog))
        except games.Damaged:
            yield None
