"""A private message offers only what its reader can do. The rules themselves are asked, by a dry run of each move."""

import dataclasses
from contextlib import suppress

from bot.chat.transport.button_ids import Flag
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Button, Line, Reply, Style
from bot.chat.transport.taps import GameTap
from bot.dice.cup import Cup
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import plain
from bot.rules.core.refusals import NeedsConsent, Objection, StillWaiting
from bot.rules.core.ruling import Action, Actor, ButtonAction, Request
from bot.rules.rulebook import decide

ASKS_FIRST = "…"  # ends the label of a button that leads to a question
_MOST_REASONS = 2


class _ReachedTheDice(Exception):
    """Nothing is refused once dice are rolled, since that would be a free re-roll. So a dry run stops there."""


def _no_dice() -> bytes:
    raise _ReachedTheDice


def refusal_of(context: Context, match: Match, action: Action, flags: str = "") -> Refusal | None:
    """What the rules would say to this user. Nothing is stored, and nothing is rolled."""
    actor = Actor(match.number_of(context.user) or 0, context.caller.moderator)
    request = Request(actor, context.caller.at, Flag.OVERRULE in flags, Flag.KEEP_WAITING in flags, tapped=True)
    try:
        with suppress(_ReachedTheDice):
            decide(match.game, action, request, Cup(iter(_no_dice, b"")))
    except Refusal as refusal:
        return refusal
    return None


async def only_what_works(context: Context, reply: Reply) -> Reply:
    """A move that would be refused gives way to its reason, and one that needs Overrule is greyed."""
    if reply.audience in (Audience.PUBLIC, Audience.IN_PLACE):
        return reply
    games = {button.id.game for button in reply.buttons if isinstance(button.id.payload, GameTap | ButtonAction)}
    match = await context.referee.match(context.place.channel) if games else None
    if match is None or not games <= {match.id, None}:
        return reply
    sides = match.game.sides_for(match.number_of(context.user))
    reasons: list[str] = []

    def checked(button: Button) -> Button | None:
        payload = button.id.payload
        if isinstance(payload, GameTap):
            return button if payload.is_useful(match, sides) else None
        if not isinstance(payload, ButtonAction):
            return button
        refusal = refusal_of(context, match, payload, button.id.flags)
        if isinstance(refusal, Objection):
            button = Button(button.label.removesuffix(ASKS_FIRST) + ASKS_FIRST, button.id, Style.PLAIN)
            refusal = refusal_of(context, match, payload, button.id.flags + Flag.OVERRULE)
        if refusal is None or _is_a_question(context, match, refusal):
            return button
        reasons.append(plain(str(refusal)))
        return None

    lines = [Line(line.text, line.button and checked(line.button)) for line in reply.lines]
    rows = [list(filter(None, map(checked, row))) for row in reply.rows]
    new_reasons = [reason for reason in dict.fromkeys(reasons) if reason not in reply.text]
    text = "\n".join([reply.text, *(f"-# {reason}" for reason in new_reasons[:_MOST_REASONS])])
    return dataclasses.replace(reply, text=text, lines=lines, rows=rows)


def _is_a_question(context: Context, match: Match, refusal: Refusal) -> bool:
    """Whether the move goes ahead once somebody has confirmed it, or given a figure."""
    if isinstance(refusal, NeedsConsent | StillWaiting):
        return True
    return any(feature.way_forward(match, refusal) for feature in context.features)
