"""Clearing away a private panel once it has led to a public result.

The result is the one response to the tap, so that it takes one request. The panel can then be reached only through the
interaction that last drew it, and only for 15 minutes. An older one, or one from before a restart, stays, and its
buttons say that they are out of date.
"""

import dataclasses
from contextlib import suppress
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.transport.reply import Audience, Reply

_TOKEN_SECONDS = 14 * 60
_MOST_KEPT = 500


class OpenPanels:
    def __init__(self) -> None:
        self._drawn: TTLCache[int, tuple[discord.Interaction[Any], Reply]] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)
        self._follow_ups: TTLCache[int, discord.WebhookMessage] = TTLCache(_MOST_KEPT, _TOKEN_SECONDS)

    def remember(self, message: int | None, interaction: discord.Interaction[Any], reply: Reply) -> None:
        if message and reply.buttons and not reply.document:
            self._drawn[message] = interaction, reply

    async def follow_up(self, interaction: discord.Interaction[Any], reply: Reply) -> None:
        """Open a panel under the public result that the interaction was answered with."""
        message = await interaction.followup.send(**reply.parts(), ephemeral=True, wait=True)
        self._follow_ups[message.id] = message

    async def close(self, message: int) -> None:
        """A panel goes. Any other private message, such as help, keeps its words and loses its buttons."""
        follow_up = self._follow_ups.pop(message, None)
        if message not in self._drawn:
            if follow_up:
                with suppress(discord.NotFound):
                    await follow_up.delete()
            return
        interaction, reply = self._drawn.pop(message)
        with suppress(discord.NotFound):  # its reader has dismissed it
            if reply.audience is Audience.PANEL:
                await interaction.delete_original_response()
            else:
                await interaction.edit_original_response(**dataclasses.replace(reply, rows=()).edit_parts())
