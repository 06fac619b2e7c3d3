"""Taking an action to the referee, from a command or a button, and wording what comes back."""

import dataclasses
from collections.abc import Awaitable
from functools import partial

from bot.chat.controls import coming, controls
from bot.chat.results import announcement
from bot.chat.status import status
from bot.chat.transport import dispatch
from bot.chat.transport.button_ids import OVERRULE, link, move, read_move
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply, Style, Tone, button, in_rows
from bot.referee import Match, Outcome, Press, Stale
from bot.refusal import Refusal
from bot.reports import sentences
from bot.reports.markdown import bold, plain
from bot.rules import actions as do
from bot.rules.actions import Action
from bot.rules.events import Ended
from bot.rules.ruling import NOT_YOUR_TAP, NeedsConsent, Objection


async def commit(context: Context, ruling: Awaitable[Outcome]) -> Outcome:
    """Wait for the referee, and line up what follows a committed action."""
    outcome = await ruling
    context.committed = True
    if outcome.match.game.result and not outcome.before.result:
        context.afterwards.append(partial(context.client.recaps.post, outcome.match.id, context.interaction))
    else:
        context.afterwards.append(partial(context.client.boards.touch, context, outcome.match))
    return outcome


async def record(context: Context, action: Action, press: Press, text: str = "") -> Outcome:
    context.check_may_post()
    return await commit(context, context.referee.play(context.caller, action, press, text))


async def play(context: Context, match: Match, action: Action, text: str = "") -> Reply:
    return await _play(context, action, Press(match.id), text)


async def _play(context: Context, action: Action, press: Press, text: str = "") -> Reply:
    try:
        return announcement(await record(context, action, press, text))
    except Objection as objection:
        return _objection(await context.match(press.game), action, objection)
    except NeedsConsent as consent:
        return _request(context, await context.match(press.game), action, consent)
    except Stale as stale:
        return dataclasses.replace(dispatch.refused(stale), rows=controls(await context.match(press.game)))


async def _pressed(context: Context, text: str) -> Reply:
    return await _play(context, *read_move(text))


dispatch.presses["do"] = _pressed


def _objection(match: Match, action: Action, objection: Objection) -> Reply:
    table, onward = match.game.table, []
    match action:
        case do.Attempt(piece) | do.Cast(piece) | do.Invoke(piece):
            verb = {do.Attempt: "test", do.Cast: "cast", do.Invoke: "invoke"}[type(action)]
            for step in objection.fits:
                label = f"Move to {coming(table, table.pieces[piece].side, step)} and {verb}"
                onward.append(move(label, match, dataclasses.replace(action, move_to=step), Style.PRIMARY))
    reply = dispatch.refused(objection)
    reply.text += f"\n{'Move the game on, or overrule' if onward else 'Overrule'} to go ahead, marked in public."
    reply.rows = [*in_rows(onward), [move("Overrule", match, action, Style.DANGER, OVERRULE)]]
    return reply


def _request(context: Context, match: Match, action: Action, consent: NeedsConsent) -> Reply:
    asker, company = match.number_of(context.user) or 0, match.company
    buttons = [
        move("Agree", match, action, Style.GOOD, asker),
        button("Refuse", link("refuse", match.id, asker, match.game.side_of(consent.players[0]))),
    ]
    match action:
        case do.End(winner, abandoned):
            title, wish = (
                "🏁 End the game?",
                f"proposes: {sentences.result(Ended(winner, abandoned, 'agreed'), company)}",
            )
            if context.caller.moderator:
                buttons.append(move("End as moderator", match, do.End(winner, abandoned, True), Style.DANGER))
        case do.Undo():
            title, wish = (
                "↩️ Undo?",
                f"asks to take back:\n{sentences.summary(match.game.past[-1].entry, company, 1500)}",
            )
        case _:
            title, wish = "🪑 A seat?", f"asks to play for {bold(company.side(consent.about))}."
    waiting = " or ".join(plain(company.name(player)) for player in consent.players[:3])
    return Reply(
        title,
        f"{bold(company.name(asker))} {wish}\n⏳ Waiting for {waiting}.",
        [buttons, *controls(match, spare=1)],
        Audience.PUBLIC,
        Tone.WAITING,
        footer=status(match),
        ping=[match.people[player].user for player in consent.players],
    )


@dispatch.on_game_press("refuse")
async def refuse(context: Context, match: Match, asker: int, asked_side: int) -> Reply:
    if not (
        match.number_of(context.user) == asker or context.own_side(match) == asked_side or context.caller.moderator
    ):
        raise Refusal(NOT_YOUR_TAP)
    text = f"{bold(context.caller.person.name)} closed this request, so it can no longer be agreed to."
    return Reply("✋ Request closed", text, controls(match), Audience.IN_PLACE, Tone.QUIET)
