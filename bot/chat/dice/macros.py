"""A player's own named rolls."""

import re
from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Range

from bot.chat.options import DiceText, Name, Suggestions, suggesting
from bot.chat.panels import listing
from bot.chat.restoring import offer_discarded, restore_button
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply, Tone
from bot.chat.transport.taps import Tap
from bot.dice.notation import Misread, Reading, read, read_with_macros
from bot.names import name_key
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.rules.core.profiles import MAX_NAME
from bot.storage.saved_items import MACROS

group = app_commands.Group(name="macro", description="Your own named rolls")

# What comes before the name of the macro that is being typed: "14 " in "14 bol", or "2d6; 3x " in "2d6; 3x bol".
_BEFORE_NAME = re.compile(r"(?:.*;)?\s*(?:\d{1,9}\s*[xX×]\s+)?(?:\d{1,9}\s+)?")
_LONGEST_SUGGESTION = 100


async def dice_or_macro(context: Context, typed: str) -> Reading:
    try:
        return read(typed)  # most rolls need no trip to the database
    except Misread:
        return read_with_macros(typed, await context.storage.read(MACROS.everything, context.user))


@suggesting
async def macros(context: Context) -> Suggestions:
    return [(name, name) for name in await context.storage.read(MACROS.names, context.user)]


@suggesting
async def rolls(context: Context) -> Suggestions:
    """What has been typed, if it can be rolled, and then the player's macros, after any count."""
    typed = (context.interaction.namespace.dice or "").strip()
    saved = await context.storage.read(MACROS.everything, context.user)
    before = _BEFORE_NAME.match(typed)
    start = before[0] if before else ""
    offers = [name for name in saved if start] + [start + name for name in saved]  # a name can start with a number
    if typed:
        offers.sort(key=len)
    if _can_be_rolled(typed, saved):
        # Enter takes the first suggestion, which must never replace a roll that was meant.
        offers = [typed, *(offer for offer in offers if name_key(offer) != name_key(typed))]
    return [(offer, offer) for offer in offers if len(offer) <= _LONGEST_SUGGESTION]


def _can_be_rolled(text: str, saved: Mapping[str, str]) -> bool:
    try:
        read_with_macros(text, saved)
    except Refusal:
        return False
    return True


@group.command()
@slash
async def save(context: Context, name: Range[str, 1, MAX_NAME], dice: DiceText) -> Reply:
    """Name a roll, to use in /roll, /odds, /rolloff and /attack.

    Args:
        name: Such as bolters. Then 14 bolters changes the count
        dice: Such as 20 3+ 4+
    """
    reading = read(dice)
    if _can_be_rolled(name, {}) or _can_be_rolled(f"2 {name}", {}):
        raise Refusal(f"“{name}” reads as dice already. Name the macro with a word, such as bolters.")
    replaced = await context.storage.write(MACROS.save, context.user, name.strip(), dice, context.caller.interaction)
    roll = f"{plain(reading.dice)}: {plain(reading.meaning)}"
    if replaced:
        rows = [[restore_button(context, MACROS, "Restore the old one")]]
        return Reply("Macro saved", f"{bold(name)} is now {roll}.", rows, tone=Tone.GOOD)
    return Reply("Macro saved", f"{bold(name)} is {roll}.", tone=Tone.GOOD)


@group.command(name="list")
@slash
async def list_(context: Context) -> Reply:
    """Show your macros."""
    return await ListMacros().answer(context)


class ListMacros(Tap):
    page: int = 0

    verb = "macros"

    async def answer(self, context: Context) -> Reply:
        saved = await context.storage.read(MACROS.everything, context.user)
        lines = [f"- {bold(name)}: {plain(dice)}" for name, dice in saved.items()]
        reply = listing(self, "🎲 Your macros", lines or ["None yet. /macro save names a roll."])
        return await offer_discarded(context, MACROS, reply)


@group.command()
@app_commands.autocomplete(name=macros)
@slash
async def delete(context: Context, name: Name) -> Reply:
    """Delete one of your macros.

    Args:
        name: The macro
    """
    deleted = await context.storage.write(MACROS.delete, context.user, name, context.caller.interaction)
    return Reply("Macro deleted", f"{bold(deleted)} is deleted.", [[restore_button(context, MACROS)]], tone=Tone.QUIET)
