"""Victory points. Missions stay with the players, so the bot only keeps the count."""

from collections.abc import Hashable

from bot.rules.core.corrections import adjust_side
from bot.rules.core.game import Entry, Event, Game, Heading
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.stores import Store
from bot.rules.core.writer import Lines, Writer


class Scored(Event, tag="scored"):
    side: int

    def heading(self, entry: Entry) -> Heading:
        return Heading("🏆 Score")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"The score of {write.bold(write.side(self.side))} changes."


class Score(ButtonAction):
    side: int
    points: int

    verb = "score"
    stale = "the score has changed since"

    def relies_on(self, game: Game) -> Hashable:
        return game.table.victory_points[self.side]

    def decide(self, ruling: Ruling) -> None:
        ruling.record(Scored(self.side))
        adjust_side(ruling, Store.VICTORY_POINTS, self.side, self.points)
