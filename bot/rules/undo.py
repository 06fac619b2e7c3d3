"""Taking back the latest move."""

from bot.refusal import Refusal
from bot.rules.actions import Undo
from bot.rules.events import Overruled, Undone
from bot.rules.ruling import Ruling


def undo(ruling: Ruling, _: Undo) -> None:
    game, side = ruling.game, ruling.own_side()
    if not game.past:
        raise Refusal("There is nothing to undo. Rolls, notes and changes of player stay as they are.")
    entry = game.past[-1].entry
    harmless = entry.author == ruling.player and game.last_dice < entry.number
    their_overrule = entry.find(Overruled) and game.players[entry.author].side != side
    if not (harmless or their_overrule):
        ruling.needs_consent(game.holders(1 - side), side)
    ruling.record(Undone(entry.number))
