"""Keeping each game's pinned board up to date, off the reply path. No failure here fails a move."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.transport.pacing import Pacer
from bot.chat.transport.reply import UNREACHABLE, Reply
from bot.match import Match
from bot.match_cache import CACHED_CHANNELS
from bot.referee import Referee
from bot.refusal import Refusal
from bot.storage import games
from bot.storage.database import Storage
from bot.values import Value, copy_with

PAUSE = 2.0  # seconds in which a game's changes merge into one edit
_RETRY_PAUSES = (0, 3, 15, 63)  # extra pauses before the first try and each later one
_UNKNOWN_MESSAGE, _PINS_FULL, _MISSING_PERMISSIONS = 10008, 30003, 50013
_THREAD_CLOSED = (50083, 160005)  # archived, or locked

log = logging.getLogger(__name__)


class _Problem(IntEnum):
    """Stored as bits, so that players are told of each once a game."""

    CANNOT_PIN = 1
    CANNOT_POST = 2
    PINS_FULL = 4
    NOT_IN_THREAD = 8


_NOTICES = {
    _Problem.CANNOT_PIN: "The board is not pinned: the bot lacks **Pin Messages** or **Read Message History**. "
    "Play goes on.",
    _Problem.PINS_FULL: "The board is not pinned: this channel has all the pins that Discord allows. Play goes on.",
    _Problem.CANNOT_POST: "There is no live board, because the bot lacks **View Channel** or **Send Messages** (in a "
    "thread, **Send Messages in Threads**) here. Play goes on, and the Board button still works.",
    _Problem.NOT_IN_THREAD: "There is no live board, because the bot is not in this private thread. "
    "To add it, mention the bot in a message here. Play goes on, and the Board button still works.",
}


class _Change(Value):
    channel: int
    game: int
    followup: discord.Webhook | None  # to whoever caused it, who is told of any problem
    in_private_thread: bool
    server: int | None = None  # where it is known without reading it
    failures: int = 0

    @classmethod
    def of(cls, channel: int, game: int, interaction: discord.Interaction[Any] | None) -> "_Change":
        """It does not keep the interaction, which is large, and once kept is freed only by a full collection."""
        if interaction is None:
            return cls(channel, game, None, in_private_thread=False)
        where = interaction.channel
        in_private_thread = isinstance(where, discord.Thread) and where.is_private()
        return cls(channel, game, interaction.followup, in_private_thread, interaction.guild_id)


class BoardUpdater:
    def __init__(
        self, client: discord.Client, storage: Storage, referee: Referee, view: Callable[[Match], Reply], pause: float
    ) -> None:
        self._client, self._storage, self._referee = client, storage, referee
        self._view, self._pacer = view, Pacer(self._apply_change, pause)
        self._changes: dict[int, _Change] = {}
        self._outcomes: dict[int, asyncio.Future[bool]] = {}  # for each game whose update waits or is under way
        self._message_ids: LRUCache[int, int] = LRUCache(CACHED_CHANNELS)
        # Discord bans a bot that keeps sending requests that it refuses.
        self._forbidden_channels: TTLCache[int, bool] = TTLCache(CACHED_CHANNELS, 300)

    def mark(
        self, channel: int, game: int, interaction: discord.Interaction[Any] | None = None
    ) -> asyncio.Future[bool]:
        """Update the board soon. The result is False if that failed and is worth trying again later."""
        waiting = self._changes.get(game)
        # A change that is waiting covers this one too, unless it has failed or has nobody to tell of a problem.
        if waiting is None or waiting.followup is None or waiting.failures:
            self._changes[game] = _Change.of(channel, game, interaction)
        if game not in self._outcomes:
            self._outcomes[game] = asyncio.get_running_loop().create_future()
            self._pacer.schedule(game, extra_pauses=0)
        return self._outcomes[game]

    async def joined_thread(self, channel: int) -> None:
        """Post the board that was refused while the bot was not a member."""
        if self._forbidden_channels.pop(channel, None):
            with suppress(Refusal):
                if match := await self._referee.match(channel):
                    self.mark(channel, match.id)

    async def adopt(self, interaction: discord.Interaction[Any], posted: int, match: Match) -> None:
        """Make the interaction's public reply the board, in place of the old one."""
        channel = self._client.get_partial_messageable(interaction.channel_id or 0)
        change = _Change.of(channel.id, match.id, interaction)
        if not await self._has_bot(change):
            return
        old = await self._message_id(match.id)
        self._forbidden_channels.pop(channel.id, None)
        try:
            await self._store_and_pin(change, match, channel.get_partial_message(posted))
        finally:
            if old:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(old).delete()

    def stop_pausing(self) -> None:
        self._pacer.stop_pausing()

    async def finish(self) -> None:
        await asyncio.gather(*map(asyncio.shield, self._outcomes.values()))

    async def _apply_change(self, game: int) -> None:
        change, settled = self._changes.pop(game), True
        try:
            await self._update(change)
        except (*UNREACHABLE, Refusal) as error:
            log.warning("The board of game %d was not updated: %s", game, error)
            settled = not is_temporary(error)
            failures = change.failures + 1
            if not settled and failures < len(_RETRY_PAUSES):
                self._changes.setdefault(game, copy_with(change, failures=failures))
        except Exception:
            log.exception("The board of game %d failed", game)
        if again := self._changes.get(game):
            self._pacer.schedule(game, _RETRY_PAUSES[again.failures])
        else:
            self._outcomes.pop(game).set_result(settled)

    async def _update(self, change: _Change) -> None:
        if change.channel in self._forbidden_channels or not await self._has_bot(change):
            return
        try:
            await self._edit_or_post(change)
        except discord.Forbidden as error:
            if error.code in _THREAD_CLOSED:
                raise
            self._forbidden_channels[change.channel] = True
            outside = change.in_private_thread and error.code != _MISSING_PERMISSIONS
            await self._tell_once(change, _Problem.NOT_IN_THREAD if outside else _Problem.CANNOT_POST)

    async def _has_bot(self, change: _Change) -> bool:
        """No board can be kept in a direct message, or in a server that the bot is not a member of."""
        server = change.server or (await self._storage.read(games.place_of, change.game)).guild
        return self._client.get_guild(server) is not None

    async def _edit_or_post(self, change: _Change) -> None:
        channel = self._client.get_partial_messageable(change.channel)
        match = await self._referee.match_by_id(change.channel, change.game)
        board = self._view(match)
        if known := await self._message_id(change.game):
            message, parts = channel.get_partial_message(known), board.edit_parts()
            try:
                edited = await message.edit(**parts)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
            else:
                parts["view"].put_back()
                if match.game.result and edited.pinned:
                    with suppress(discord.Forbidden):
                        await message.unpin()
                return
        await self._store_and_pin(change, match, await channel.send(**board.parts()))

    async def _store_and_pin(self, change: _Change, match: Match, message: discord.PartialMessage) -> None:
        self._message_ids[change.game] = message.id
        await self._storage.write(games.set_board, change.game, message.id)
        has_no_pins = isinstance(self._client.get_channel(change.channel), (discord.VoiceChannel, discord.StageChannel))
        if match.game.result or has_no_pins:
            return
        try:
            await message.pin()
        except discord.HTTPException as error:
            if error.code == _PINS_FULL:
                await self._tell_once(change, _Problem.PINS_FULL)
            elif isinstance(error, discord.Forbidden):
                await self._tell_once(change, _Problem.CANNOT_PIN)
            else:
                log.warning("The board of game %d was posted, but not pinned: %s", change.game, error)

    async def _message_id(self, game: int) -> int | None:
        if game not in self._message_ids and (stored := await self._storage.read(games.board, game)):
            self._message_ids.setdefault(game, stored)
        return self._message_ids.get(game)

    async def _tell_once(self, change: _Change, problem: _Problem) -> None:
        told = await self._storage.read(games.was_warned, change.game, problem.value)
        if change.followup and not told:
            await change.followup.send(_NOTICES[problem], ephemeral=True)
            await self._storage.write(games.note_warning, change.game, problem.value)


def is_temporary(error: BaseException) -> bool:
    """Whether the same work may succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return not isinstance(error, games.Damaged)
