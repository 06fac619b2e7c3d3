"""Asking another player to agree. A request is stored, and ends once: agreed, refused, or lapsed."""

from dataclasses import replace

from bot.chat.commits import record
from bot.chat.controls import controls, in_place
from bot.chat.results import announcement
from bot.chat.status import questions, status
from bot.chat.transport.button_ids import read_id
from bot.chat.transport.context import Context
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Audience, Button, Reply, Style, Tone
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.referee import Press, Stale
from bot.reports import sentences
from bot.reports.markdown import bold, plain
from bot.rules.core.ending import End, tell_result
from bot.rules.core.exchanges import Drop
from bot.rules.core.refusals import NeedsConsent, not_your_tap
from bot.rules.core.ruling import ButtonAction
from bot.rules.core.undo import Undo
from bot.rules.rulebook import ACTIONS
from bot.storage import consent
from bot.values import copy_with


async def ask_for_consent(context: Context, match: Match, action: ButtonAction, needs: NeedsConsent) -> Reply:
    asker, write = match.number_of(context.user) or 0, match.write
    asked_side, move = match.game.players[needs.players[0]].side, str(move_button("", match, action).id)
    new = consent.OpenRequest(context.caller.interaction, match.id, asker, asked_side, move, context.caller.moderator)
    request = await context.storage.write(consent.open_once, new)
    asked = " or ".join(plain(write.player(player)) for player in needs.players[:3])
    if request != new:
        withdraw = game_button("Withdraw it", match, Refuse(request.id))
        return Reply(
            "⏳ Still waiting", f"You have asked already, and it waits for {asked}.", [[withdraw]], tone=Tone.QUIET
        )

    title, wish = _wish(match, action, asker, needs.about)
    buttons = [
        game_button("Agree", match, Agree(request.id), Style.GOOD),
        game_button("Refuse", match, Refuse(request.id)),
    ]
    if isinstance(action, End):
        buttons += map(in_place, _other_ways_to_end(context, match, action))
    return Reply(
        title,
        "\n".join([f"{bold(write.player(asker))} {wish}", f"⏳ Waiting for {asked}.", *questions(match)]),
        [buttons, *controls(context.features, match, spare=1)],
        Audience.PUBLIC,
        Tone.WAITING,
        footer=status(match),
        ping=[match.people[player].user for player in needs.players],
    )


def _wish(match: Match, action: ButtonAction, asker: int, side: int) -> tuple[str, str]:
    """A request's title, and what its asker wants."""
    game, write = match.game, match.write
    match action:
        case End():
            return "🏁 End the game?", f"proposes: {tell_result(action.result(game, asker), write)}"
        case Undo():
            return "↩️ Undo?", f"asks to take back:\n{sentences.summary(game.past[-1].entry, write, 1500)}"
        case Drop():
            return "✋ Drop it?", f"asks to drop {plain(game.table.exchanges[action.exchange].name)}, unfinished."
    return "🪑 A seat?", f"asks to play for {bold(write.side(side))}."


def _other_ways_to_end(context: Context, match: Match, end: End) -> list[Button]:
    buttons = []
    alone = copy_with(end, alone=True)
    if not alone.must_agree(match.game, context.own_side(match) or 0):
        buttons.append(move_button("Close it alone, uncounted", match, alone))
    if context.caller.moderator:
        buttons.append(move_button("End as moderator", match, copy_with(end, as_moderator=True), Style.DANGER))
    return buttons


def _closed(context: Context, match: Match, title: str, text: str) -> Reply:
    """In place of the request. Where a private message was pressed, it is posted anew."""
    text = "\n".join([text, *questions(match)])
    return Reply(title, text, controls(context.features, match), Audience.IN_PLACE, Tone.QUIET, footer=status(match))


class Agree(GameTap):
    request: int

    verb = "agree"

    async def answer(self, context: Context, match: Match) -> Reply:
        request = await context.storage.read(consent.get, self.request)
        move = read_id(request.move, ACTIONS)
        assert move and isinstance(move.payload, ButtonAction)
        try:
            outcome = await record(context, move.payload, Press(match.id, move.fingerprint, agrees_to=request))
        except Stale as stale:
            await context.storage.write(consent.close, request.id)
            return _closed(context, match, "✋ Request lapsed", plain(str(stale)))
        return replace(await announcement(context, outcome), audience=Audience.IN_PLACE)


class Refuse(GameTap):
    request: int

    verb = "refuse"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.check_may_post()
        request = await context.storage.read(consent.get, self.request)
        is_asker = match.number_of(context.user) == request.asker
        if not (is_asker or context.own_side(match) == request.asked_side or context.caller.moderator):
            raise not_your_tap()
        await context.storage.write(consent.close, request.id)
        text = f"{bold(context.caller.person.name)} {'withdraws' if is_asker else 'refuses'} the request."
        return _closed(context, match, "✋ Request closed", text)


CONSENT = Feature(taps=[Agree, Refuse])
