"""Playing again: the same people on the same sides, each with one tap for the army that they had."""

from collections.abc import Collection

from bot.chat.game.commands import open_game
from bot.chat.moves import play_with
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, shared_button
from bot.match import Match
from bot.referee import Press
from bot.refusal import Refusal
from bot.rules.core.game import Game
from bot.rules.core.muster import Muster, full_strength
from bot.rules.core.seats import Setup
from bot.rules.core.table import SIDES
from bot.rules.rulebook import fingerprint
from bot.storage import games


class Rematch(GameTap):
    verb = "rematch"

    async def answer(self, context: Context, match: Match) -> Reply:
        if not context.takes_part(match):
            raise Refusal("A rematch is for this game's players or its master to call. /game start opens your own.")
        game, people = match.game, match.people
        sides = [[people[player] for player in game.holders(side) if player in people] for side in SIDES]
        armies = tuple(side for side in SIDES if game.table.army(side))
        return await open_game(context, "Rematch", sides, Setup(game.table_dice, game.table.edition, armies))


class SameArmy(GameTap):
    verb = "same-army"

    def useful_to(self, match: Match) -> Collection[int]:
        return _yet_to_muster(match.game)

    async def answer(self, context: Context, match: Match) -> Reply:
        sides = [side for side in context.sides(match) if side in _yet_to_muster(match.game)]
        if not sides:
            raise Refusal("Your army is on the table already, or you had none in the last game. Muster adds one.")
        channel = context.place.channel
        earlier_id = await context.storage.read(games.previous, channel, match.id)
        earlier = await context.referee.match_by_id(channel, earlier_id)
        muster = Muster(full_strength(earlier.game.table, sides[0]), sides[0])
        return await play_with(context, muster, Press(match.id, fingerprint(match.game, muster)))


def _yet_to_muster(game: Game) -> list[int]:
    return [side for side in game.earlier_armies if not game.table.army(side)]


def rematch_buttons(match: Match) -> list[Button]:
    if match.game.result:
        return [game_button("Rematch", match, Rematch(), Style.PRIMARY)]
    return shared_button("Same army", match, SameArmy(), Style.GOOD)
