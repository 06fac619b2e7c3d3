"""Taking a pressed button, or a submitted form, to the code that its id names."""

from typing import Any

import discord

from bot.chat.controls import controls
from bot.chat.features import FEATURES
from bot.chat.moves import play_pressed
from bot.chat.status import status
from bot.chat.transport.button_ids import Payload, read_id
from bot.chat.transport.context import Context
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import Form, Reply
from bot.chat.transport.taps import GameTap, Tap
from bot.refusal import Refusal
from bot.rules.rulebook import ACTIONS

TAPS = [tap for feature in FEATURES for tap in feature.taps]
PAYLOADS: dict[str, type[Payload]] = {**ACTIONS, **{tap.verb: tap for tap in TAPS}}
ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def route(context: Context) -> Reply | Form:
    data: Any = context.interaction.data
    pressed = read_id(data["custom_id"], PAYLOADS)
    if pressed is None:
        return await _unknown_button(context)
    if isinstance(pressed.payload, Tap):
        return await pressed.payload.answer(context)
    if isinstance(pressed.payload, GameTap):
        return await pressed.payload.answer(context, await context.match(pressed.game))
    return await play_pressed(context, pressed)


async def _unknown_button(context: Context) -> Reply:
    match = await context.referee.match(context.place.channel)
    way_forward = "These are the game's controls now." if match else "/help lists what it can do."
    reply = refused(Refusal(f"The bot no longer knows that button, so nothing changed. {way_forward}"))
    if match:
        reply.rows, reply.footer = controls(context.features, match), status(match)
    return reply
