"""A roll's message, and the buttons that roll."""

from bot.chat.commits import record
from bot.chat.controls import controls_after_a_roll
from bot.chat.dice.macros import dice_or_macro
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Footer, Reply, Style, Tone, byline_of
from bot.chat.transport.taps import Tap, button
from bot.dice.cup import Cup
from bot.dice.notation import Reading, read
from bot.referee import Press
from bot.refusal import Refusal
from bot.reports import sentences
from bot.reports.markdown import bold, plain
from bot.rules.core.rolls import RollDice, Rolled, rolled

_BEFORE_LABEL = " # "


async def roll_reply(context: Context, reading: Reading, label: str, *, private: bool, own_words: bool = True) -> Reply:
    """A label that is not the roller's `own_words` is shown and not stored: its writer could not have it forgotten."""
    again = button("Again", Again(), Style.GOOD)
    match = None if private or not context.may_post else await context.playing()
    if match:
        outcome = await record(context, RollDice(reading), Press(match.id), label if own_words else "")
        event, footer = outcome.entry.find(Rolled), status(outcome.match)
        rows = controls_after_a_roll(context.features, outcome.match, again)
        roller = sentences.author(outcome.entry, outcome.match.write)
        assert event
    else:
        event, rows, footer, roller = rolled(reading, Cup.loose()), [[again]], Footer(), context.caller.person.name
    reply = roll_message(event, reading, roller, label)
    reply.rows, reply.footer = rows, footer
    reply.audience = Audience.PRIVATE if private else Audience.PUBLIC
    return reply


def roll_message(event: Rolled, reading: Reading, roller: str, label: str) -> Reply:
    return Reply(
        f"🎲 {event.answer}",
        f"{event.working}\n{bold(roller)} · *{plain(reading.meaning)}*",
        tone={True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}[event.passed],
        byline=f"{reading.dice}{_BEFORE_LABEL}{label}" if label else reading.dice,
    )


class Again(Tap):
    """The dice are read back from the message, since they can be longer than a button's id."""

    verb = "again"

    async def answer(self, context: Context) -> Reply:
        message = context.interaction.message
        if not (message and (byline := byline_of(message))):
            raise Refusal("That roll is no longer shown on its message. Roll it with /roll.")
        dice, _, label = byline.partition(_BEFORE_LABEL)
        return await roll_reply(context, read(dice), label, private=message.flags.ephemeral, own_words=False)


class RollNamed(Tap):
    dice: str  # short notation, or the name of a macro

    verb = "roll"

    async def answer(self, context: Context) -> Reply:
        reading = await dice_or_macro(context, self.dice)
        return await roll_reply(context, reading, reading.label, private=False)
