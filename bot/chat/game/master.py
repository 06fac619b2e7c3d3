"""How a moderator who was only watching becomes a game's master."""

from bot.chat.moves import play
from bot.chat.transport.context import Context
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import Reply, Style
from bot.chat.transport.taps import GameTap, game_button
from bot.match import Match
from bot.refusal import Refusal
from bot.rules.core.refusals import NotYetMaster
from bot.rules.core.seats import BecomeMaster


class MasterGame(GameTap):
    verb = "master"

    async def answer(self, context: Context, match: Match) -> Reply:
        return await play(context, match, BecomeMaster())


def offer_to_master(match: Match, refusal: Refusal) -> Reply | None:
    if not isinstance(refusal, NotYetMaster):
        return None
    reply = refused(refusal)
    reply.text += " As its game master you can narrate, roll and correct either side, all marked as yours."
    reply.rows = [[game_button("Be the game master", match, MasterGame(), Style.PRIMARY)]]
    return reply
