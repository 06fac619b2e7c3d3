"""Roll-offs: anyone joins, the caller closes, and all roll at once."""

from collections.abc import Sequence

from discord import app_commands

from bot.chat.commits import record
from bot.chat.controls import controls
from bot.chat.dice.macros import dice_or_macro, rolls
from bot.chat.options import DiceText
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import MAX_TEXT, Audience, Reply, Style, Tone, byline_of
from bot.chat.transport.taps import Tap, button
from bot.dice.cup import Cup
from bot.dice.notation import Reading, read
from bot.dice.reading import size_of
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports.markdown import bold, fit, plain
from bot.rules.core.log import Person
from bot.rules.core.rolls import RolledOff, RollOff, rolled_off
from bot.storage import rolloffs

_MAX_DICE = 20
_MAX_NOTATION = 60  # so that it fits in a button's id


def _invitation(rolloff: int, dice: str, label: str, entrants: Sequence[Person], audience: Audience) -> Reply:
    text = [
        f"Highest on {bold(dice)} wins. {plain(entrants[0].name)} rolls for all.",
        *(f"- {plain(p.name)}" for p in entrants),
    ]
    buttons = [
        button("Join", EnterRollOff(rolloff, dice), Style.PRIMARY),
        button("Roll", CloseRollOff(rolloff, dice), Style.GOOD),
    ]
    return Reply("🎲 Roll-off", fit(text, MAX_TEXT), [buttons], audience, Tone.WAITING, byline=label)


def _label(context: Context) -> str:
    """It is read back from the invitation, since it can be longer than a button's id."""
    message = context.interaction.message
    return byline_of(message) if message else ""


def _check(reading: Reading) -> None:
    if not reading.comparable or size_of(reading.parts) > _MAX_DICE or len(reading.dice) > _MAX_NOTATION:
        raise Refusal(
            f"A roll-off needs one short roll of up to {_MAX_DICE} dice that gives a number, such as 1d6 or 2d6."
        )


@app_commands.command()
@app_commands.autocomplete(dice=rolls)
@slash
async def rolloff(context: Context, dice: DiceText = "1d6") -> Reply:
    """Open a roll-off that anyone can join. Ties roll again.

    Args:
        dice: What each player rolls, or one of your macros
    """
    context.check_may_post()
    reading = await dice_or_macro(context, dice)
    _check(reading)
    rolloff_id, caller = context.caller.interaction, context.caller.person
    await context.storage.write(rolloffs.open_for, rolloff_id, context.place.guild, caller)
    return _invitation(rolloff_id, reading.dice, reading.label, [caller], Audience.PUBLIC)


class EnterRollOff(Tap):
    rolloff: int
    dice: str

    verb = "enter"

    async def answer(self, context: Context) -> Reply:
        context.check_may_post()
        entrants = await context.storage.write(rolloffs.enter, self.rolloff, context.place.guild, context.caller.person)
        return _invitation(self.rolloff, self.dice, _label(context), entrants, Audience.IN_PLACE)


class CloseRollOff(Tap):
    rolloff: int
    dice: str

    verb = "close"

    async def answer(self, context: Context) -> Reply:
        context.check_may_post()
        match, reading = await context.playing(), read(self.dice)
        entrants = await context.storage.write(rolloffs.close, self.rolloff, context.user)
        reply = Reply("🎲 Roll-off", audience=Audience.IN_PLACE, tone=Tone.GOOD, byline=_label(context))
        if match:
            players = tuple(match.number_of(entrant.user) for entrant in entrants)
            outcome = await record(context, RollOff(reading, players), Press(match.id), reply.byline)
            event = outcome.entry.find(RolledOff)
            assert event
            reply.rows, reply.footer = controls(context.features, outcome.match), status(outcome.match)
        else:
            event = rolled_off(reading, (None,) * len(entrants), Cup.loose())
        ranking = sorted(zip(event.totals, entrants, strict=True), key=lambda pair: pair[0], reverse=True)
        lines = [f"{bold(entrants[event.winner].name)} wins on {plain(self.dice)}."]
        lines += [f"- {plain(person.name)}: {', then '.join(map(str, totals))}" for totals, person in ranking]
        if match and context.may_master(match):
            lines.insert(1, f"🎩 Called by {plain(context.caller.person.name)}, as game master.")
        reply.text = fit(lines, MAX_TEXT)
        return reply
