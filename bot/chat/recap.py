"""The recap that follows the end of a game, and its copy in a campaign's log channel."""

import dataclasses
import logging
from functools import partial

import discord

from bot.chat.controls import controls
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply
from bot.referee import Match
from bot.reports import documents
from bot.reports.sentences import result
from bot.storage import campaigns

log = logging.getLogger(__name__)


async def post_recap(context: Context, match: Match) -> None:
    """It reads the whole log and draws, so it comes after the result and never holds that up."""
    assert match.game.result
    sides, picture = await context.storage.read_in_worker(documents.illustrated_recap, match.id)
    text = "\n\n".join([result(match.game.result, match.company), *sides])
    recap = Reply("📜 Recap", text, controls(match), Audience.PUBLIC, byline=match.name, document=picture)
    if match.game.counts:  # or anyone could post there, alone
        context.afterwards.append(partial(_copy_to_log_channel, context, recap))
    try:
        await context.interaction.followup.send(**recap.parts())
    except discord.NotFound:  # the result itself was not delivered, so there is nothing to follow
        await context.post_in_channel(recap)


async def _copy_to_log_channel(context: Context, recap: Reply) -> None:
    campaign, guild = await context.storage.read(campaigns.current, context.place.home), context.interaction.guild
    if not (guild and campaign.log) or campaign.log == context.place.channel:
        return
    # Permissions may have changed since the campaign began.
    home, log_channel = guild.get_channel(campaign.home), guild.get_channel(campaign.log)
    if home and isinstance(log_channel, discord.TextChannel) and no_wider(log_channel, home):
        await log_channel.send(**dataclasses.replace(recap, rows=(), footer=campaign.name).parts())
    else:
        log.warning("A recap was kept from channel %d, which is gone or has readers that its game lacks", campaign.log)


def no_wider(channel: discord.abc.GuildChannel, home: discord.abc.GuildChannel) -> bool:
    """Whether everyone who can see `channel` surely sees `home`. The members are unknown, so it errs towards no."""

    def viewers(of: discord.abc.GuildChannel, allowed: bool) -> set[int]:
        return {target.id for target, overwrite in of.overwrites.items() if overwrite.view_channel is allowed}

    if not viewers(home, False) and home.permissions_for(home.guild.default_role).view_channel:
        return True
    return viewers(home, False) <= viewers(channel, False) and viewers(channel, True) <= viewers(home, True)
