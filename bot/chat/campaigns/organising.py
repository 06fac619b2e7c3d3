"""Starting a campaign, changing it, and taking a start back. All for moderators."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Range, Transform

from bot.chat.campaigns import readers
from bot.chat.campaigns.readers import mentions
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Audience, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button
from bot.phrasing import counted
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.storage import campaigns
from bot.storage.campaigns import Campaign
from bot.storage.games import NO_SERVER

Points = Range[int, 0, 100]


class _TextChannel(app_commands.Transformer):
    """A text channel as the interaction gives it, with the asker's own permissions there."""

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text]  # noqa: RUF012

    async def transform(self, interaction: discord.Interaction, value: AppCommandChannel) -> AppCommandChannel:
        return value


def check_moderator(context: Context) -> None:
    context.check_may_post()
    if context.place.guild == NO_SERVER:
        raise Refusal("A direct or group message has one campaign, for all of its games. /campaign standings shows it.")
    if not context.caller.moderator:
        raise Refusal("Only a moderator (Manage Messages) starts or changes a campaign. Ask one.")


def runs(context: Context, campaign: Campaign) -> bool:
    """A campaign is run by the moderators of the channel where it was started."""
    if campaign.home == context.place.home:
        return context.caller.moderator
    user = context.interaction.user
    return isinstance(user, discord.Member) and readers.moderates(user, campaign.home)


def scoring(campaign: Campaign) -> str:
    return f"{counted(campaign.win_points, 'point')} for a win, {campaign.draw_points} for a draw"


def _check_log_channel(chosen: AppCommandChannel, campaign_channels: list[int]) -> None:
    if not (chosen.permissions.view_channel and chosen.permissions.send_messages):
        raise Refusal("You cannot post in that channel, so the bot will not post there for you. Choose another.")
    channel = chosen.resolve()
    if channel is None:
        raise Refusal("The bot cannot tell who reads that channel, so recaps stay here. Leave out log.")
    if readers.adds_readers(channel.guild, channel.id, campaign_channels):
        raise Refusal(
            "People who cannot read this campaign may be able to read that channel, and recaps would show them its "
            "games. Choose a channel with the same readers, or fewer."
        )
    own = channel.permissions_for(channel.guild.me)
    if not (own.view_channel and own.send_messages and own.embed_links and own.attach_files):
        raise Refusal("The bot needs View Channel, Send Messages, Embed Links and Attach Files in that channel.")


@app_commands.command()
@slash
async def start(
    context: Context, name: Range[str, 1, 100], log: Transform[AppCommandChannel, _TextChannel] | None = None
) -> Reply:
    """Begin a new campaign here, with fresh standings. For moderators.

    Args:
        name: Its name
        log: A channel to send each game's recap to
    """
    check_moderator(context)
    home = context.place.home
    if log:
        _check_log_channel(log, [home])
    campaign = Campaign(home, context.caller.interaction, name, log.id if log else None)
    replaced = await context.storage.write(campaigns.start, campaign, context.place)
    lines = [f"{bold(name)} begins. Every game that ends from now on in <#{home}> or its public threads counts."]
    if log:
        lines.append(f"Recaps go to <#{log.id}>.")
    lines.append("To count another channel's games, use /campaign include there.")
    rows = []
    if replaced:
        lines.append(f"The standings start afresh, and those of {bold(replaced.name)} can still be read.")
        if others := await context.storage.read(campaigns.still_in, replaced):
            lines.append(f"That campaign goes on in {mentions(others)}.")
        rows = [[button("Restore the earlier standings", RestoreCampaign(campaign.id))]]
    return Reply("🏆 A campaign begins", "\n".join(lines), rows, Audience.PUBLIC)


class RestoreCampaign(Tap):
    started: int
    confirmed: bool = False

    verb = "restore-campaign"

    async def answer(self, context: Context) -> Reply:
        check_moderator(context)
        campaign = await context.storage.read(campaigns.current, context.place.home)
        if campaign.id == self.started and not self.confirmed and (warnings := await _warnings(context, campaign)):
            confirm = button("Restore and merge", RestoreCampaign(self.started, confirmed=True), Style.DANGER)
            return Reply("Restore the earlier standings?", "\n".join(warnings), [[confirm]], tone=Tone.WAITING)
        earlier = await context.storage.write(campaigns.cancel, context.place.home, self.started)
        text = f"{bold(campaign.name)} is called off. {bold(earlier.name)} goes on, with its standings."
        return Reply("🏆 Campaign restored", text, audience=Audience.PUBLIC if self.confirmed else Audience.IN_PLACE)


async def _warnings(context: Context, campaign: Campaign) -> list[str]:
    """What would change, beyond the name, if the campaign were called off."""
    read, lines = context.storage.read, []
    if await read(campaigns.finished, campaign):
        earlier = await read(campaigns.before, campaign)
        lines.append(
            f"{bold(campaign.name)} has games of its own. Restoring ends it, and adds this channel's games to "
            f"{bold(earlier.name)}, which is read in {mentions(await read(campaigns.channels, earlier))}."
        )
    _, *included = await read(campaigns.channels, campaign)
    if included:
        lines.append(f"What was played in {mentions(included)} stays there, and counts here no more.")
    return lines


@app_commands.command()
@slash
async def edit(
    context: Context,
    name: Range[str, 1, 100] | None = None,
    log: Transform[AppCommandChannel, _TextChannel] | None = None,
    win_points: Points | None = None,
    draw_points: Points | None = None,
    remove_log: bool = False,
) -> Reply:
    """Change this campaign and keep its games. With no options, show how it is set up. For moderators.

    Args:
        name: A new name
        log: A channel to send each game's recap to
        win_points: The points for a win, in past games too. 3 at first
        draw_points: The points for a draw, in past games too. 1 at first
        remove_log: Stop sending recaps to the log channel
    """
    check_moderator(context)
    old = await context.storage.read(campaigns.current, context.place.home)
    channels = await context.storage.read(campaigns.channels, old)
    if log and remove_log:
        raise Refusal("Give a log channel or remove_log, not both.")
    new = old._replace(
        name=name or old.name,
        log=None if remove_log else log.id if log else old.log,
        win_points=old.win_points if win_points is None else win_points,
        draw_points=old.draw_points if draw_points is None else draw_points,
    )
    if new == old:
        footer = "Nothing changed. Give an option of /campaign edit to change it."
        return Reply("🏆 Campaign", _settings(old, channels), byline=old.name, footer=footer)
    if not runs(context, old):
        raise Refusal(f"Only a moderator of the channel where {old.name} was started can change it. Ask one.")
    if new.draw_points > new.win_points:
        raise Refusal(f"That would be {scoring(new)}. A draw cannot be worth more than a win.")
    if log:
        _check_log_channel(log, channels)
    await context.storage.write(campaigns.edit, old, new, context.place, context.caller.interaction)
    change = "is changed" if new.name == old.name else f"is now {bold(new.name)}"
    text = f"{bold(old.name)} {change}, and keeps its games.\n{_settings(new, channels)}"
    return Reply("🏆 Campaign changed", text, audience=Audience.PUBLIC, byline=context.caller.person.name)


def _settings(campaign: Campaign, channels: list[int]) -> str:
    log = f"Recaps go to <#{campaign.log}>." if campaign.log else "It has no log channel."
    return f"- Its games are those of {mentions(channels)}.\n- {scoring(campaign)}.\n- {log}"
