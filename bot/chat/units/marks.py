"""Marks, the piece, the mark."""

from collections.abc import Collection

from bot.chat.panels import own_pieces_in, panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.reports.markdown import bold
from bot.rules.core.marks import SetMark, State
from bot.rules.core.pieces import Piece

TITLE = "🏷️ Marks"


class ChooseMarked(GameTap):
    page: int = 0

    verb = "marks"

    def useful_to(self, match: Match) -> Collection[int]:
        return match.game.table.in_play.on_table

    async def answer(self, context: Context, match: Match) -> Reply:
        on_table = [piece for piece in own_pieces_in(context, match) if piece.on_table]
        choices = [piece for piece in on_table if piece.unit is None or piece.is_character or piece.marks]

        def to_button(piece: Piece) -> Button:
            return game_button(piece.name, match, ChooseMark(piece.id), Style.PRIMARY if piece.marks else Style.PLAIN)

        return panel(self, match, TITLE, "Whose marks change?", choices, to_button)


class ChooseMark(GameTap):
    piece: int
    page: int = 0

    verb = "mark-with"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        piece = match.game.table.present(self.piece)

        def to_button(text: str) -> Button:
            if piece.is_marked(text):
                return move_button(f"Remove {text}", match, SetMark(piece.id, text, on=False), Style.PRIMARY)
            return move_button(text.capitalize(), match, SetMark(piece.id, text))

        choices = list(dict.fromkeys([*(mark.text for mark in piece.marks), *State]))
        text = f"Mark {bold(piece.name)}, or remove a mark. /unit mark takes your own words."
        return panel(self, match, TITLE, text, choices, to_button, [game_button("Back", match, ChooseMarked())])
