"""A user's own data."""

from functools import partial

from discord import app_commands

from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_press, slash
from bot.chat.transport.reply import Audience, Reply, Style, Tone, button
from bot.reports import documents

group = app_commands.Group(name="privacy", description="What the bot keeps about you")


@group.command()
@slash
async def export(context: Context) -> Reply:
    """Download everything that the bot keeps about you."""
    context.check_rate()
    document = await context.storage.read_in_worker(
        documents.user_export, context.user, context.interaction.filesize_limit
    )
    return Reply("Your data", "Your games, actions, notes, armies and macros, on every server.", document=document)


@group.command()
@slash
async def forget(context: Context) -> Reply:
    """Remove your id, name, notes, armies and macros, once you confirm it."""
    text = (
        "This removes your id, name, notes, labels, saved armies and macros, on every server, and cannot be undone. "
        "You leave any game in play. Your moves and pieces stay in their games, under no name. "
        "Messages already posted, and the host's backups, keep their copies."
    )
    return Reply("Forget you?", text, [[button("Forget me", "forget", Style.DANGER)]], tone=Tone.WAITING)


@on_press("forget")
async def confirmed(context: Context) -> Reply:
    in_play = await context.referee.forget(context.user)
    context.afterwards += [context.storage.scrub, *(partial(_repaint, context, channel) for channel in in_play)]
    return Reply(
        "Forgotten", "The bot no longer holds anything that names you.", audience=Audience.PANEL, tone=Tone.QUIET
    )


async def _repaint(context: Context, channel: int) -> None:
    if match := await context.referee.match(channel):
        context.client.boards.mark(channel, match)
