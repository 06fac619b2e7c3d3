"""Rolls, odds and attacks."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat.commands.macros import dice_or_macro, rolls
from bot.chat.controls import controls
from bot.chat.moves import play, record
from bot.chat.options import DiceText, Name, id_of, own_pieces, piece_named, targets
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_press, slash
from bot.chat.transport.reply import MAX_HEADING, Audience, Reply, Style, Tone, button
from bot.dice.cup import Cup
from bot.dice.notation import Reading, read, read_chain
from bot.dice.odds import describe, is_quick
from bot.phrasing import clip
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.reports.odds import game_odds
from bot.rules.actions import RollDice, RollToHit
from bot.rules.events import Rolled
from bot.rules.rolls import rolled
from bot.workers import run_in_worker

_LABEL = " # "
_AGAIN = button("Again", "again", Style.GOOD)


async def _roll(context: Context, reading: Reading, label: str, *, private: bool, own_words: bool = True) -> Reply:
    match = None if private or not context.may_post else await context.playing()
    if match:
        outcome = await record(context, RollDice(reading), Press(match.id), label if own_words else "")
        event, rows, footer = outcome.entry.find(Rolled), controls(outcome.match, _AGAIN), status(outcome.match)
        assert event
    else:
        event, rows, footer = rolled(reading, Cup.loose()), [[_AGAIN]], ""
    return Reply(
        f"🎲 {event.answer}",
        f"{event.working}\n{bold(context.caller.person.name)} · *{plain(reading.meaning)}*",
        rows,
        Audience.PRIVATE if private else Audience.PUBLIC,
        {True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}[event.passed],
        byline=clip(f"{reading.dice}{_LABEL}{label}" if label else reading.dice, MAX_HEADING),
        footer=footer,
    )


@on_press("again")
async def again(context: Context) -> Reply:
    """The dice are read back from the message, since they can be longer than a button's id."""
    message = context.interaction.message
    if not (message and message.embeds and message.embeds[0].author.name):
        raise Refusal("That roll is no longer shown on its message. Roll it with /roll.")
    dice, _, label = message.embeds[0].author.name.partition(_LABEL)
    # The label may be someone else's, who could not have it forgotten from this player's entry.
    return await _roll(context, read(dice), label, private=message.flags.ephemeral, own_words=False)


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def roll(context: Context, dice: DiceText, label: Range[str, 1, 100] = "", private: bool = False) -> Reply:
    """Roll dice: 2d6+3, 4d6kh3, 20d6 4+, 20 3+ 4+ 5+, ld 9, scatter, or one of your macros.

    Args:
        dice: What to roll
        label: What it is for
        private: Only you see it, and it enters no log
    """
    reading, typed_label = await dice_or_macro(context, dice)
    return await _roll(context, reading, ": ".join(filter(None, (label, typed_label))), private=private)


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def r(context: Context, dice: DiceText) -> Reply:
    """Roll dice, with less to type.

    Args:
        dice: What to roll
    """
    return await _roll(context, *await dice_or_macro(context, dice), private=False)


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
    reading, _ = await dice_or_macro(context, dice)
    text = describe(reading) if is_quick(reading) else await run_in_worker(describe, reading)
    return Reply("📊 Odds", f"{text}\n*{plain(reading.meaning)}*", byline=reading.dice)


@app_commands.command()
@app_commands.autocomplete(unit=own_pieces(), dice=rolls, target=targets)
@slash
async def attack(context: Context, unit: Name, dice: DiceText, target: Name | None = None) -> Reply:
    """Roll to hit, wound and save, one tap a stage.

    Args:
        unit: Who attacks
        dice: How many dice, then to hit, to wound and the save: 20 3+ 4+ 5+
        target: Who is attacked
    """
    match = await context.match()
    reading, label = await dice_or_macro(context, dice)
    chain, _ = read_chain(reading.dice)
    return await play(context, match, RollToHit(piece_named(match, unit).id, chain, id_of(match, target)), label)
