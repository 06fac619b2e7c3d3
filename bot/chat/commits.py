"""Taking an action to the referee, and lining up what follows once it is committed."""

from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

import discord

from bot.bursts import let_others_catch_up
from bot.chat.results import shown_together
from bot.chat.transport.context import Context
from bot.chat.transport.reply import MAX_TEXT, Reply
from bot.referee import Outcome, Press
from bot.reports import sentences
from bot.reports.markdown import fit
from bot.rules.core.ending import Ended
from bot.rules.core.ruling import Action
from bot.rules.core.table import Exchange
from bot.storage import games


async def record(context: Context, action: Action, press: Press, text: str = "") -> Outcome:
    context.check_may_post()
    await let_others_catch_up()
    return await commit(context, context.referee.play(context.caller, action, press, text))


async def commit(context: Context, ruling: Awaitable[Outcome]) -> Outcome:
    outcome = await ruling
    context.committed = True
    if outcome.entry.find(Ended):
        context.afterwards.append(partial(_show_what_the_end_revealed, context, outcome))
        context.afterwards.append(partial(context.services.post_recap, outcome.match.id, context.interaction))
    elif not outcome.match.game.result:
        context.services.boards.mark(context.place.channel, outcome.match.id, context.interaction)
    if exchange := shown_together(outcome):
        context.afterwards.append(partial(_keep_one_message, context, outcome.match.id, exchange))
    return outcome


async def _show_what_the_end_revealed(context: Context, outcome: Outcome) -> None:
    numbers = list(range(outcome.before.entries + 1, outcome.entry.number))
    if not numbers:
        return
    entries = await context.storage.read(games.numbered, outcome.match.id, numbers)
    lines = [f"- {sentences.summary(entry, outcome.match.write, MAX_TEXT // 2)}" for entry in entries]
    reply = Reply("🔓 Sealed until the end", fit(lines, MAX_TEXT), footer="They are all in the log now.")
    await context.interaction.followup.send(**reply.parts())


async def _keep_one_message(context: Context, game: int, exchange: Exchange) -> None:
    """An attack that is answered from some other message is posted again in full, so its old message goes."""
    if context.posted is None or not context.has_bot:
        return
    messages = context.services.exchange_messages
    old = messages.get((game, exchange.id))
    messages[game, exchange.id] = context.posted
    if old and old != context.posted:
        with suppress(discord.NotFound, discord.Forbidden):
            await context.client.get_partial_messageable(context.place.channel).get_partial_message(old).delete()
