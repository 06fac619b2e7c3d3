"""Clearing away a private panel once it has led to a public result.

The result is the one response to the tap, so that it takes one request. The panel can then be reached only through the
interaction that last drew it, and only for 15 minutes. An older one, or one from before a restart, stays, and its
buttons say that they are out of date.
"""

import dataclasses
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.transport.reply import Audience, Reply

_TOKEN_SECONDS = 14 * 60
_MOST_KEPT = 250


class OpenPanels:
    def __init__(self) -> None:
        self._ways_to_close: TTLCache[int, Callable[[], Awaitable[None]]] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)

    def remember(self, message: int | None, interaction: discord.Interaction[Any], reply: Reply) -> None:
        """A panel will go. Any other private message, such as help, will keep its words and lose its buttons."""
        if not (message and reply.buttons) or reply.document:
            return
        if reply.audience is Audience.PANEL:
            self._ways_to_close[message] = interaction.delete_original_response
        else:
            self._ways_to_close[message] = partial(_remove_buttons, interaction, reply)

    async def follow_up(self, interaction: discord.Interaction[Any], reply: Reply) -> None:
        """Open a panel under the public result that the interaction was answered with."""
        message = await interaction.followup.send(**reply.parts(), ephemeral=True, wait=True)
        self._ways_to_close[message.id] = message.delete

    async def close(self, message: int) -> None:
        if close := self._ways_to_close.pop(message, None):
            with suppress(discord.NotFound):  # its reader has dismissed it
                await close()


async def _remove_buttons(interaction: discord.Interaction[Any], reply: Reply) -> None:
    await interaction.edit_original_response(**dataclasses.replace(reply, rows=()).edit_parts())
