"""Choosing a result, and confirming it."""

from typing import Literal

from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button, move_button
from bot.match import Match
from bot.referee import EARLIER_GAME
from bot.refusal import Refusal
from bot.rules.core.ending import End, tell_result
from bot.rules.core.table import SIDES
from bot.storage import games
from bot.values import copy_with

_TITLE = "🏁 End the game?"


class ConfirmEnd(Tap):
    """Not a GameTap, since a moderator can also correct a game that is no longer the channel's latest."""

    game: int
    winner: int | None = None
    otherwise: Literal["draw", "abandon"] | None = None  # with no winner and none of these, nothing is chosen yet

    verb = "ending"

    async def answer(self, context: Context) -> Reply:
        place = await context.storage.read(games.place_of, self.game)
        if place.home != context.place.home:
            raise Refusal(EARLIER_GAME)
        match = await context.referee.match_by_id(place.channel, self.game)
        game, own, player = match.game, context.own_side(match), match.number_of(context.user)
        choices = self._choices(match)
        others = [button(label, choice) for choice, label in choices.items() if choice != self]
        as_moderator = context.caller.moderator and (own is None or bool(game.result))
        if not as_moderator:
            context.sides(match)
        if self not in choices:
            text = "How did it end? You confirm it on the next tap."
            return Reply(_TITLE, text, [others], Audience.PANEL, Tone.WAITING, byline=match.name)

        end = End(self.winner, abandoned=self.otherwise == "abandon", as_moderator=as_moderator)
        label = f"{'Correct result' if game.result else 'End game'}: {choices[self]}"
        confirm = [move_button(label, match, end, Style.DANGER)]
        if as_moderator:
            consent = "As a moderator you need nobody's agreement, and it is announced as yours."
        elif not end.must_agree(game, context.sides(match)[0]):
            consent = "It takes only your tap."
        else:
            consent = "The other side will be asked to agree."
            alone = copy_with(end, alone=True)
            if not alone.must_agree(game, context.sides(match)[0]):
                consent += " They have not played, so it counts only if they do."
                confirm.append(move_button("Close it alone, uncounted", match, alone))

        text = f"{tell_result(end.result(game, player), match.write)}\n{consent} Ending is final."
        return Reply(_TITLE, text, [confirm, others], Audience.PANEL, Tone.WAITING, byline=match.name)

    def _choices(self, match: Match) -> dict["ConfirmEnd", str]:
        return {
            **{ConfirmEnd(self.game, side): f"Victory for {match.write.side(side)}" for side in SIDES},
            ConfirmEnd(self.game, None, "draw"): "A draw",
            ConfirmEnd(self.game, None, "abandon"): f"{'Void it' if match.game.result else 'Abandon'}, with no result",
        }
