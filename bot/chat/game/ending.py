"""Choosing a result, and confirming it."""

import dataclasses
from dataclasses import dataclass

from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply, Style, Tone
from bot.chat.transport.taps import Tap, button, move_button
from bot.referee import EARLIER_GAME
from bot.refusal import Refusal
from bot.rules.core.ending import End, tell_result
from bot.rules.core.table import SIDES
from bot.storage import games


@dataclass(frozen=True)
class ConfirmEnd(Tap):
    """Not a GameTap, since a moderator can also correct a game that is no longer the channel's latest."""

    game: int
    winner: int | None = None

    verb = "ending"

    async def answer(self, context: Context) -> Reply:
        place = await context.storage.read(games.place_of, self.game)
        if place.home != context.place.home:
            raise Refusal(EARLIER_GAME)
        match = await context.referee.match_by_id(place.channel, self.game)
        game, own, player = match.game, context.own_side(match), match.number_of(context.user)
        as_moderator = context.caller.moderator and (own is None or bool(game.result))
        end = End(self.winner, as_moderator=as_moderator)
        confirm = [move_button("Correct result" if game.result else "End game", match, end, Style.DANGER)]
        if as_moderator:
            consent = "As a moderator you need nobody's agreement, and it is announced as yours."
        elif not end.must_agree(game, context.sides(match)[0]):
            consent = "It takes only your tap."
        else:
            consent = "The other side will be asked to agree."
            alone = dataclasses.replace(end, alone=True)
            if not alone.must_agree(game, context.sides(match)[0]):
                consent += " They have not played, so it counts only if they do."
                confirm.append(move_button("Close it alone, uncounted", match, alone))

        labels = [(None, "A draw"), *((side, f"Victory for {match.write.side(side)}") for side in SIDES)]
        others = [button(label, ConfirmEnd(self.game, side)) for side, label in labels if side != self.winner]
        abandon = "Void it, with no result" if game.result else "Abandon, with no result"
        others.append(move_button(abandon, match, End(None, abandoned=True, as_moderator=as_moderator)))
        text = f"{tell_result(end.result(game, player), match.write)}\n{consent} Ending is final."
        return Reply("🏁 End the game?", text, [confirm, others], Audience.PANEL, Tone.WAITING, byline=match.name)
