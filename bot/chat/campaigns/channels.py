"""Bringing a channel into a campaign, and taking it out. Each says what will follow, and waits for a tap."""

import zlib

import discord
from discord import app_commands

from bot.chat.campaigns import readers
from bot.chat.campaigns.naming import as_suggestions, campaign_by_id, campaign_named, campaigns_here, choose
from bot.chat.campaigns.organising import check_moderator, runs
from bot.chat.campaigns.readers import mentions
from bot.chat.options import Name, Suggestions, suggesting
from bot.chat.panels import in_groups, page_of
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Audience, Reply, Style, Tone, in_rows
from bot.chat.transport.taps import Tap, button
from bot.phrasing import counted
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.storage import campaigns
from bot.storage.campaigns import Campaign


def _moderator(context: Context) -> discord.Member:
    check_moderator(context)
    user = context.interaction.user
    if not (context.has_bot and isinstance(user, discord.Member)):
        raise Refusal("The bot cannot tell who reads this server's channels until it is added to the server.")
    return user


async def _visible_campaigns(context: Context) -> dict[Campaign, list[int]]:
    """The server's running campaigns that this moderator can read, each with its channels."""
    member = _moderator(context)
    running = await context.storage.read(campaigns.running, context.place.guild)
    return {
        campaign: channels
        for campaign, channels in running.items()
        if any(channel == context.place.home or readers.can_see(member, channel) for channel in channels)
    }


@suggesting
async def other_campaigns(context: Context) -> Suggestions:
    current = await context.storage.read(campaigns.current, context.place.home)
    return as_suggestions([campaign for campaign in await _visible_campaigns(context) if campaign != current])


@app_commands.command()
@app_commands.autocomplete(name=other_campaigns)
@slash
async def include(context: Context, name: Name) -> Reply:
    """Count this channel's games in a campaign from another channel, once you confirm it. For moderators.

    Args:
        name: The campaign
    """
    campaign = choose(name, list(await _visible_campaigns(context)), "running campaign")
    return await IncludeChannel(campaign.id).answer(context)


class IncludeChannel(Tap):
    campaign: int
    told: int | None = None  # a checksum of the readers that the moderator was shown. If they differ, it asks again
    with_earlier_games: bool = False

    verb = "include"

    async def answer(self, context: Context) -> Reply:
        visible = await _visible_campaigns(context)
        campaign = next((campaign for campaign in visible if campaign.id == self.campaign), None)
        if campaign is None:
            raise Refusal("That campaign is no longer running, so nothing changed.")
        channels = visible[campaign]
        current = await context.storage.read(campaigns.current, context.place.home)
        if current.id == campaign.id:
            raise Refusal(f"This channel is in {campaign.name} already.")
        _check_may_share(context, campaign, channels)
        who_will_see = _who_will_see(context, campaign, channels)
        told = zlib.crc32(who_will_see.encode())
        if self.told != told:
            return await _ask_to_include(context, campaign, current, who_will_see, told)

        now = context.caller.interaction
        since = await context.storage.read(campaigns.began, campaign) if self.with_earlier_games else now
        await context.storage.write(campaigns.include, campaign, context.place, now, since)
        when = "from its beginning" if self.with_earlier_games else "from now on"
        text = f"This channel's games count for {bold(campaign.name)}, {when}.\n\n{who_will_see}"
        return Reply(
            "🏆 This channel joins a campaign", text, audience=Audience.PUBLIC, byline=context.caller.person.name
        )


def _check_may_share(context: Context, campaign: Campaign, channels: list[int]) -> None:
    """This channel's readers will see the other channels' games, which is not one channel's moderator to decide."""
    member, home = _moderator(context), context.place.home
    if home in channels or not readers.adds_readers(member.guild, home, channels):
        return
    if not all(readers.moderates(member, channel) for channel in channels):
        raise Refusal(
            f"{campaign.name} is played in private, and this channel may have other readers. "
            "Only a moderator of all of its channels can show its games here."
        )


