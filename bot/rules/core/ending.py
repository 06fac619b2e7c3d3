"""How a game ends, and whether its result counts."""

from collections.abc import Hashable
from typing import Literal

from bot.rules.core.game import Entry, Game, GameEvent, Heading, Result
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import SIDES
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with

How = Literal["alone", "conceded", "agreed", "moderator", "corrected"]


def tell_result(result: Result, write: Writer) -> str:
    if result.abandoned:
        return "Abandoned, with no result."
    verdict = "A draw." if result.winner is None else f"Victory for {write.bold(write.side(result.winner))}."
    return verdict if result.counts else f"{verdict} It does not count, since no second person played."


class Ended(GameEvent, tag="ended"):
    winner: int | None
    abandoned: bool
    how: How
    counts: bool

    @property
    def result(self) -> Result:
        return Result(self.winner, self.abandoned, self.counts)

    def apply(self, game: Game, entry: Entry) -> Game:
        return copy_with(game, result=self.result)

    def heading(self, entry: Entry) -> Heading:
        return Heading("🏁 The result is corrected" if self.how == "corrected" else "🏁 The game is over")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield tell_result(self.result, write)
        did = {
            "conceded": "conceded",
            "moderator": "ended it as a moderator",
            "corrected": "corrected the result as a moderator",
        }
        yield f"{write.plain(write.player(entry.author))} {did.get(self.how, 'ended the game')}."


class End(ButtonAction):
    winner: int | None = None
    abandoned: bool = False
    as_moderator: bool = False
    alone: bool = False  # without waiting for an opponent who never came

    verb = "end"
    stale = "the game has moved on since"
    allowed_when_full = True
    allowed_after_end = True

    def relies_on(self, game: Game) -> Hashable:
        return game.entries if game.result else game.last_change, tuple(game.invited), game.departures

    def decide(self, ruling: Ruling) -> None:
        game, how = ruling.game, self._how(ruling)
        ruling.record(Ended(self.winner, self.abandoned, how, self.result(game, ruling.player).counts))

    def _how(self, ruling: Ruling) -> How:
        game = ruling.game
        if game.result or self.as_moderator:
            if not ruling.request.actor.moderator:
                what = "correct the result of a game that has ended" if game.result else "end a game for its players"
                raise RuleRefusal(f"Only a moderator (Manage Messages) can {what}.")
            return "corrected" if game.result else "moderator"
        side = ruling.own_side()
        if asked := self.must_agree(game, side):
            ruling.needs_consent(asked, side)
            return "agreed"
        return "conceded" if self.winner == 1 - side else "alone"

    def must_agree(self, game: Game, side: int) -> list[int]:
        """Whose tap it takes for that side to end the game like this."""
        other = 1 - side
        if game.who_played(other):
            return [] if self.winner == other else game.holders(other)
        return [] if self.alone or self.abandoned else game.holders(other)

    def result(self, game: Game, player: int | None) -> Result:
        """What that player's ending would come to, once anyone who must agree has."""
        played = {side for side in SIDES if game.who_played(side)}
        own = game.side_of(player)
        if own is not None and not self.as_moderator:
            played.add(own)
            if self.must_agree(game, own):
                played.add(1 - own)
        counts = not self.abandoned and (len(played) == len(SIDES) or game.counts)
        return Result(self.winner, self.abandoned, counts)
