"""The real bot in a local browser, on SimCord's simulated Discord."""

import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path

import linkify_it  # noqa: F401  (the preview needs it, and would say so only later)
import simcord
from simcord.preview import Preview

from bot.chat.client import MODERATOR_PERMISSIONS, Faithkeeper
from bot.chat.combat.attack_panel import ShowAttack
from bot.chat.controls import controls
from bot.chat.features import FEATURES
from bot.chat.options import piece_named
from bot.chat.transport.reply import Reply, Style
from bot.chat.transport.taps import game_button
from bot.match import Match
from bot.storage.database import Storage

_ARMIES = (("Sisters of Battle", "Empire Fleet"), ("Heretics", "Eldritch Host"))

_WHAT_TO_TRY = """\
You are Sister, and it is your Shooting phase. **Viewing as**, at the top, switches player.
1. Tap the green button, then **Fire**. Heretic rolls any saves.
2. **Act**, a unit, an Act.
3. As Heretic: **Cast**, Blast, Empire Barge. Resist as Sister.
4. Type `/roll` and **pick it from the list**. Type `20 3+ 4+ 5+`, and tap the arrow. Try `/help` too. \
Suggestions appear after one letter.
5. As Moderator: `/campaign start`, then `/game end`. Newcomer can play the next game.

**Scroll down** if an answer is out of sight, and up for the board."""


def _welcome(match: Match) -> Reply:
    volley = ShowAttack(piece_named(match, "Berenike").id, piece_named(match, "Eldritch Horror").id)
    first = game_button("Aim Berenike at the Horror", match, volley, Style.GOOD)
    return Reply("👋 What to try", _WHAT_TO_TRY, controls(FEATURES, match, first))


async def simulated_upload(env: simcord.Env, address: str) -> bytes:
    return env.backend.cdn.get(address) or b""


@asynccontextmanager
async def table() -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory() as folder, closing(Storage(Path(folder) / "demo.db")) as storage:
        # The page redraws once the bot is idle, so board edits must not wait; a first chart takes a while.
        bot = Faithkeeper(storage, board_pause=0, shard_count=1)
        async with simcord.run(bot, settle_timeout=60) as env:
            env.backend.bot_user.name = "Faithkeeper"
            bot.services.fetch_upload = partial(simulated_upload, env)
            guild = env.create_guild("Faithkeeper demo")
            channel = guild.create_text_channel("table")
            sister, heretic, newcomer = (
                guild.add_member(env.create_user(n)) for n in ("Sister", "Heretic", "Newcomer")
            )
            moderators = guild.create_role("Moderators", permissions=MODERATOR_PERMISSIONS)
            moderator = guild.add_member(env.create_user("Moderator"), roles=[moderators])

            await sister.slash(channel, "game start", opponent=heretic, name="The demo battle")
            for player, armies in zip((sister, heretic), _ARMIES, strict=True):
                for army in armies:
                    reply = (await player.slash(channel, "army load", name=army)).response
                    if reply and reply.ephemeral:
                        await player.click(reply, label="Muster as well")
            await sister.slash(channel, "phase")
            await sister.slash(channel, "game board")
            match = await bot.referee.match(channel.id)
            assert match
            await bot.get_partial_messageable(channel.id).send(**_welcome(match).parts())
            await env.settle()

            async with env.preview(
                channel, viewers=[sister, heretic, newcomer, moderator], layout="channel"
            ) as preview:
                yield preview


async def serve(*, open_browser: bool) -> None:
    async with table() as preview:
        print(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl-C here to stop.", flush=True)
        if open_browser:
            webbrowser.open(preview.url)
        await preview.wait_closed()
