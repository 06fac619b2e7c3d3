"""Morale, Pinning and regrouping, when a player asks for them."""

from collections.abc import Collection

from bot.chat.panels import own_units_in, panel, unit_label
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.dice.chance import percent
from bot.match import Match
from bot.reports.markdown import bold
from bot.rules.combat.figures import MissingFigures
from bot.rules.combat.morale import Check, CheckMorale, morale_due, morale_need, why_fearless
from bot.rules.core.marks import State
from bot.rules.core.pieces import Unit
from bot.rules.core.table import SIDES

TITLE = "🚩 Morale"


def morale_buttons(match: Match, unit: Unit) -> list[Button]:
    """For a check that is due."""
    return [
        _check_button(match, unit, Check.MORALE, 0),
        game_button("With a modifier…", match, ChooseCheck(unit.head.id)),
    ]


def _check_button(match: Match, unit: Unit, check: Check, modifier: int) -> Button:
    table = match.game.table
    try:
        need = morale_need(table, unit, morale_due(table, unit) if check is Check.MORALE else None, modifier)
        chance = f" · {percent(need.chance)}"
    except MissingFigures:
        chance = ""  # the tap asks for its Leadership
    if why_fearless(table, unit.head):
        chance = " · Fearless"
    return move_button(f"{check}{chance}", match, CheckMorale(unit.head.id, check, modifier), Style.PRIMARY)


class ChooseChecker(GameTap):
    page: int = 0

    verb = "checks"

    def useful_to(self, match: Match) -> Collection[int]:
        return {piece.side for piece in match.game.table.on_table(SIDES) if not piece.profile.vehicle}

    async def answer(self, context: Context, match: Match) -> Reply:
        def to_button(unit: Unit) -> Button:
            style = Style.PRIMARY if unit.head.is_marked(State.FALLING_BACK) else Style.PLAIN
            return game_button(unit_label(unit), match, ChooseCheck(unit.head.id), style)

        units = [unit for unit in own_units_in(context, match) if not unit.head.profile.vehicle]
        return panel(self, match, TITLE, "Who takes a Morale, Pinning or regrouping test?", units, to_button)


class ChooseCheck(GameTap):
    piece: int
    modifier: int = 0

    verb = "check"

    def useful_to(self, match: Match) -> Collection[int]:
        return [piece.side for piece in match.game.table.still_present([self.piece])]

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table = match.game.table
        unit = table.unit_of(table.present(self.piece))
        checks = [check for check in Check if check is not Check.REGROUP or unit.head.is_marked(State.FALLING_BACK)]
        modifiers = [
            game_button(f"Ld {by:+}", match, ChooseCheck(self.piece, self.modifier + by)) for by in (-2, -1, 1)
        ]
        rows = [[_check_button(match, unit, check, self.modifier) for check in checks], modifiers]
        text = f"Which test does {bold(unit.head.name)} take" + (f", at {self.modifier:+}?" if self.modifier else "?")
        return Reply(TITLE, text, rows, Audience.PANEL, footer=status(match))
