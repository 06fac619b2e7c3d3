from bot.chat.game import commands
from bot.chat.game.board_view import ShowBoard
from bot.chat.game.ending import ConfirmEnd
from bot.chat.game.master import MasterGame, offer_to_master
from bot.chat.game.rematch import Rematch, SameArmy, rematch_buttons
from bot.chat.game.score import ChooseScore
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import button, game_button, move_button
from bot.dice.cup import hash_of_seed
from bot.match import Match
from bot.referee import Outcome
from bot.reports import sentences
from bot.rules.core.ending import Ended
from bot.rules.core.muster import Mustered
from bot.rules.core.phases import GiveFirstTurn, PhaseBegan
from bot.rules.core.seats import Seated, Started, Unseated
from bot.rules.core.turns import PLAYER_TURN
from bot.rules.core.undo import Undone


def _menus(match: Match) -> list[Button]:
    return [*rematch_buttons(match), game_button("Board", match, ShowBoard())]


def _board_controls(match: Match) -> list[Button]:
    if match.game.result:
        return []
    return [game_button("Score", match, ChooseScore()), button("End game…", ConfirmEnd(match.id))]


def _additions(outcome: Outcome) -> Additions | None:
    entry, match, before = outcome
    match entry.events[0]:
        case Started():
            sealed = [f"Hash for checking the dice: {hash_of_seed(match.seed)}"]
            return Additions(["Tap **Muster** to put an army on the table."], _seats(match), sealed)
        case Seated() | Unseated():
            return Additions(buttons=_seats(match))
        case Mustered() if not match.game.table.begun:
            other = 1 - match.game.table.first
            return Additions(
                buttons=[move_button(f"First turn: {match.write.side(other)}", match, GiveFirstTurn(other))]
            )
        case Ended():
            return Additions(small_print=[f"Seed for checking the dice: {match.seed}"])
        case PhaseBegan(step=step) if (skipped := step - before.table.step - 1) >= PLAYER_TURN:
            return Additions([f"⚠️ That skipped {skipped} phases. **Undo** takes it back."])
        case Undone():
            return Additions([f"~~{sentences.summary(before.past[-1].entry, match.write, 1500)}~~"])
    return None


def _seats(match: Match) -> list[Button]:
    game = match.game
    if game.invited:
        accept = game_button("Accept", match, commands.JoinGame(), Style.GOOD)
        return [accept, game_button("Decline the game", match, commands.DeclineGame())]
    if game.holders(0) and game.holders(1):
        return []
    return [game_button("Join the game", match, commands.JoinGame(), Style.PRIMARY)]


GAME = Feature(
    commands=[commands.group, commands.phase, commands.undo],
    taps=[
        commands.StartGame,
        commands.JoinGame,
        commands.DeclineGame,
        ShowBoard,
        ConfirmEnd,
        ChooseScore,
        MasterGame,
        Rematch,
        SameArmy,
    ],
    menus=_menus,
    board_controls=_board_controls,
    additions=_additions,
    way_forward=offer_to_master,
)
