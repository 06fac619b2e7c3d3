"""The bot itself: starting, routing and stopping."""

import asyncio
import logging
import signal
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from bot import workers
from bot.chat import presses
from bot.chat.campaigns.recaps import Recaps
from bot.chat.downloads import delete_leftover_downloads
from bot.chat.features import COMMANDS, FEATURES
from bot.chat.game.board_view import public_board
from bot.chat.transport import dispatch
from bot.chat.transport.board_updater import PAUSE, BoardUpdater
from bot.chat.transport.clock import DiscordClock
from bot.chat.transport.command_mentions import mentions_of
from bot.chat.transport.context import Services
from bot.referee import Referee
from bot.refusal import Refusal
from bot.storage.database import Storage

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,  # pinning needs it too
)
MODERATOR_PERMISSIONS = discord.Permissions(manage_messages=True)  # what makes a member a moderator to the bot
GRACE = 20  # seconds to finish at shutdown; hosts commonly allow 30
_USER_INSTALL = 1  # Discord's number for an app on a user's account
_REMEMBERED = 1024  # recent interactions; the database catches an older repeat

log = logging.getLogger(__name__)


class Faithkeeper(discord.AutoShardedClient):
    def __init__(self, storage: Storage, *, board_pause: float = PAUSE, shard_count: int | None = None) -> None:
        clock = DiscordClock()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            http_trace=clock.http_trace(),
        )
        self.storage, self.referee = storage, Referee(storage)
        self.boards = BoardUpdater(self, storage, self.referee, partial(public_board, FEATURES), board_pause)
        self.recaps = Recaps(self, storage, self.referee, self.boards, FEATURES)
        self.services = Services(storage, self.referee, FEATURES, self.boards, clock, self.recaps.post)
        self.stopping = False
        self._seen: OrderedDict[int, bool] = OrderedDict()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
        self.tree.error(_not_dispatched)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        delete_leftover_downloads(self.storage.path)
        assert self.application
        # Commands may support only the ways to install that the host has ticked in the Developer Portal.
        servers_only = self.application.guild_integration_config and not self.application.user_integration_config
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=not servers_only)
        self.services.command_mentions = mentions_of(await self.tree.sync())
        log.info("Games are stored in %s", self.storage.path.absolute())
        log.info("Invite the bot: %s", discord.utils.oauth_url(self.application.id, permissions=PERMISSIONS))
        if servers_only:
            log.info("For direct messages, tick User Install on the application's Installation page, and restart")
        else:
            commands_only = discord.utils.oauth_url(self.application.id, scopes=["applications.commands"])
            log.info("Add it to your own account: %s&integration_type=%d", commands_only, _USER_INSTALL)

    def admit(self, interaction: int) -> bool:
        """False for an interaction that Discord has delivered before. Shutdown waits for any other."""
        if interaction in self._seen:
            return False
        self._seen[interaction] = True
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)
        return True

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in presses.ROUTED:
            await dispatch.answer(interaction, presses.route)
        if interaction.guild_id and not self.get_guild(interaction.guild_id) and not self.stopping:
            await self.referee.note_presence(interaction.guild_id)

    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()
        if not self.post_unfinished_recaps.is_running():
            self.post_unfinished_recaps.start()

    @tasks.loop(minutes=5)
    async def post_unfinished_recaps(self) -> None:
        """Those that a restart or an outage interrupted."""
        with suppress(Refusal):  # the storage has logged it
            await self.recaps.post_unfinished()

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.boards.joined_thread(thread.id)

    async def on_guild_join(self, _: discord.Guild) -> None:
        await self.sweep()

    on_guild_remove = on_guild_join

    @tasks.loop(hours=12)
    async def sweep(self) -> None:
        """Comparing with the servers that we are in also catches a removal while the bot was down."""
        if self.is_ready():
            with suppress(Refusal):  # the storage has logged it, and the next sweep makes up for it
                now = int(discord.utils.utcnow().timestamp())
                await self.referee.sweep(frozenset(guild.id for guild in self.guilds), now)

    async def wind_down(self) -> None:
        """Finish what is in flight, then leave."""
        self.stopping = True
        self.sweep.cancel()
        self.post_unfinished_recaps.cancel()
        self.boards.stop_pausing()
        workers.pool.stop()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE):
                await asyncio.gather(*self._in_flight, return_exceptions=True)
                await self.boards.finish()
                await asyncio.gather(*self._in_flight, return_exceptions=True)  # newcomers, being told of the restart
        await self.close()


async def _not_dispatched(interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
    """discord.py could not hand a command to its handler, as when a client has an outdated copy of it."""

    async def explain(_: object) -> Any:
        log.warning("A command was not dispatched: %s", error)
        raise Refusal("The bot could not read that command. Restart Discord to refresh its commands, and try again.")

    await dispatch.answer(interaction, explain)


async def serve(storage: Storage, token: str) -> None:
    """Run until SIGTERM or Ctrl-C."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no use for voice
    with _stop_signal() as stop:
        await _run_until(stop, storage, token)


@contextmanager
def _stop_signal() -> Iterator[asyncio.Event]:
    """Set by SIGTERM or Ctrl-C. The event loop's own signal handlers do not exist on Windows."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def handle(*_: object) -> None:
        loop.call_soon_threadsafe(stop.set)

    previous = {number: signal.signal(number, handle) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


async def _run_until(stop: asyncio.Event, storage: Storage, token: str) -> None:
    async with Faithkeeper(storage) as client:
        running, stopped = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
            await client.wind_down()
        except discord.LoginFailure:
            raise Refusal(
                "Discord refused the token: copy a new one from your application's Bot page into DISCORD_TOKEN."
            ) from None
        except aiohttp.ClientConnectorCertificateError as error:
            raise Refusal(
                f"Python cannot verify Discord's certificate ({error.certificate_error}). On macOS, run "
                "Install Certificates.command, in Python's folder under Applications. Elsewhere, install the "
                "system's ca-certificates package, and check the computer's date."
            ) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise Refusal(f"Cannot reach Discord ({error}): check the network, and start the bot again.") from None
        finally:
            running.cancel()
            stopped.cancel()
