"""Across games. Everything here stays within one channel and its public threads, whose readers are the same."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range

from bot.chat.door import on_press, slash
from bot.chat.links import link
from bot.chat.panels import listing
from bot.chat.recap import no_wider
from bot.chat.reply import Audience, Reply
from bot.chat.visit import Visit
from bot.refusal import Refusal
from bot.store import campaigns, reports
from bot.store.campaigns import Campaign
from bot.story.fairness import verdict
from bot.story.text import bold

group = app_commands.Group(name="campaign", description="The games of this channel and its threads")


class _TextChannel(app_commands.Transformer):
    """A text channel as the interaction gives it, with the asker's own permissions there."""

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text]  # noqa: RUF012

    async def transform(self, interaction: discord.Interaction, value: AppCommandChannel) -> AppCommandChannel:
        return value


def _check_log_channel(visit: Visit, chosen: AppCommandChannel) -> None:
    if not (chosen.permissions.view_channel and chosen.permissions.send_messages):
        raise Refusal("You cannot post in that channel, so the bot will not post there for you. Choose another.")
    channel, guild = chosen.resolve(), visit.interaction.guild
    home = guild.get_channel(visit.place.home) if guild else None
    if not (channel and home):
        raise Refusal("The bot cannot tell who reads this channel, so its recaps stay here. Leave out log.")
    if not no_wider(channel, home):
        raise Refusal(
            "People who cannot read this channel may be able to read that one, and recaps would show them its games. "
            "Choose a channel with the same readers, or fewer."
        )
    own = channel.permissions_for(channel.guild.me)
    if not (own.view_channel and own.send_messages and own.embed_links and own.attach_files):
        raise Refusal("The bot needs View Channel, Send Messages, Embed Links and Attach Files in that channel.")


@group.command()
@slash
async def start(
    visit: Visit, name: Range[str, 1, 100], log: app_commands.Transform[AppCommandChannel, _TextChannel] | None = None
) -> Reply:
    """Begin a new campaign here, with fresh standings. For moderators.

    Args:
        name: Its name
        log: A channel to send each game's recap to
    """
    visit.check_may_post()
    if not visit.caller.moderator:
        raise Refusal("Only a moderator (Manage Messages) starts a campaign. Ask one.")
    if log:
        _check_log_channel(visit, log)
    campaign = Campaign(visit.place.home, visit.caller.interaction, name, log.id if log else None)
    await visit.store.write(campaigns.start, campaign, visit.place)
    text = f"{bold(name)} begins. Every game that ends from now on in <#{campaign.home}> or its public threads counts."
    return Reply(
        "🏆 A campaign begins", text + (f" Recaps go to <#{log.id}>." if log else ""), audience=Audience.PUBLIC
    )


async def _campaign(visit: Visit) -> Campaign:
    visit.check_may_read()
    visit.check_rate()
    return await visit.store.read(campaigns.current, visit.place.home)


@on_press("standings")
async def standings_page(visit: Visit, page: int = 0) -> Reply:
    campaign = await _campaign(visit)
    lines = [
        f"`{place}` {bold(s.name)}\n{_record(s.won, s.drawn, s.lost)}"
        for place, s in enumerate(await visit.store.read(campaigns.standings, campaign), 1)
    ]
    nothing = ["No game between two players has ended with a result yet."]
    reply = listing("🏆 Standings", lines or nothing, page, partial(link, "standings"))
    reply.byline = campaign.name
    return reply


def _record(won: int, drawn: int, lost: int) -> str:
    return f"{won + drawn + lost} played: {won} won, {drawn} drawn, {lost} lost"


@group.command()
@slash
async def standings(visit: Visit) -> Reply:
    """Played, won, drawn and lost."""
    reply = await standings_page(visit)
    reply.audience = Audience.PUBLIC
    return reply


@group.command()
@slash
async def chronicle(visit: Visit) -> Reply:
    """Download the whole story: the standings, and a report of each finished game."""
    campaign = await _campaign(visit)
    document = await visit.store.read_aside(reports.chronicle, campaign, visit.interaction.filesize_limit)
    return Reply("📜 Chronicle", "Every finished game, in order.", byline=campaign.name, document=document)


@app_commands.command()
@slash
async def stats(visit: Visit, player: discord.User | None = None) -> Reply:
    """A player's record here, and a verdict on their dice.

    Args:
        player: Whose. Your own by default
    """
    visit.check_may_read()
    visit.check_rate()
    user = player or visit.interaction.user
    outcomes, faces = await visit.store.read(campaigns.record, visit.place.home, user.id)
    text = "\n".join([_record(*map(outcomes.count, ("won", "drawn", "lost"))), "", *verdict(faces)])
    footer = "Finished games in this channel and its public threads. Table dice are left out."
    return Reply("📊 Record", text, audience=Audience.PUBLIC, byline=user.display_name, footer=footer)
