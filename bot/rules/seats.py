"""Who plays, and how a game ends."""

from typing import Literal

from bot.refusal import Refusal
from bot.rules.actions import End, LeaveSeat, Replace, Start, TakeSeat
from bot.rules.events import Ended, Seated, Started, Unseated
from bot.rules.ruling import Ruling
from bot.rules.state import Game


def start(ruling: Ruling, action: Start) -> None:
    if action.opponent == ruling.player:
        raise Refusal("To keep both sides yourself, start the game without an opponent.")
    ruling.record(Started(action.table_dice))
    ruling.record(Seated(ruling.player, 0))
    if action.opponent is not None:
        ruling.record(Seated(action.opponent, 1))


def take_seat(ruling: Ruling, action: TakeSeat) -> None:
    game, side = ruling.game, action.side
    if side is None:
        known = game.players.get(ruling.player)
        side = known.side if known else 0 if game.holders(1) and not game.holders(0) else 1
    _check_seat(ruling, ruling.player, side)
    ruling.needs_consent(game.holders(side) or game.holders(1 - side), side, or_moderator=True)
    ruling.record(Seated(ruling.player, side))


def leave_seat(ruling: Ruling, _: LeaveSeat) -> None:
    side = ruling.own_side()
    if ruling.game.holders(side) + ruling.game.holders(1 - side) == [ruling.player]:
        raise Refusal("You are the last player. Close the game with /game end, or let someone /game join first.")
    ruling.record(Unseated(ruling.player))


def replace(ruling: Ruling, action: Replace) -> None:
    side = ruling.game.side_of(action.old)
    if side is None:
        raise Refusal("The player to replace is not in this game. The board shows who is.")
    if not ruling.request.actor.moderator:
        raise Refusal(
            "Only a moderator (Manage Messages) replaces a player. Or they can /game join, and you /game leave."
        )
    _check_seat(ruling, action.new, side)
    ruling.record(Unseated(action.old))
    ruling.record(Seated(action.new, side))


def _check_seat(ruling: Ruling, player: int, side: int) -> None:
    known = ruling.game.players.get(player)
    who = "You have" if player == ruling.player and not ruling.request.agreed_by else "That player has"
    if known and known.seated:
        raise Refusal(f"{who} a seat in this game already.")
    if known and known.side != side:
        raise Refusal(f"{who} played for the other side, and nobody changes sides in play.")


def end(ruling: Ruling, action: End) -> None:
    ruling.record(Ended(action.winner, action.abandoned, _how_it_ends(ruling, action)))


def _how_it_ends(ruling: Ruling, action: End) -> Literal["alone", "conceded", "agreed", "moderator", "corrected"]:
    game = ruling.game
    if game.result or action.as_moderator:
        if not ruling.request.actor.moderator:
            what = "correct the result of a game that has ended" if game.result else "end a game for its players"
            raise Refusal(f"Only a moderator (Manage Messages) can {what}.")
        return "corrected" if game.result else "moderator"
    side = ruling.own_side()
    if may_end_alone(game, side, action.winner):
        return "conceded" if action.winner == 1 - side else "alone"
    ruling.needs_consent(game.holders(1 - side), side)
    return "agreed"


def may_end_alone(game: Game, side: int, winner: int | None) -> bool:
    """To concede, or where there is no second person with a stake in the result."""
    return winner == 1 - side or not game.holders(1 - side) or not (game.contested or side == 1)
