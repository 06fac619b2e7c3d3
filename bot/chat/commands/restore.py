"""Bringing back a saved army or macro that was deleted or saved over."""

from typing import Any

from discord.utils import format_dt, snowflake_time

from bot.chat.transport.button_ids import link
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_press
from bot.chat.transport.reply import Audience, Button, Reply, Tone, button, in_rows
from bot.reports.markdown import bold
from bot.storage.saved_items import ARMIES, MACROS, SavedItems

_KINDS: dict[str, SavedItems[Any]] = {ARMIES.kind: ARMIES, MACROS.kind: MACROS}


def restore_button(context: Context, items: SavedItems[Any], label: str = "Restore") -> Button:
    """Brings back the item that this interaction discarded."""
    return button(label, link("restore", context.caller.interaction, items.kind))


async def offer_discarded(context: Context, items: SavedItems[Any], reply: Reply) -> Reply:
    """Add a way to the discarded items, since a private message with a Restore button does not last."""
    if await context.storage.read(items.discarded, context.user):
        reply.rows = [*reply.rows, [button("Restore…", link("discarded", items.kind))]]
    return reply


@on_press("discarded")
async def choose_discarded(context: Context, kind: str) -> Reply:
    discarded = await context.storage.read(_KINDS[kind].discarded, context.user)
    lines = []
    buttons = []
    for number, item in enumerate(discarded, 1):
        lines.append(f"`{number}` {bold(item.name)}, {format_dt(snowflake_time(item.id), 'R')}")
        buttons.append(button(f"{number}. {item.name}", link("restore", item.id, kind)))
    text = "\n".join(lines) or "There is nothing to restore."
    return Reply("Deleted or saved over", text, in_rows(buttons), Audience.PANEL)


@on_press("restore")
async def restore(context: Context, discarded: int, kind: str) -> Reply:
    items = _KINDS[kind]
    restored = await context.storage.write(items.restore, context.user, discarded, context.caller.interaction)
    reply = Reply("Restored", f"{bold(restored.name)} is back.", audience=Audience.PANEL, tone=Tone.GOOD)
    if restored.replaced:
        reply.text += f" It takes the place of the other {kind} of that name."
        reply.rows = [[restore_button(context, items, "Restore the other one")]]
    return reply
