from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Button
from bot.chat.transport.taps import game_button
from bot.chat.units import commands
from bot.chat.units.characters import ChooseCharacter, ChooseReturn, ChooseUnitToJoin
from bot.chat.units.losses import ChooseLoser, ChooseLosses
from bot.chat.units.marks import ChooseMark, ChooseMarked
from bot.referee import Match


def _controls(match: Match) -> list[Button]:
    if match.game.result or not match.game.table.pieces:
        return []
    return [game_button("Losses", match, ChooseLoser())]


def _board_controls(match: Match) -> list[Button]:
    if match.game.result or not match.game.table.pieces:
        return []
    taps = {"Characters": ChooseCharacter(), "Marks": ChooseMarked(), "Return": ChooseReturn()}
    return [game_button(label, match, tap) for label, tap in taps.items()]


UNITS = Feature(
    commands=[commands.group, commands.adjust, commands.casualty, commands.destroyed, commands.fled],
    taps=[ChooseLoser, ChooseLosses, ChooseCharacter, ChooseUnitToJoin, ChooseReturn, ChooseMarked, ChooseMark],
    controls=_controls,
    board_controls=_board_controls,
)
