"""Who can read a campaign: anyone who can read one of its channels.

The bot does not know a server's members, only its channels' permissions, so every doubt counts as a new reader.
"""

from collections.abc import Iterable

import discord

from bot.phrasing import listed


def adds_readers(guild: discord.Guild, channel: int, campaign_channels: Iterable[int]) -> bool:
    """Whether someone might see `channel` who sees none of the campaign's."""
    found = guild.get_channel_or_thread(channel)
    new = found.parent if isinstance(found, discord.Thread) else found  # a thread has no readers that its parent lacks
    known = filter(None, map(guild.get_channel, campaign_channels))
    return not (new and any(_no_wider(new, other) for other in known))


def _no_wider(channel: discord.abc.GuildChannel, other: discord.abc.GuildChannel) -> bool:
    def viewers(of: discord.abc.GuildChannel, allowed: bool) -> set[int]:
        return {target.id for target, overwrite in of.overwrites.items() if overwrite.view_channel is allowed}

    if is_open_to_all(other):
        return True
    return viewers(other, False) <= viewers(channel, False) and viewers(channel, True) <= viewers(other, True)


def is_open_to_all(channel: discord.abc.GuildChannel | None) -> bool:
    if channel is None or any(overwrite.view_channel is False for overwrite in channel.overwrites.values()):
        return False
    return channel.permissions_for(channel.guild.default_role).view_channel


def can_see(member: discord.Member, channel: int) -> bool:
    return _permissions(member, channel).view_channel


def moderates(member: discord.Member, channel: int) -> bool:
    permissions = _permissions(member, channel)
    return permissions.view_channel and permissions.manage_messages


def _permissions(member: discord.Member, channel_id: int) -> discord.Permissions:
    channel = member.guild.get_channel_or_thread(channel_id)
    if channel is None:  # deleted, or an archived thread
        return member.guild_permissions if member.guild_permissions.administrator else discord.Permissions.none()
    permissions = channel.permissions_for(member)
    if isinstance(channel, discord.Thread) and not permissions.manage_threads:
        return discord.Permissions.none()  # only a private thread is a campaign's channel, and its members are unknown
    return permissions


def mentions(channels: Iterable[int], last: str = "and") -> str:
    """Discord shows a channel's name only to those who can see it."""
    return listed([f"<#{channel}>" for channel in channels], last)
