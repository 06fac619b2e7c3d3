"""Roll-offs: anyone joins, the caller closes, and all roll at once."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.controls import controls
from bot.chat.moves import record
from bot.chat.options import DiceText
from bot.chat.status import status
from bot.chat.transport.button_ids import link
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_press, slash
from bot.chat.transport.reply import MAX_TEXT, Audience, Reply, Style, Tone, button
from bot.dice.cup import Cup
from bot.dice.notation import Reading, read
from bot.dice.reading import size_of
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports.markdown import bold, fit, plain
from bot.rules.actions import RollOff
from bot.rules.events import RolledOff
from bot.rules.log import Person
from bot.rules.rolls import rolled_off
from bot.storage import rolloffs

_MAX_DICE = 20
_MAX_NOTATION = 60  # so that it fits in a button's id


def _invitation(rolloff: int, dice: str, entrants: Sequence[Person], audience: Audience) -> Reply:
    text = [
        f"Highest on {bold(dice)} wins. {plain(entrants[0].name)} rolls for all.",
        *(f"- {plain(p.name)}" for p in entrants),
    ]
    buttons = [
        button("Join", link("enter", rolloff, dice), Style.PRIMARY),
        button("Roll", link("close", rolloff, dice), Style.GOOD),
    ]
    return Reply("🎲 Roll-off", fit(text, MAX_TEXT), [buttons], audience, Tone.WAITING)


def _check(reading: Reading) -> None:
    if not reading.comparable or size_of(reading.parts) > _MAX_DICE or len(reading.dice) > _MAX_NOTATION:
        raise Refusal(
            f"A roll-off needs one short roll of up to {_MAX_DICE} dice that gives a number, such as 1d6 or 2d6."
        )


@app_commands.command()
@slash
async def rolloff(context: Context, dice: DiceText = "1d6") -> Reply:
    """Open a roll-off that anyone can join. Ties roll again.

    Args:
        dice: What each player rolls
    """
    context.check_may_post()
    _check(reading := read(dice))
    rolloff_id, caller = context.caller.interaction, context.caller.person
    await context.storage.write(rolloffs.open_for, rolloff_id, context.place.guild, caller)
    return _invitation(rolloff_id, reading.dice, [caller], Audience.PUBLIC)


@on_press("enter")
async def enter(context: Context, rolloff: int, dice: str) -> Reply:
    context.check_may_post()
    entrants = await context.storage.write(rolloffs.enter, rolloff, context.place.guild, context.caller.person)
    return _invitation(rolloff, dice, entrants, Audience.IN_PLACE)


@on_press("close")
async def close(context: Context, rolloff: int, dice: str) -> Reply:
    context.check_may_post()
    match = await context.playing()
    entrants = await context.storage.write(rolloffs.close, rolloff, context.user)
    if match:
        outcome = await record(context, RollOff(read(dice), len(entrants)), Press(match.id))
        event, rows, footer = outcome.entry.find(RolledOff), controls(outcome.match), status(outcome.match)
        assert event
    else:
        event, rows, footer = rolled_off(read(dice), len(entrants), Cup.loose()), (), ""
    ranking = sorted(zip(event.totals, entrants, strict=True), key=lambda pair: pair[0], reverse=True)
    lines = [f"{bold(entrants[event.winner].name)} wins on {plain(dice)}."]
    lines += [f"- {plain(person.name)}: {', then '.join(map(str, totals))}" for totals, person in ranking]
    return Reply("🎲 Roll-off", fit(lines, MAX_TEXT), rows, Audience.PUBLIC, Tone.GOOD, footer=footer)
