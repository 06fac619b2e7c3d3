from bot.chat.armies import muster, saved
from bot.chat.transport.feature import Feature, group_of
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import game_button
from bot.match import Match
from bot.rules.core.table import SIDES

_GROUP = group_of(
    "army",
    "Put an army on the table, or keep one for later",
    muster.add,
    saved.load,
    saved.save,
    saved.list_,
    saved.delete,
)


def _menus(match: Match) -> list[Button]:
    table = match.game.table
    if match.game.result or len(table.in_play.mustered) == len(SIDES):
        return []
    return [game_button("Muster", match, saved.ChooseArmy(), Style.GOOD)]


ARMIES = Feature(
    commands=[_GROUP],
    taps=[
        *(muster.PasteList, muster.PastedList, muster.FixList, muster.ShowList, muster.AnswerDoubt, muster.MusterList),
        *(saved.ChooseArmy, saved.LoadArmy, saved.ListArmies),
    ],
    menus=_menus,
    board_controls=lambda match: [] if match.game.result else [game_button("Muster", match, saved.ChooseArmy())],
)
