"""Playing an action, from a command or a button, and wording what comes back."""

from bot.chat.commits import record
from bot.chat.consent import ask_for_consent
from bot.chat.controls import answers_to, controls
from bot.chat.results import announcement
from bot.chat.status import coming, questions, status
from bot.chat.transport.button_ids import ButtonId, Flag
from bot.chat.transport.context import Context
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import Audience, Button, Reply, Style, Tone, in_rows
from bot.chat.transport.taps import move_button
from bot.match import Match
from bot.referee import Press, Stale
from bot.refusal import Refusal
from bot.rules.core.exchanges import Drop
from bot.rules.core.phases import PhasedAction
from bot.rules.core.refusals import NeedsConsent, Objection, Remedy, RuleRefusal, StillWaiting
from bot.rules.core.ruling import Action, ButtonAction
from bot.rules.core.turns import PLAYER_TURN, player_turn_at

_MAX_ID = 100


async def play(context: Context, match: Match, action: Action, text: str = "") -> Reply:
    return await play_with(context, action, Press(match.id), text)


async def play_pressed(context: Context, pressed: ButtonId) -> Reply:
    action, flags = pressed.payload, pressed.flags
    assert isinstance(action, ButtonAction) and pressed.game is not None
    press = Press(pressed.game, pressed.fingerprint, Flag.OVERRULE in flags, Flag.KEEP_WAITING in flags)
    reply = await play_with(context, action, press)
    if context.committed and Flag.IN_PLACE in flags:
        reply.audience = Audience.IN_PLACE
    return reply


async def play_with(context: Context, action: Action, press: Press, text: str = "", *extra: Button) -> Reply:
    """The announcement, with any `extra` buttons, or else a refusal with its way forward."""
    try:
        outcome = await record(context, action, press, text)
    except Refusal as refusal:
        match = await context.referee.match(context.place.channel)
        if match is None or match.id != press.game:
            raise
        return await _way_forward(context, match, action, press, refusal)
    return await announcement(context, outcome, *extra)


async def _way_forward(context: Context, match: Match, action: Action, press: Press, refusal: Refusal) -> Reply:
    for feature in context.features:
        if reply := feature.way_forward(match, refusal):
            return reply
    reply = refused(refusal)
    if isinstance(refusal, Stale) or (isinstance(refusal, RuleRefusal) and refusal.remedy is Remedy.ANSWER):
        reply.rows = controls(context.features, match)
    if not isinstance(action, ButtonAction):
        return reply
    flags = (Flag.OVERRULE if press.overrule else "") + (Flag.KEEP_WAITING if press.keep_waiting else "")
    if isinstance(refusal, NeedsConsent):
        return await ask_for_consent(context, match, action, refusal)
    if isinstance(refusal, Objection):
        _offer_overrule(reply, match, action, refusal, flags)
    if isinstance(refusal, StillWaiting):
        reply = _ask_before_moving_on(context, match, action, flags)
    return reply


def _offer_overrule(reply: Reply, match: Match, action: ButtonAction, objection: Objection, flags: str) -> None:
    overrule = move_button("Overrule", match, action, Style.DANGER, flags + Flag.OVERRULE)
    if len(str(overrule.id)) > _MAX_ID:  # typed dice can be longer than a button holds
        return
    onward = []
    if isinstance(action, PhasedAction):
        onward = [_move_on_button(match, action, step, flags) for step in objection.fits]
    if onward:
        reply.title, reply.audience, reply.footer = "⏩ Not in this phase", Audience.PANEL, status(match)
    reply.text += f"\n{'Move the game on, or overrule' if onward else 'Overrule'} to go ahead, marked in public."
    reply.rows = [*in_rows(onward), [overrule]]


def _move_on_button(match: Match, action: PhasedAction, step: int, flags: str) -> Button:
    """Blue only within the present player turn, and saying so where it passes over as much as a whole one."""
    table = match.game.table
    skipped, phase = step - table.step - 1, coming(table, table.pieces[action.piece].side, step)
    way = f"Skip {skipped} phases to" if skipped >= PLAYER_TURN else "Move to"
    style = Style.PRIMARY if player_turn_at(step) == player_turn_at(table.step) else Style.PLAIN
    return move_button(f"{way} {phase} and {action.doing}", match, action.at_step(step), style, flags)


def _ask_before_moving_on(context: Context, match: Match, action: ButtonAction, flags: str) -> Reply:
    oldest = match.game.table.waiting[0]
    text = [*questions(match), "What waits is still owed in a later phase. Dropping it takes the other side's tap."]
    choices = [
        move_button("Move on, and keep it waiting", match, action, Style.PRIMARY, flags + Flag.KEEP_WAITING),
        move_button(f"Drop {oldest.name}", match, Drop(oldest.id), Style.DANGER),
    ]
    answers = answers_to(context.features, match, oldest)
    return Reply("⏳ Leave this phase?", "\n".join(text), [*in_rows(answers)[:3], choices], tone=Tone.WAITING)
