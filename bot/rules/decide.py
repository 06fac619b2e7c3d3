"""The one door into the rules: a request becomes events, or a Refusal."""

from collections.abc import Callable
from typing import Any

from bot.dice.cup import Cup
from bot.refusal import Refusal
from bot.rules import actions as do
from bot.rules import acts, affinity, attacks, forces, martyrdom, phases, rolls, seats, undo
from bot.rules.entries import Entry
from bot.rules.ruling import NOT_PLAYING, Request, Ruling
from bot.rules.state import Game

MAX_ENTRIES = 10_000
MAX_DICE = 500_000

_RULES: dict[type, Callable[[Ruling, Any], None]] = {
    do.Start: seats.start,
    do.TakeSeat: seats.take_seat,
    do.LeaveSeat: seats.leave_seat,
    do.Replace: seats.replace,
    do.End: seats.end,
    do.Undo: undo.undo,
    do.Muster: forces.muster,
    do.Join: forces.join,
    do.Leave: forces.leave,
    do.Edit: forces.edit,
    do.Remove: forces.remove,
    do.Return: forces.bring_back,
    do.Adjust: forces.adjust,
    do.GiveFirstTurn: phases.give_first_turn,
    do.ChangePhase: phases.change_phase,
    do.Attempt: acts.attempt,
    do.Casualty: martyrdom.casualty,
    do.TakeToll: martyrdom.take_toll,
    do.Destroy: martyrdom.destroy,
    do.Flee: martyrdom.flee,
    do.Cast: affinity.cast,
    do.Resist: affinity.resist,
    do.SpendDestiny: affinity.spend_destiny,
    do.Invoke: affinity.invoke,
    do.Note: rolls.note,
    do.RollDice: rolls.roll_dice,
    do.RollOff: rolls.roll_off,
    do.RollToHit: attacks.roll_to_hit,
    do.RollToWound: attacks.roll_to_wound,
    do.RollSaves: attacks.roll_saves,
}


def decide(game: Game, request: Request, cup: Cup, interaction: int = 0, text: str = "") -> Entry:
    """The game's next entry. Who may act is checked here, so no command or button can miss it."""
    if not isinstance(request.action, do.End):
        game.check_in_play()
        if game.entries >= MAX_ENTRIES or game.dice >= MAX_DICE:
            raise Refusal(
                f"This game is full: it holds {MAX_ENTRIES:,} entries or {MAX_DICE:,} dice. "
                "You can still export it, and close it with /game end."
            )
    if (agreed_by := request.agreed_by) and not agreed_by.moderator and game.side_of(agreed_by.player) is None:
        raise Refusal(NOT_PLAYING)
    ruling = Ruling(game, request, cup)
    _RULES[type(request.action)](ruling, request.action)
    table, events = ruling.table, (*ruling.events, *ruling.remarks)
    return Entry(game.entries + 1, interaction, ruling.player, request.at, table.step, table.active, events, text)
