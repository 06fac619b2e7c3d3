"""What follows a game's result: its final board, its recap, and a copy of that in a campaign's log channel."""

import asyncio
import dataclasses
import logging
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot import workers
from bot.chat.campaigns.readers import adds_readers
from bot.chat.controls import controls
from bot.chat.transport.board_updater import BoardUpdater, is_temporary
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import UNREACHABLE, Audience, Reply
from bot.match import Match
from bot.referee import Referee
from bot.refusal import Refusal
from bot.reports import documents
from bot.storage import campaigns, games, honours, pending_work
from bot.storage.database import Storage
from bot.storage.games import Place
from bot.storage.pending_work import Task, Work

log = logging.getLogger(__name__)


class Recaps:
    """Does the work that `pending_work.add` stored. What fails for a passing reason stays stored, for another try."""

    def __init__(
        self,
        client: discord.Client,
        storage: Storage,
        referee: Referee,
        boards: BoardUpdater,
        features: Sequence[Feature],
    ) -> None:
        self._features = features
        self._client, self._storage, self._referee, self._boards = client, storage, referee, boards
        self._game_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._drawing = workers.FairQueue(1)  # which leaves a worker free for users who are waiting

    async def post(self, game_id: int, interaction: discord.Interaction[Any] | None = None) -> None:
        """Do a game's pending work. The recap follows `interaction`, if that was made in the game's channel."""
        async with self._game_locks.setdefault(game_id, asyncio.Lock()):
            pending = {work.task: work for work in await self._storage.read(pending_work.of_game, game_id)}
            if not pending:
                return
            place = await self._storage.read(games.place_of, game_id)
            if interaction and interaction.channel_id != place.channel:
                interaction = None
            match = await self._referee.match_by_id(place.channel, game_id)
            await asyncio.gather(
                self._final_board(pending, place, match, interaction),
                self._recap_and_copy(pending, place, match, interaction),
            )

    async def post_unfinished(self) -> None:
        for game_id in await self._storage.read(pending_work.unfinished_games):
            try:
                await self.post(game_id)
            except Refusal as refusal:
                log.warning("The recap of game %d has to wait: %s", game_id, refusal)
            except Exception:
                log.exception("The recap of game %d failed", game_id)

    async def _final_board(
        self, pending: dict[Task, Work], place: Place, match: Match, interaction: discord.Interaction[Any] | None
    ) -> None:
        work = pending.get(Task.FINAL_BOARD)
        if work is None:
            return
        # The shield keeps a shutdown from cancelling the board's update along with this task.
        settled = await asyncio.shield(self._boards.mark(place.channel, match.id, interaction))
        if settled:
            await self._storage.write(pending_work.remove, work)

    async def _recap_and_copy(
        self, pending: dict[Task, Work], place: Place, match: Match, interaction: discord.Interaction[Any] | None
    ) -> None:
        if Task.RECAP not in pending and Task.LOG_CHANNEL_COPY not in pending:
            return
        try:
            recap = await self._draw(match, interaction.user.id if interaction else None)
        except Refusal as refusal:
            log.warning("The recap of game %d has to wait: %s", match.id, refusal)
            return
        if work := pending.get(Task.RECAP):
            await self._attempt(work, self._send(place, recap, interaction, _nonce(match, work)))
        if work := pending.get(Task.LOG_CHANNEL_COPY):
            await self._attempt(work, self._copy_to_log_channel(place, match, recap, _nonce(match, work)))

    async def _draw(self, match: Match, user: int | None) -> Reply:
        workers.requester.set(None)  # a recap waits its turn here, and is never refused as one job too many
        async with self._drawing.admitted(user):
            text, picture, armies = await self._storage.read_in_worker(documents.illustrated_recap, match.id)
        await self._storage.write(honours.store, armies)
        corrected = await self._storage.read(games.was_corrected, match.id)
        title = "📜 Recap, corrected" if corrected else "📜 Recap"
        return Reply(title, text, controls(self._features, match), Audience.PUBLIC, byline=match.name, document=picture)

    async def _attempt(self, work: Work, sending: Awaitable[None]) -> None:
        try:
            await sending
        except UNREACHABLE as error:
            log.warning("A recap was not posted: %s", error)
            if is_temporary(error):
                return
        await self._storage.write(pending_work.remove, work)

    async def _send(self, place: Place, recap: Reply, interaction: discord.Interaction[Any] | None, nonce: int) -> None:
        if interaction:  # a follow-up needs no permissions
            with suppress(discord.NotFound):  # the result itself was not delivered, so there is nothing to follow
                await interaction.followup.send(**recap.parts())
                return
        if self._client.get_guild(place.guild):  # anywhere else, Discord refuses the bot's token
            await self._client.get_partial_messageable(place.channel).send(**recap.parts(), nonce=nonce)

    async def _copy_to_log_channel(self, place: Place, match: Match, recap: Reply, nonce: int) -> None:
        # Otherwise anyone could post there, alone. Only a moderator corrects, and a voided game must be heard of.
        if not (match.game.counts or await self._storage.read(games.was_corrected, match.id)):
            return
        campaign = await self._storage.read(campaigns.of_game, match.id)
        guild = self._client.get_guild(place.guild)
        if not (guild and campaign.log) or campaign.log == place.channel:
            return
        # Permissions may have changed since the campaign began.
        channels, log_channel = await self._storage.read(campaigns.channels, campaign), guild.get_channel(campaign.log)
        if isinstance(log_channel, discord.TextChannel) and not adds_readers(guild, log_channel.id, channels):
            await log_channel.send(**dataclasses.replace(recap, rows=(), footer=campaign.name).parts(), nonce=nonce)
        else:
            log.warning("A recap was kept from channel %d, which is gone or has new readers", campaign.log)


def _nonce(match: Match, work: Work) -> int:
    """The same for each try at one piece of work. For a few minutes, Discord drops a message that repeats it."""
    return match.id + work.id
