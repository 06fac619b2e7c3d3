"""Across games. Everything here stays within one channel and its public threads, whose readers are the same."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range

from bot.chat.campaigns.recaps import no_wider
from bot.chat.downloads import prepare_download
from bot.chat.panels import listing
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button
from bot.refusal import Refusal
from bot.reports import documents
from bot.reports.fairness import verdict
from bot.reports.markdown import bold
from bot.storage import campaigns
from bot.storage.campaigns import Campaign

group = app_commands.Group(name="campaign", description="The games of this channel and its threads")


class _TextChannel(app_commands.Transformer):
    """A text channel as the interaction gives it, with the asker's own permissions there."""

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text]  # noqa: RUF012

    async def transform(self, interaction: discord.Interaction, value: AppCommandChannel) -> AppCommandChannel:
        return value


def _check_log_channel(context: Context, chosen: AppCommandChannel) -> None:
    if not (chosen.permissions.view_channel and chosen.permissions.send_messages):
        raise Refusal("You cannot post in that channel, so the bot will not post there for you. Choose another.")
    channel, guild = chosen.resolve(), context.interaction.guild
    home = guild.get_channel(context.place.home) if guild else None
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


def _check_moderator(context: Context) -> None:
    context.check_may_post()
    if not context.caller.moderator:
        raise Refusal("Only a moderator (Manage Messages) starts a campaign, or restores one. Ask one.")


@group.command()
@slash
async def start(
    context: Context,
    name: Range[str, 1, 100],
    log: app_commands.Transform[AppCommandChannel, _TextChannel] | None = None,
) -> Reply:
    """Begin a new campaign here, with fresh standings. For moderators.

    Args:
        name: Its name
        log: A channel to send each game's recap to
    """
    _check_moderator(context)
    if log:
        _check_log_channel(context, log)
    campaign = Campaign(context.place.home, context.caller.interaction, name, log.id if log else None)
    replaced = await context.storage.write(campaigns.start, campaign, context.place)
    text = f"{bold(name)} begins. Every game that ends from now on in <#{campaign.home}> or its public threads counts."
    reply = Reply("🏆 A campaign begins", text, audience=Audience.PUBLIC)
    if log:
        reply.text += f" Recaps go to <#{log.id}>."
    if replaced:
        reply.text += " The standings start afresh."
        reply.rows = [[button("Restore the earlier standings", RestoreCampaign(campaign.id))]]
    return reply


@dataclass(frozen=True)
class RestoreCampaign(Tap):
    started: int
    confirmed: bool = False

    verb = "restore-campaign"

    async def answer(self, context: Context) -> Reply:
        _check_moderator(context)
        campaign = await context.storage.read(campaigns.current, context.place.home)
        name, its_standings = bold(campaign.name), await context.storage.read(campaigns.standings, campaign)
        if campaign.id == self.started and its_standings and not self.confirmed:
            text = f"{name} has standings of its own. Restoring ends it, and adds its games to the earlier."
            confirm = button("Restore and merge", RestoreCampaign(self.started, confirmed=True), Style.DANGER)
            return Reply("Restore the earlier standings?", text, [[confirm]], tone=Tone.WAITING)
        earlier = await context.storage.write(campaigns.cancel, context.place.home, self.started)
        text = f"{name} is called off. {bold(earlier.name)} goes on, with its standings."
        return Reply("🏆 Campaign restored", text, audience=Audience.PUBLIC if self.confirmed else Audience.IN_PLACE)


async def _campaign(context: Context) -> Campaign:
    context.check_may_read()
    context.check_rate()
    return await context.storage.read(campaigns.current, context.place.home)


@dataclass(frozen=True)
class ShowStandings(Tap):
    page: int = 0

    verb = "standings"

    async def answer(self, context: Context) -> Reply:
        campaign = await _campaign(context)
        lines = [
            f"`{player.rank}` {bold(player.name)}\n{_record(player.won, player.drawn, player.lost)}"
            for player in await context.storage.read(campaigns.standings, campaign)
        ]
        reply = listing(self, "🏆 Standings", lines or ["No game between two players has ended with a result yet."])
        reply.byline = campaign.name
        return reply


def _record(won: int, drawn: int, lost: int) -> str:
    return f"{won + drawn + lost} played: {won} won, {drawn} drawn, {lost} lost"


@group.command()
@slash
async def standings(context: Context) -> Reply:
    """Played, won, drawn and lost."""
    reply = await ShowStandings().answer(context)
    reply.audience = Audience.PUBLIC
    return reply


@group.command()
@slash
async def chronicle(context: Context) -> Reply:
    """Download the whole story: the standings, and a report of each finished game."""
    campaign = await _campaign(context)
    document = await prepare_download(context, documents.chronicle, campaign)
    return Reply("📜 Chronicle", "Every finished game, in order.", byline=campaign.name, document=document)


@app_commands.command()
@slash
async def stats(context: Context, player: discord.User | None = None) -> Reply:
    """A player's record here, and a verdict on their dice.

    Args:
        player: Whose. Your own by default
    """
    context.check_may_read()
    context.check_rate()
    user = player or context.interaction.user
    outcomes, faces = await context.storage.read(campaigns.record, context.place.home, user.id)
    record = _record(outcomes.count("won"), outcomes.count("drawn"), outcomes.count("lost"))
    text = "\n".join([record, "", *verdict(faces)])
    footer = "Finished games in this channel and its public threads. Table dice are left out."
    return Reply("📊 Record", text, audience=Audience.PUBLIC, byline=user.display_name, footer=footer)


CAMPAIGNS = Feature(commands=[group, stats], taps=[RestoreCampaign, ShowStandings])
