"""Keeping victory points by taps."""

from collections.abc import Collection

from bot.chat.status import score, status
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Reply, Style, in_rows
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.reports.markdown import bold, plain
from bot.rules.core.score import Score
from bot.rules.core.table import SIDES

_AMOUNTS = (1, 2, 3, 5, 10, 25, 50, 100, 200, 500)


class ChooseScore(GameTap):
    side: int | None = None

    verb = "scoring"

    def useful_to(self, match: Match) -> Collection[int]:
        return SIDES

    async def answer(self, context: Context, match: Match) -> Reply:
        sides = context.sides(match)
        side = self.side if self.side is not None and self.side in sides else sides[0]
        held = match.game.table.victory_points[side]
        buttons = [move_button(f"+{points}", match, Score(side, points), Style.PRIMARY) for points in _AMOUNTS]
        buttons += [move_button(f"−{points}", match, Score(side, -points)) for points in (1, 10, 100) if points <= held]
        if len(sides) > 1:
            buttons.append(game_button(f"For {match.write.side(1 - side)}", match, ChooseScore(1 - side)))
        text = f"{plain(score(match))}\nHow many does {bold(match.write.side(side))} score?"
        return Reply("🏆 Score", text, in_rows(buttons), Audience.PANEL, footer=status(match))
