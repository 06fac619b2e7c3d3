"""A user's own data."""

from functools import partial

from discord import app_commands

from bot.chat.door import on_press, slash
from bot.chat.reply import Audience, Reply, Style, Tone, button
from bot.chat.visit import Visit
from bot.store import reports

group = app_commands.Group(name="privacy", description="What the bot keeps about you")


@group.command()
@slash
async def export(visit: Visit) -> Reply:
    """Download everything that the bot keeps about you."""
    visit.check_rate()
    document = await visit.store.read_aside(reports.user_export, visit.user, visit.interaction.filesize_limit)
    return Reply("Your data", "Your games, actions, notes, armies and macros, on every server.", document=document)


@group.command()
@slash
async def forget(visit: Visit) -> Reply:
    """Remove your id, name, notes, armies and macros, once you confirm it."""
    text = (
        "This removes your id, name, notes, labels, saved armies and macros, on every server, and cannot be undone. "
        "You leave any game in play. Your moves and pieces stay in their games, under no name. "
        "Messages already posted, and the host's backups, keep their copies."
    )
    return Reply("Forget you?", text, [[button("Forget me", "forget", Style.DANGER)]], tone=Tone.WAITING)


@on_press("forget")
async def confirmed(visit: Visit) -> Reply:
    in_play = await visit.referee.forget(visit.user)
    visit.afterwards += [visit.store.scrub, *(partial(_repaint, visit, channel) for channel in in_play)]
    return Reply(
        "Forgotten", "The bot no longer holds anything that names you.", audience=Audience.PANEL, tone=Tone.QUIET
    )


async def _repaint(visit: Visit, channel: int) -> None:
    if match := await visit.referee.match(channel):
        visit.client.boards.mark(channel, match)
