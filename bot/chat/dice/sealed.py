"""Rolls and notes that are announced now, and shown later."""

import discord

from bot.chat.commits import commit
from bot.chat.controls import controls
from bot.chat.dice.rolls import roll_message
from bot.chat.status import status
from bot.chat.transport.context import Context, person
from bot.chat.transport.reply import Audience, Button, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button
from bot.dice.cup import Cup
from bot.dice.notation import Reading, read
from bot.match import Match
from bot.phrasing import clip
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.reports.sentences import with_role
from bot.rules.core.game import ByMaster
from bot.rules.core.log import Person
from bot.rules.core.rolls import Note, Noted, RollDice, Rolled, rolled
from bot.rules.core.secrets import Secret
from bot.storage import secrets
from bot.values import copy_with


async def seal_roll(context: Context, reading: Reading, label: str, seen_by: discord.User | None) -> Reply:
    if seen_by and seen_by.bot:
        raise Refusal("A bot cannot look at a roll. Name a person, or leave out seen_by to look at it yourself.")
    return await _seal(context, RollDice(reading), label, person(seen_by) if seen_by else context.caller.person)


async def seal_note(context: Context, text: str) -> Reply:
    return await _seal(context, Note(), text, context.caller.person)


async def _seal(context: Context, action: RollDice | Note, text: str, reader: Person) -> Reply:
    context.check_may_post()
    caller, match = context.caller, await context.playing()
    secret = Secret(caller.interaction, caller.person, reader.user, text)
    if match:
        await context.referee.seal(caller, action, copy_with(secret, game=match.id))
    else:
        event = rolled(action.reading, Cup.loose()) if isinstance(action, RollDice) else Noted()
        await context.storage.write(secrets.add, copy_with(secret, events=(event,)), context.place.guild)
    context.committed = True

    what = "roll" if isinstance(action, RollDice) else "note"
    as_master = ", as game master" if match and context.may_master(match) else ""
    lines = [
        f"{bold(caller.person.name)} seals a {what}{as_master}. Only {bold(reader.name)} can look at it or reveal it."
    ]
    if match:
        lines.append("The game's end reveals it too.")
    reply = Reply(f"🔒 Sealed {what}", "\n".join(lines), audience=Audience.PUBLIC, tone=Tone.WAITING)
    return _with_controls(context, match, reply, button("Look", Look(secret.id)), _reveal_button(secret))


def look_button(secret: Secret) -> Button:
    """For a private list of what its reader may look at, so the label can say what it is."""
    lead = secret.events[0]
    about = lead.dice if isinstance(lead, Rolled) and not secret.text else secret.text
    return button(f"🔒 {clip(about, 30)}", Look(secret.id))


def _reveal_button(secret: Secret) -> Button:
    return button("Reveal", Reveal(secret.id), Style.PRIMARY)


def _with_controls(context: Context, match: Match | None, reply: Reply, *own: Button) -> Reply:
    reply.rows = controls(context.features, match, *own) if match else [own]
    reply.footer = status(match) if match else ""
    return reply


def _opened(secret: Secret, remark: str) -> Reply:
    """A private message with the secret on it."""
    lead = secret.events[0]
    name = with_role(secret.author.name, by_master=ByMaster() in secret.events)
    if isinstance(lead, Rolled):
        reply = roll_message(lead, read(lead.dice), name, secret.text)
    else:
        reply = Reply("📜 Note", f"{bold(name)} writes: {plain(secret.text)}")
    reply.text += f"\n{remark}"
    return reply


def _check_reader(context: Context, secret: Secret) -> None:
    if context.user != secret.reader:
        raise Refusal("That is sealed. Only the person whom its message names can look at it or reveal it.")


class Look(Tap):
    secret: int

    verb = "look"

    async def answer(self, context: Context) -> Reply:
        secret = await context.storage.read(secrets.get, self.secret)
        if secret.revealed:
            return _opened(secret, "🔓 This has been revealed already.")
        _check_reader(context, secret)
        reply = _opened(secret, "🔒 It is still sealed for everyone else.")
        reply.rows = [[_reveal_button(secret)]]
        return reply


class Reveal(Tap):
    secret: int

    verb = "reveal"

    async def answer(self, context: Context) -> Reply:
        secret, match = await context.storage.read(secrets.get, self.secret), None
        if secret.revealed:
            return await Look(self.secret).answer(context)
        _check_reader(context, secret)
        context.check_may_post()
        if secret.game:
            match = (await commit(context, context.referee.reveal(context.caller, secret.id))).match
        else:
            await context.storage.write(secrets.reveal, secret.id)
            context.committed = True
        sealed_at = discord.utils.format_dt(discord.utils.snowflake_time(secret.id), "R")
        reply = _opened(secret, f"🔓 Sealed {sealed_at}, and revealed by {plain(context.caller.person.name)}.")
        reply.audience = Audience.PUBLIC
        return _with_controls(context, match, reply)
