"""The way in and out for every interaction, and the one error boundary."""

import functools
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot import workers
from bot.bursts import let_others_catch_up
from bot.chat.transport.command_mentions import with_mentions
from bot.chat.transport.context import Context
from bot.chat.transport.delivery import Delivery
from bot.chat.transport.offers import only_what_works
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import UNREACHABLE, Form, Reply, Tone
from bot.refusal import Refusal
from bot.storage.games import AlreadyDone

Handler = Callable[..., Awaitable[Reply | Form]]

log = logging.getLogger(__name__)


def slash(handler: Handler) -> Any:
    """Make a handler into a command's callback. discord.py reads the options from the handler's signature."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction[Any], **options: Any) -> None:
        await answer(interaction, lambda context: handler(context, **options))

    return callback


async def answer(interaction: discord.Interaction[Any], handle: Callable[[Context], Awaitable[Reply | Form]]) -> None:
    client, context = interaction.client, Context(interaction)
    if not client.admit(interaction.id):
        return
    delivery = Delivery(context)
    if not await delivery.begin():
        return
    workers.requester.set(context.user)
    try:
        if client.stopping:
            raise Refusal(workers.RESTARTING)
        reply = await handle(context)
        if isinstance(reply, Reply):
            reply = await only_what_works(context, reply)
    except AlreadyDone:
        return
    except Exception as error:
        if isinstance(error, Refusal) and not context.committed:
            reply = refused(error)
        else:
            log.exception("A handler failed")
            reply = _apology(context)
    finally:
        delivery.cancel_timer()
    if isinstance(reply, Reply):
        reply.text = with_mentions(reply.text, context.services.command_mentions)
    await let_others_catch_up()
    shown = await delivery.send(reply)
    if context.committed and not shown and isinstance(reply, Reply):
        # Rolling the move back would be a free re-roll, so it is shown another way.
        context.afterwards.insert(0, functools.partial(context.post_in_channel, reply))
    while context.afterwards:
        try:
            await context.afterwards.pop(0)()
        except (*UNREACHABLE, Refusal) as error:
            log.warning("Work after a reply was not done: %s", error)
        except Exception:
            log.exception("Work after a reply failed")
    # An interaction and its response refer to each other, so all that it holds would wait for the garbage collector.
    interaction.data = interaction.message = None


def _apology(context: Context) -> Reply:
    truth = "Your action **was recorded**: /log show has it." if context.committed else "Nothing changed."
    return Reply("Something went wrong", f"That is a fault in the bot, and it has been logged. {truth}", tone=Tone.BAD)
