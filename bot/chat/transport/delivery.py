"""Getting a reply to Discord within its 3 seconds."""

import asyncio
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Form, Reply, Tone

PATIENCE = 2.0  # seconds before deferring
ALREADY_ACKNOWLEDGED = 40060
_NEW_MESSAGE, _UPDATE = 4, 7
_EPHEMERAL = {"flags": 64}


class Deferral:
    """Acknowledges the interaction privately if there is no verdict in time."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._sending: asyncio.Task[Any] | None = None
        self.call_off = asyncio.get_running_loop().call_later(PATIENCE, self._defer).cancel

    def _defer(self) -> None:
        self._sending = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def happened(self) -> bool:
        if self._sending is None:
            return False
        try:
            await self._sending
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:  # discord.py tried again, and its first try had landed
                raise
        return True


async def deliver(context: Context, reply: Reply | Form, *, deferred: bool) -> None:
    interaction = context.interaction
    if isinstance(reply, Form):
        if not deferred:
            await interaction.response.send_modal(reply)
            return
        reply = Reply("✋ Not done", "The bot was too slow to open the box. Try again.", tone=Tone.QUIET)
    pressed = interaction.message
    public = context.may_post and reply.audience in (Audience.PUBLIC, Audience.IN_PLACE)
    if deferred:
        await _deliver_late(context, reply, public=public)
    elif reply.document or reply.kept:
        sent = await interaction.response.send_message(**reply.parts(), ephemeral=not public)
        context.posted = sent.message_id if public else None
    elif pressed and reply.audience is (Audience.PANEL if pressed.flags.ephemeral else Audience.IN_PLACE):
        await _respond(interaction, _UPDATE, reply.payload())
    else:
        await _respond(interaction, _NEW_MESSAGE, reply.payload() if public else reply.payload() | _EPHEMERAL)


async def _respond(interaction: discord.Interaction[Any], kind: int, payload: dict[str, Any]) -> None:
    """discord.py's own transport and retries, without having Discord send the message back to be parsed.

    That round trip is much of the cost of a reply. This reaches below the public API, hence the narrow pin.
    """
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload={"type": kind, "data": payload})


async def _deliver_late(context: Context, reply: Reply, *, public: bool) -> None:
    """The deferral fixed the first reply as private, so a public result follows it."""
    interaction, parts = context.interaction, reply.parts()
    if not public:
        await interaction.edit_original_response(attachments=[parts.pop("file")] if reply.document else [], **parts)
        return
    await interaction.edit_original_response(content="That took a moment, and it went through.")
    if reply.audience is Audience.IN_PLACE and interaction.message:
        await interaction.message.edit(**parts)
    else:
        context.posted = (await interaction.followup.send(**parts, wait=True)).id