def _who_will_see(context: Context, campaign: Campaign, channels: list[int]) -> str:
    guild, home = _moderator(context).guild, context.place.home
    others = [channel for channel in channels if channel != home]
    places = mentions([*others, *filter(None, [campaign.log])], "or")
    if any(readers.is_open_to_all(guild.get_channel(channel)) for channel in others):
        who = f"**everyone in this server**, in {places}"
    else:
        who = f"whoever can read {places}, or a channel that is included later"
    lines = [f"Their results and reports, with the players' names, armies and notes, can be seen by {who}."]
    if any(readers.adds_readers(guild, channel, [home]) for channel in others):
        lines.append("⚠️ That may include people who cannot read this channel.")
    if readers.adds_readers(guild, home, others):
        lines.append("⚠️ This channel's readers see the campaign's private games in turn.")
    return "\n".join(lines)


async def _ask_to_include(context: Context, campaign: Campaign, current: Campaign, who: str, told: int) -> Reply:
    lines = [f"This channel's finished games will count for {bold(campaign.name)}.", who]
    if current.id != campaigns.UNNAMED:
        lines.append(f"The channel leaves {bold(current.name)}, which keeps its games and can still be read.")
    buttons = [button("Include from now on", IncludeChannel(campaign.id, told), Style.PRIMARY)]
    if missed := await context.storage.read(campaigns.missed, campaign, context.place.home):
        lines.append(f"{counted(missed, 'game')} ended here since the campaign began, and can count too.")
        label = f"Include with {counted(missed, 'earlier game')}"
        buttons.append(button(label, IncludeChannel(campaign.id, told, with_earlier_games=True)))
    footer = "Nothing changes until you tap. /campaign exclude takes the channel out again."
    return Reply("Include this channel?", "\n\n".join(lines), [buttons], Audience.PANEL, Tone.WAITING, footer=footer)


@app_commands.command()
@app_commands.autocomplete(campaign=campaigns_here)
@slash
async def exclude(context: Context, campaign: Name | None = None) -> Reply:
    """Take an included channel and its games out of a campaign, once you confirm it. For moderators.

    Args:
        campaign: An earlier campaign of this channel. The current one by default
    """
    check_moderator(context)
    chosen, home = await campaign_named(context, campaign), context.place.home
    tap = ChooseChannel(chosen.id) if chosen.home == home else ExcludeChannel(chosen.id, home)
    return await tap.answer(context)


class ChooseChannel(Tap):
    campaign: int
    page: int = 0

    verb = "choose-channel"

    async def answer(self, context: Context) -> Reply:
        member, campaign = _moderator(context), await campaign_by_id(context, self.campaign)
        _, *included = await context.storage.read(campaigns.channels, campaign)
        if not included:
            raise Refusal(f"{campaign.name} has no channel but this one. /campaign start begins a new campaign here.")
        shown, turning = page_of(in_groups(list(enumerate(included, 1))), self)

        def label(number: int, channel: int) -> str:
            found = member.guild.get_channel_or_thread(channel)
            return f"{number}. {found.name}" if found and readers.can_see(member, channel) else str(number)

        lines = [f"{number}. <#{channel}>" for number, channel in shown]
        buttons = [button(label(number, channel), ExcludeChannel(campaign.id, channel)) for number, channel in shown]
        rows = [*in_rows(buttons), turning]
        return Reply("Take out which channel?", "\n".join(lines), rows, Audience.PANEL, byline=campaign.name)


class ExcludeChannel(Tap):
    campaign: int
    channel: int
    confirmed: bool = False

    verb = "exclude"

    async def answer(self, context: Context) -> Reply:
        check_moderator(context)
        campaign, channel = await campaign_by_id(context, self.campaign), f"<#{self.channel}>"
        if self.channel != context.place.home and not runs(context, campaign):
            raise Refusal(f"Only a moderator of that channel, or of the one where {campaign.name} was started, can.")
        _, *included = await context.storage.read(campaigns.channels, campaign)
        if self.channel not in included:
            raise Refusal(f"That channel has been taken out of {campaign.name} already.")
        if not self.confirmed:
            text = (
                f"The games of {channel} will leave the standings and the chronicle of {bold(campaign.name)}, and stay "
                "in their own channel. /campaign include there brings them back."
            )
            confirm = button("Take it out", ExcludeChannel(campaign.id, self.channel, confirmed=True), Style.DANGER)
            return Reply("Take this channel out?", text, [[confirm]], Audience.PANEL, Tone.WAITING)
        await context.storage.write(campaigns.exclude, campaign, self.channel)
        text = f"{channel} and its games are no longer part of {bold(campaign.name)}."
        return Reply("🏆 A channel leaves", text, audience=Audience.PUBLIC, byline=context.caller.person.name)
