"""The commands that roll dice, and /odds."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.dice.macros import dice_or_macro, rolls
from bot.chat.dice.rolls import RollNamed, roll_reply
from bot.chat.dice.sealed import seal_roll
from bot.chat.options import DiceText
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.dice.odds import describe, is_quick
from bot.refusal import Refusal
from bot.reports.markdown import plain
from bot.reports.odds import game_odds
from bot.workers import run_in_worker


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def roll(
    context: Context,
    dice: DiceText,
    label: Range[str, 1, 100] = "",
    private: bool = False,
    sealed: bool = False,
    seen_by: discord.User | None = None,
) -> Reply:
    """Roll dice: 2d6+3, 4d6kh3, 20d6 4+, 20 3+ 4+ 5+, ld 9, scatter, or one of your macros.

    Args:
        dice: What to roll
        label: What it is for
        private: Only you see it, and it enters no log
        sealed: Announce it now, and show the dice on Reveal
        seen_by: Seal it so that only this person, such as a game master, can look or reveal
    """
    reading = await dice_or_macro(context, dice)
    label = ": ".join(filter(None, (label, reading.label)))
    if not (sealed or seen_by):
        return await roll_reply(context, reading, label, private=private)
    if private:
        raise Refusal("A private roll is never shown, and a sealed one is shown later. Choose one of the two.")
    return await seal_roll(context, reading, label, seen_by)


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def r(context: Context, dice: DiceText) -> Reply:
    """Roll dice, with less to type.

    Args:
        dice: What to roll
    """
    return await RollNamed(dice).answer(context)


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def odds(context: Context, dice: DiceText) -> Reply:
    """The exact odds of a roll, an Act (passion 6) or a resist (resist 2).

    Args:
        dice: Anything that /roll takes, an Act and a size, or resist and an amount of Faith
    """
    context.check_rate()
    if text := game_odds(dice):
        return Reply("📊 Odds", text)
    reading = await dice_or_macro(context, dice)
    text = describe(reading) if is_quick(reading) else await run_in_worker(describe, reading)
    return Reply("📊 Odds", f"{text}\n*{plain(reading.meaning)}*", byline=reading.dice)
