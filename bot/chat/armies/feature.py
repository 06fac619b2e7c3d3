from typing import Any

from discord import app_commands

from bot.chat.armies import muster, saved
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import game_button
from bot.match import Match
from bot.rules.core.table import SIDES


def _group() -> app_commands.Group:
    group = app_commands.Group(name="army", description="Put an army on the table, or keep one for later")
    commands: list[app_commands.Command[Any, ..., Any]] = [
        muster.add,
        saved.load,
        saved.save,
        saved.list_,
        saved.delete,
    ]
    for command in commands:
        group.add_command(command)
    return group


def _controls(match: Match) -> list[Button]:
    table = match.game.table
    if match.game.result or len(table.in_play.mustered) == len(SIDES):
        return []
    return [game_button("Muster", match, saved.ChooseArmy(), Style.GOOD)]


ARMIES = Feature(
    commands=[_group()],
    taps=[
        *(muster.PasteList, muster.PastedList, muster.FixList, muster.ShowList, muster.AnswerDoubt, muster.MusterList),
        *(saved.ChooseArmy, saved.LoadArmy, saved.ListArmies),
    ],
    controls=_controls,
    board_controls=lambda match: [] if match.game.result else [game_button("Muster", match, saved.ChooseArmy())],
)
