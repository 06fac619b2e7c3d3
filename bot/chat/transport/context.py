"""One interaction, as a handler sees it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import LRUCache, TTLCache
from discord.app_commands import Cooldown

from bot.chat.transport.board_updater import BoardUpdater
from bot.chat.transport.clock import DiscordClock
from bot.chat.transport.feature import Feature
from bot.chat.transport.open_panels import OpenPanels
from bot.chat.transport.reply import Reply
from bot.chat.transport.uploads import fetch_upload
from bot.match import Match
from bot.match_cache import CACHED_CHANNELS
from bot.referee import EARLIER_GAME, NO_GAME, Caller, Referee
from bot.refusal import Refusal
from bot.rules.core.log import Person
from bot.rules.core.refusals import not_playing
from bot.storage.database import Storage
from bot.storage.games import NO_SERVER, Damaged, Place

COSTLY_PER_MINUTE = 30

# Discord sends no permissions with a direct or group message. All there may write and read, and nobody moderates.
_IN_DIRECT_MESSAGES = discord.Permissions(send_messages=True, read_message_history=True, use_external_apps=True)


@dataclass
class Services:
    """What every handler shares."""

    storage: Storage
    referee: Referee
    features: Sequence[Feature]
    boards: BoardUpdater
    clock: DiscordClock
    post_recap: Callable[[int, discord.Interaction[Any]], Awaitable[None]]
    allowances: TTLCache[int, Cooldown] = field(default_factory=lambda: TTLCache(10_000, 60))
    # The message that shows each unfinished attack, by its game and its id.
    exchange_messages: LRUCache[tuple[int, int], int] = field(default_factory=lambda: LRUCache(CACHED_CHANNELS))
    open_panels: OpenPanels = field(default_factory=OpenPanels)
    fetch_upload: Callable[[str], Awaitable[bytes]] = fetch_upload  # a simulator has its own, with no network
    command_mentions: dict[str, str] = field(default_factory=dict)


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name)


class Context:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        client = interaction.client
        self.client: discord.Client = client
        self.services: Services = client.services
        self.storage: Storage = self.services.storage
        self.referee: Referee = self.services.referee
        self.features: Sequence[Feature] = self.services.features
        self.user = interaction.user.id
        channel, channel_id = interaction.channel, interaction.channel_id or 0
        permissions = self.permissions = interaction.permissions if interaction.guild_id else _IN_DIRECT_MESSAGES
        thread = channel if isinstance(channel, discord.Thread) else None
        home = thread.parent_id if thread and not thread.is_private() else channel_id
        self.place = Place(interaction.guild_id or NO_SERVER, channel_id, home)
        # Where the bot is no member, Discord refuses its token, and takes only answers to the interaction.
        self.has_bot = self.client.get_guild(self.place.guild) is not None
        at = int(interaction.created_at.timestamp())
        self.caller = Caller(interaction.id, at, self.place, person(interaction.user), permissions.manage_messages)
        # Buttons can be pressed in a channel that is read-only to the presser.
        may_write = permissions.send_messages_in_threads and not thread.locked if thread else permissions.send_messages
        # A server that has not added the app can have Discord make all its answers private.
        self._may_use_app = self.has_bot or interaction.is_guild_integration() or permissions.use_external_apps
        self.may_post = may_write and self._may_use_app
        self.committed = False
        self.posted: int | None = None  # the id of the public reply, once it is sent
        self.afterwards: list[Callable[[], Awaitable[None]]] = []

    async def match(self, game: int | None = None) -> Match:
        """The channel's latest game, which must be `game` if a button names one."""
        match = await self.referee.match(self.place.channel)
        if match is None:
            raise Refusal(NO_GAME)
        if game not in (None, match.id):
            raise Refusal(EARLIER_GAME)
        return match

    async def game_in_play(self) -> Match | None:
        """The channel's game, unless it has ended. Dice and help must work even beside a damaged one."""
        try:
            match = await self.referee.match(self.place.channel)
        except Damaged:
            return None
        return match if match and not match.game.result else None

    async def playing(self) -> Match | None:
        """The game that this user plays or masters here, if any."""
        match = await self.game_in_play()
        return match if match and self.takes_part(match) else None

    def takes_part(self, match: Match) -> bool:
        """As a player, or as a moderator who has already acted as the game's master."""
        has_mastered = self.may_master(match) and match.number_of(self.user) in match.game.masters
        return has_mastered or self.own_side(match) is not None

    def may_master(self, match: Match) -> bool:
        return match.game.may_master(match.number_of(self.user), moderator=self.caller.moderator)

    def own_side(self, match: Match) -> int | None:
        return match.game.side_of(match.number_of(self.user))

    def sides(self, match: Match) -> tuple[int, ...]:
        """The sides that this user may act for, their own first."""
        match.game.check_in_play()
        if sides := match.game.sides_for(match.number_of(self.user), moderator=self.caller.moderator):
            return sides
        raise not_playing()

    def side(self, match: Match, choice: str | None) -> int:
        """Mine or theirs. A moderator with no seat looks from the first side, and has to say which they mean."""
        if choice is None and self.may_master(match):
            mine, theirs = match.write.side(0), match.write.side(1)
            raise Refusal(f"You have no side of your own, so give side: mine for {mine}, or theirs for {theirs}.")
        own = self.own_side(match) or 0
        return 1 - own if choice == "theirs" else own

    async def post_in_channel(self, reply: Reply) -> None:
        if self.has_bot:
            await self.client.get_partial_messageable(self.place.channel).send(**reply.parts())
        else:
            await self.interaction.followup.send(**reply.parts())

    def check_may_post(self) -> None:
        if not self._may_use_app:
            raise Refusal(
                "Nobody else would see your moves here, because you lack Use External Apps. "
                "Ask a moderator for it, or to add the bot to the server, or play in a direct message."
            )
        if not self.may_post:
            raise Refusal(
                "You cannot send messages here, or the thread is locked, so you cannot play. Ask a moderator."
            )

    def check_may_read(self) -> None:
        if not self.permissions.read_message_history:
            raise Refusal("Past play is for those who may read this channel's history. Ask a moderator.")

    def check_rate(self) -> None:
        allowance = self.services.allowances.setdefault(self.user, Cooldown(COSTLY_PER_MINUTE, 60))
        if wait := allowance.update_rate_limit():
            raise Refusal(
                f"Exports, imports, odds and statistics are limited to {COSTLY_PER_MINUTE} a minute. "
                f"Try again in {wait + 0.5:.0f} s."
            )
