"""Bringing back a saved army or macro that was deleted or saved over."""

from typing import Any

from discord.utils import format_dt, snowflake_time

from bot.chat.transport.context import Context
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Button, Reply, Tone, in_rows
from bot.chat.transport.taps import Tap, button
from bot.reports.markdown import bold
from bot.storage.saved_items import ARMIES, MACROS, SavedItems

_KINDS: dict[str, SavedItems[Any]] = {ARMIES.kind: ARMIES, MACROS.kind: MACROS}


def restore_button(context: Context, items: SavedItems[Any], label: str = "Restore") -> Button:
    """Brings back the item that this interaction discarded."""
    return button(label, Restore(context.caller.interaction, items.kind))


async def offer_discarded(context: Context, items: SavedItems[Any], reply: Reply) -> Reply:
    """Add a way to the discarded items, since a private message with a Restore button does not last."""
    if await context.storage.read(items.discarded, context.user):
        reply.rows = [*reply.rows, [button("Restore…", ChooseDiscarded(items.kind))]]
    return reply


class ChooseDiscarded(Tap):
    kind: str

    verb = "discarded"

    async def answer(self, context: Context) -> Reply:
        discarded = await context.storage.read(_KINDS[self.kind].discarded, context.user)
        lines, buttons = [], []
        for number, item in enumerate(discarded, 1):
            lines.append(f"`{number}` {bold(item.name)}, {format_dt(snowflake_time(item.id), 'R')}")
            buttons.append(button(f"{number}. {item.name}", Restore(item.id, self.kind)))
        text = "\n".join(lines) or "There is nothing to restore."
        return Reply("Deleted or saved over", text, in_rows(buttons), Audience.PANEL)


class Restore(Tap):
    discarded: int
    kind: str

    verb = "restore"

    async def answer(self, context: Context) -> Reply:
        items = _KINDS[self.kind]
        restored = await context.storage.write(items.restore, context.user, self.discarded, context.caller.interaction)
        reply = Reply("Restored", f"{bold(restored.name)} is back.", audience=Audience.PANEL, tone=Tone.GOOD)
        if restored.replaced:
            reply.text += f" It takes the place of the other {self.kind} of that name."
            reply.rows = [[restore_button(context, items, "Restore the other one")]]
        return reply


RESTORING = Feature(taps=[ChooseDiscarded, Restore])
