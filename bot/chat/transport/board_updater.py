"""Keeping each game's pinned board up to date, off the reply path. No failure here fails a move."""

import asyncio
import logging
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.board import board
from bot.chat.transport.context import Context
from bot.chat.transport.reply import UNREACHABLE
from bot.referee import CACHED_CHANNELS, Match, Referee
from bot.refusal import Refusal
from bot.storage import games
from bot.storage.database import Storage

PAUSE = 2.0  # seconds in which a game's changes merge into one edit
_EDITS_PER_PAUSE = 50  # over all games: half of Discord's 50 requests a second
_RETRIES = 3
_UNKNOWN_MESSAGE, _PINS_FULL = 10008, 30003
_THREAD_CLOSED = (50083, 160005)  # archived, or locked

log = logging.getLogger(__name__)


class _Lack(IntEnum):
    """Stored as bits, so that each is named once a game."""

    PIN = 1
    POST = 2
    ROOM_TO_PIN = 4


_NOTICES = {
    _Lack.PIN: "The board is not pinned: the bot lacks **Pin Messages** or **Read Message History**. Play goes on.",
    _Lack.ROOM_TO_PIN: "The board is not pinned: this channel has all the pins that Discord allows. Play goes on.",
    _Lack.POST: "There is no live board, because the bot lacks **View Channel**, **Send Messages** (in a thread, "
    "**Send Messages in Threads**) or **Embed Links** here. Play goes on, and the Board button still works.",
}


class _Change(NamedTuple):
    channel: int
    match: Match
    followup: discord.Webhook | None  # where to name a missing permission
    failures: int = 0


class BoardUpdater:
    def __init__(self, client: discord.Client, storage: Storage, referee: Referee, pause: float) -> None:
        self._client, self._storage, self._referee, self._pause = client, storage, referee, pause
        self._changes: dict[int, _Change] = {}
        self._keepers: dict[int, asyncio.Task[None]] = {}
        self._messages: LRUCache[int, int] = LRUCache(CACHED_CHANNELS)
        # Discord bans a bot that keeps sending requests that it refuses.
        self._shut_out: TTLCache[int, bool] = TTLCache(CACHED_CHANNELS, 300)
        self._next_slot = 0.0
        self._hurry = asyncio.Event()

    async def touch(self, context: Context, match: Match) -> None:
        self.mark(context.place.channel, match, context.interaction.followup)

    def mark(self, channel: int, match: Match, followup: discord.Webhook | None = None) -> None:
        self._changes[match.id] = _Change(channel, match, followup)
        if match.id not in self._keepers:
            self._keepers[match.id] = asyncio.create_task(self._keep(match.id))

    async def adopt(self, context: Context, match: Match) -> None:
        """Make the context's public reply the board, in place of the old one."""
        if context.posted is None:
            return
        channel, old = self._client.get_partial_messageable(context.place.channel), await self._message(match.id)
        self._shut_out.pop(channel.id, None)
        try:
            change = _Change(channel.id, match, context.interaction.followup)
            await self._install(change, channel.get_partial_message(context.posted))
        finally:
            if old:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(old).delete()

    async def finish(self) -> None:
        self._hurry.set()
        await asyncio.gather(*self._keepers.values())

    async def _keep(self, game: int) -> None:
        try:
            while game in self._changes:
                await self._wait_for_a_slot(self._changes[game].failures)
                change = self._changes.pop(game)
                try:
                    await self._paint(change)
                except (*UNREACHABLE, Refusal) as error:
                    log.warning("The board of game %d was not updated: %s", game, error)
                    if _may_pass(error) and change.failures < _RETRIES:
                        self._changes.setdefault(game, change._replace(failures=change.failures + 1))
        except Exception:
            log.exception("The board of game %d failed", game)
        finally:
            del self._keepers[game]

    async def _wait_for_a_slot(self, failures: int) -> None:
        if not self._pause:
            return
        now = asyncio.get_running_loop().time()
        self._next_slot = max(now + self._pause, self._next_slot + self._pause / _EDITS_PER_PAUSE)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._next_slot + self._pause * (4**failures - 1)):
                await self._hurry.wait()

    async def _paint(self, change: _Change) -> None:
        if change.channel in self._shut_out:
            return
        latest = await self._referee.match(change.channel)
        if latest and latest.id == change.match.id:
            change = change._replace(match=latest)
        try:
            await self._show(change)
        except discord.Forbidden as error:
            if error.code in _THREAD_CLOSED:
                raise
            self._shut_out[change.channel] = True
            await self._name_once(change, _Lack.POST)

    async def _show(self, change: _Change) -> None:
        channel, parts = self._client.get_partial_messageable(change.channel), board(change.match).parts()
        if known := await self._message(change.match.id):
            message = channel.get_partial_message(known)
            try:
                edited = await message.edit(**parts)
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
            else:
                if change.match.game.result and edited.pinned:
                    with suppress(discord.Forbidden):
                        await message.unpin()
                return
        await self._install(change, await channel.send(**parts))

    async def _install(self, change: _Change, message: discord.PartialMessage) -> None:
        self._messages[change.match.id] = message.id
        await self._storage.write(games.set_board, change.match.id, message.id)
        if not change.match.game.result:
            try:
                await message.pin()
            except discord.HTTPException as error:
                if error.status != 403 and error.code != _PINS_FULL:
                    raise
                await self._name_once(change, _Lack.ROOM_TO_PIN if error.code == _PINS_FULL else _Lack.PIN)

    async def _message(self, game: int) -> int | None:
        if game not in self._messages and (stored := await self._storage.read(games.board, game)):
            self._messages.setdefault(game, stored)
        return self._messages.get(game)

    async def _name_once(self, change: _Change, lack: _Lack) -> None:
        warned = await self._storage.read(games.was_warned, change.match.id, lack.value)
        if change.followup and not warned:
            await change.followup.send(_NOTICES[lack], ephemeral=True)
            await self._storage.write(games.note_warning, change.match.id, lack.value)


def _may_pass(error: BaseException) -> bool:
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
