"""The real bot in a local browser, on SimCord's simulated Discord."""

import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import linkify_it  # noqa: F401  (the preview needs it, and would say so only later)
import simcord
from simcord.preview import Preview

from bot.chat.client import Faithkeeper
from bot.storage.database import Storage

_ARMIES = (("Sisters of Battle", "Empire Fleet"), ("Eldritch Host", "Heretics"))

WHAT_TO_TRY = """\
Two players, Sister and Heretic, have the sample armies on the table. Switch between them with "Viewing as".

  As Sister    Act, Agna, Hand of the Emperor, then "Move to Assault and test".
               Losses, Seraphim, Destroyed: martyrdom returns a point.
  As Heretic   Cast, Blast, Empire Barge, then "Move to your Shooting and cast".
  As Sister    Resist, and spend Destiny if you need it.
  As either    Type /roll 20 3+ 4+ 5+, /odds, /attack, /log show or /help.

Nothing is kept. Press Ctrl-C here to stop."""


@asynccontextmanager
async def table() -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory() as folder, closing(Storage(Path(folder) / "demo.db")) as storage:
        # The page redraws once the bot is idle, so board edits must not wait; a first chart takes a while.
        async with simcord.run(Faithkeeper(storage, board_pause=0, shard_count=1), settle_timeout=60) as env:
            env.backend.bot_user.name = "Faithkeeper"
            guild = env.create_guild("Faithkeeper demo")
            channel = guild.create_text_channel("table")
            players = [guild.add_member(env.create_user(name)) for name in ("Sister", "Heretic")]
            await players[0].slash(channel, "game start", opponent=players[1], name="The demo battle")
            for player, armies in zip(players, _ARMIES, strict=True):
                for army in armies:
                    reply = (await player.slash(channel, "army load", name=army)).response
                    if reply and reply.ephemeral:
                        await player.click(reply, label="Muster as well")
            await players[0].slash(channel, "game board")
            async with env.preview(channel, viewers=players, layout="channel") as preview:
                yield preview


async def serve(*, open_browser: bool) -> None:
    async with table() as preview:
        print(f"The demo is at {preview.url}\n\n{WHAT_TO_TRY}", flush=True)
        if open_browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
