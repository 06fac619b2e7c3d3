"""Getting a reply to Discord within its 3 seconds, and only once."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from bot.bursts import let_others_catch_up
from bot.chat.transport.context import Context
from bot.chat.transport.reply import UNREACHABLE, Audience, Form, Reply, Tone

PATIENCE = 2.0  # the age, in seconds, at which an interaction is deferred
_CLOCK_TOLERANCE = 1.0  # seconds by which an interaction may seem to come from the future
_QUICK_UPLOAD = 64 * 1024  # bytes
_ALREADY_ACKNOWLEDGED = 40060
_CONNECTION_LOST = (aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


class Delivery:
    """The answer to one interaction. If the reply is not ready in time, it is deferred privately."""

    def __init__(self, context: Context) -> None:
        self._context, self._interaction, self._clock = context, context.interaction, context.services.clock
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None

    async def begin(self) -> bool:
        """False if Discord no longer takes an answer. The user has then seen a failure, so nothing may change."""
        age = self._clock.age(self._interaction.id)
        if -_CLOCK_TOLERANCE < age < PATIENCE:
            self._timer = asyncio.get_running_loop().call_later(PATIENCE - max(age, 0), self._start_deferral)
            return True
        # Either it is late or our clock is wrong. Discord knows which, and accepts the deferral only if it is in time.
        try:
            await self._start_deferral()
        except UNREACHABLE as error:
            log.warning("An interaction that seemed %.0f s old was dropped: %s", age, error)
            return False
        return True

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _start_deferral(self) -> asyncio.Task[None]:
        self._deferral = self._deferral or asyncio.create_task(self._defer())
        return self._deferral

    async def _defer(self) -> None:
        asked_at = discord.utils.utcnow()
        response = await self._interaction.response.defer(ephemeral=True, thinking=True)
        if response:
            self._clock.learn(response.message_id, asked_at)

    async def send(self, reply: Reply | Form) -> bool:
        """Returns whether the reply was shown."""
        if isinstance(reply, Reply) and reply.document and reply.document.size > _QUICK_UPLOAD:
            self._start_deferral()  # the upload itself counts towards the 3 seconds
        try:
            if self._deferral:
                await self._send_after_deferral(self._deferral, reply)
            else:
                await self._send_directly(reply)
        except UNREACHABLE as error:
            if _already_acknowledged(error) or (self._context.committed and await self._arrived()):
                return True
            log.warning("A reply was not delivered: %s", error)
            return False
        pressed = self._interaction.message
        if pressed and pressed.flags.ephemeral and isinstance(reply, Reply) and self._is_public(reply):
            self._context.afterwards.append(partial(self._context.services.open_panels.close, pressed.id))
        return True

    async def _send_directly(self, reply: Reply | Form) -> None:
        try:
            await self._respond(reply)
        except _CONNECTION_LOST:
            await self._respond(reply)  # safe, since Discord takes only one response

    async def _respond(self, reply: Reply | Form) -> None:
        response = self._interaction.response
        if isinstance(reply, Form):
            await response.send_modal(reply)
            return
        if self._replaces_pressed_message(reply):
            parts = reply.edit_parts()
            await response.edit_message(**parts)
            self._note_edit(reply)
        else:
            parts, public = reply.parts(), self._is_public(reply)
            await let_others_catch_up()
            asked_at = discord.utils.utcnow()
            sent = await response.send_message(**parts, ephemeral=not public)
            self._clock.learn(sent.message_id, asked_at)
            self._context.posted = sent.message_id if public else None
            if not public:
                self._context.services.open_panels.remember(sent.message_id, self._interaction, reply)
        parts["view"].put_back()

    async def _send_after_deferral(self, deferral: asyncio.Task[None], reply: Reply | Form) -> None:
        """The deferral fixed the first reply as private, so a public result follows it."""
        interaction = self._interaction
        try:
            await deferral
        except UNREACHABLE as error:  # it may have arrived all the same, and the edit below finds out
            log.warning("A deferral was not confirmed: %s", error)
        if isinstance(reply, Form):
            reply = Reply("✋ Not done", "The bot was too slow to open the box. Try again.", tone=Tone.QUIET)
        if not self._is_public(reply):
            shown = await interaction.edit_original_response(**reply.edit_parts())
            self._context.services.open_panels.remember(shown.id, interaction, reply)
            return
        await interaction.edit_original_response(content="That took a moment, and it went through.")
        if reply.audience is Audience.IN_PLACE and interaction.message and self._context.has_bot:
            await interaction.message.edit(**reply.edit_parts())
            self._note_edit(reply)
        else:
            message = await interaction.followup.send(**reply.parts(), wait=True)
            self._context.posted = message.id

    def _note_edit(self, reply: Reply) -> None:
        interaction = self._interaction
        if interaction.message and self._is_public(reply):
            self._context.posted = interaction.message.id
        elif interaction.message:
            self._context.services.open_panels.remember(interaction.message.id, interaction, reply)

        async def ping() -> None:
            await interaction.followup.send(f"{reply.mentions} ⏳", allowed_mentions=reply.allowed_mentions)

        if reply.ping:  # an edit notifies nobody
            self._context.afterwards.append(ping)

    async def _arrived(self) -> bool:
        """Whether a reply whose request failed is there all the same. False if Discord cannot say."""
        try:
            if self._deferral:
                return await self._followup_arrived()
            await self._interaction.original_response()
        except UNREACHABLE:
            return False
        return True

    async def _followup_arrived(self) -> bool:
        if not self._context.has_bot:
            return False
        channel = self._context.client.get_partial_messageable(self._context.place.channel)
        async for message in channel.history(limit=20):
            if message.interaction_metadata and message.interaction_metadata.id == self._interaction.id:
                return True
        return False

    def _is_public(self, reply: Reply) -> bool:
        return self._context.may_post and reply.audience in (Audience.PUBLIC, Audience.IN_PLACE)

    def _replaces_pressed_message(self, reply: Reply) -> bool:
        pressed = self._interaction.message
        if pressed is None or reply.document:
            return False
        return reply.audience is (Audience.PANEL if pressed.flags.ephemeral else Audience.IN_PLACE)


def _already_acknowledged(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED
