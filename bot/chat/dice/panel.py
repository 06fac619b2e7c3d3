"""The Dice button: any usual roll with nothing to type."""

from bot.chat.dice.rolls import RollNamed
from bot.chat.dice.sealed import look_button
from bot.chat.panels import panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Reply, Style
from bot.chat.transport.taps import GameTap, button
from bot.match import Match
from bot.storage import secrets
from bot.storage.saved_items import MACROS

_COMMON = {
    "D6": "d6",
    "2D6": "2d6",
    "Higher of 2D6": "2d6kh1",
    "D3": "d3",
    "Scatter": "scatter",
    "Scatter 2D6": "scatter 2d6",
    "3D6": "3d6",
    "Highest of 3D6": "3d6kh1",
    "Artillery": "artillery",
}


class ChooseDice(GameTap):
    page: int = 0

    verb = "dice"
    in_any_game = True

    async def answer(self, context: Context, match: Match) -> Reply:
        macros = await context.storage.read(MACROS.names, context.user)
        sealed = await context.storage.read(secrets.unrevealed, match.id)
        looks = [look_button(secret) for secret in sealed if secret.reader == context.user]
        buttons = [button(label, RollNamed(dice)) for label, dice in _COMMON.items()]
        buttons += [button(name, RollNamed(name), Style.PRIMARY) for name in macros]
        text = "The common rolls, then your macros. /macro save adds one."
        if looks:
            text += " Last come the sealed rolls and notes that you can look at."
        return panel(self, match, "🎲 Dice", text, buttons + looks, lambda choice: choice)
