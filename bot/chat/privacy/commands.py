"""A user's own data."""

from functools import partial

from discord import app_commands

from bot.chat.downloads import prepare_download
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button
from bot.refusal import Refusal
from bot.reports import documents
from bot.storage.database import Unavailable

group = app_commands.Group(name="privacy", description="What the bot keeps about you")

_WHAT_IS_KEPT = """\
The bot does not read messages. It keeps, on its host's machine and only in order to run your games:
- your Discord id and display name, in each game and open roll-off that you take part in
- your moves, dice, results and notes, and the names and labels that you type
- your sealed rolls and notes, and who may look at each
- your saved armies and macros, those that you can still restore, and the army lists that are kept for you to fix

/privacy export gives you a copy, and /privacy forget removes you. \
A server's games are deleted 30 days after it removes the bot, \
and those of a direct or group message 180 days after its last move."""

_WHAT_IS_FORGOTTEN = """\
This cannot be undone. Everywhere, it removes:
- your id and name, and your seat in any game in play
- your place in the standings, and your record in /stats
- your notes, roll labels and reasons, and the names that you gave to games
- your own words in marks, and the names that you typed for powers and Faith actions that no piece has
- your saved armies and macros, including those that you could restore
- your sealed rolls and notes, and your place in any open roll-off

Your moves, dice and pieces stay in their games, as "A former player". Pieces and campaigns keep their names. \
Messages already posted, and the host's backups, keep their copies."""

_NOT_FINISHED = """\
The bot cannot use its database, so you are not forgotten yet, though some of your data may be gone. \
Try again in a moment, and tell whoever hosts the bot if it goes on."""


def _policy_link(context: Context) -> str:
    """A closing paragraph with the policy that the host gave to Discord, if there is one."""
    application = context.client.application
    if application and application.privacy_policy_url:
        return f"\n\n[This bot's privacy policy](<{application.privacy_policy_url}>)"
    return ""


@group.command()
@slash
async def policy(context: Context) -> Reply:
    """Read what the bot keeps, and for how long."""
    return Reply("Privacy", _WHAT_IS_KEPT + _policy_link(context))


@group.command()
@slash
async def export(context: Context) -> Reply:
    """Download everything that the bot keeps about you."""
    context.check_rate()
    document = await prepare_download(context, documents.user_data, context.user)
    return Reply("Your data", "Your games, actions, notes, armies and macros, from everywhere.", document=document)


@group.command()
@slash
async def forget(context: Context) -> Reply:
    """Remove your id, name, words, standings, armies and macros, once you confirm it."""
    rows = [[button("Forget me", Forget(), Style.DANGER)]]
    return Reply("Forget you?", _WHAT_IS_FORGOTTEN + _policy_link(context), rows, tone=Tone.WAITING)


class Forget(Tap):
    verb = "forget"

    async def answer(self, context: Context) -> Reply:
        context.check_rate()
        try:
            channels = await context.referee.forget(context.user)
        except Unavailable:  # whose own words say that nothing happened
            raise Refusal(_NOT_FINISHED) from None
        for channel in channels:
            context.afterwards.append(partial(_repaint, context, channel))
        if await context.storage.wipe_erased():
            text = "Your id, your name and your words are deleted."
        else:
            text = (
                "Your id, your name and your words are deleted, and nobody can see them through the bot. "
                "They are not yet wiped from its disk, which is in use. It will keep trying until they are."
            )
        return Reply("Forgotten", text, audience=Audience.PANEL, tone=Tone.QUIET)


async def _repaint(context: Context, channel: int) -> None:
    if match := await context.referee.match(channel):
        context.services.boards.mark(channel, match.id)


PRIVACY = Feature(commands=[group], taps=[Forget])
