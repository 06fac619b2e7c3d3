"""The way in and out for every interaction, and the one error boundary."""

import functools
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot import workers
from bot.chat.transport.button_ids import read_arguments
from bot.chat.transport.context import Context
from bot.chat.transport.delivery import Delivery
from bot.chat.transport.reply import MAX_TEXT, UNREACHABLE, Form, Reply, Tone
from bot.dice.notation import Misread
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.reports.markdown import plain
from bot.storage.games import AlreadyDone

Handler = Callable[..., Awaitable[Reply | Form]]
H = TypeVar("H", bound=Handler)

log = logging.getLogger(__name__)
presses: dict[str, Callable[[Context, str], Awaitable[Reply | Form]]] = {}


def slash(handler: Handler) -> Any:
    """Make a handler into a command's callback. discord.py reads the options from the handler's signature."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction[Any], **options: Any) -> None:
        await answer(interaction, lambda context: handler(context, **options))

    return callback


def on_press(verb: str) -> Callable[[H], H]:
    """Handle the buttons linked to a verb. The handler takes the context, then the link's arguments."""

    def register(handler: H) -> H:
        presses[verb] = lambda context, text: handler(context, **read_arguments(handler, text, skip=1))
        return handler

    return register


def on_game_press(verb: str) -> Callable[[H], H]:
    """The same for a link whose first argument is a game: the handler takes that match in its place."""

    def register(handler: H) -> H:
        async def pressed(context: Context, text: str) -> Reply | Form:
            game, _, rest = text.partition(":")
            return await handler(context, await context.match(int(game)), **read_arguments(handler, rest, skip=2))

        presses[verb] = pressed
        return handler

    return register


async def route(context: Context) -> Reply | Form:
    data: Any = context.interaction.data
    verb, _, text = data["custom_id"].partition(":")
    if verb not in presses:
        raise Refusal("The bot does not know that button. /help lists what it can do.")
    return await presses[verb](context, text)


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


def refused(refusal: Refusal) -> Reply:
    pointer = f"\n```\n{refusal.pointer}\n```" if isinstance(refusal, Misread) and refusal.pointer else ""
    return Reply("✋ Not done", clip(plain(str(refusal)), MAX_TEXT - 200) + pointer, tone=Tone.QUIET)


def _apology(context: Context) -> Reply:
    truth = "Your action **was recorded**: /log show has it." if context.committed else "Nothing changed."
    return Reply("Something went wrong", f"That is a fault in the bot, and it has been logged. {truth}", tone=Tone.BAD)
