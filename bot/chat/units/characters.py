"""Attaching characters, and bringing pieces back."""

from dataclasses import dataclass

from bot.chat.panels import own_pieces_in, panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.pieces import Piece
from bot.rules.core.returns import Return

TITLE = "👥 Characters"


@dataclass(frozen=True)
class ChooseCharacter(GameTap):
    page: int = 0

    verb = "characters"

    async def answer(self, context: Context, match: Match) -> Reply:
        choices = [piece for piece in own_pieces_in(context, match) if piece.on_table and piece.may_join]
        if not choices:
            raise Refusal("Your side has no Independent Character or Priest on the table.")

        def to_button(piece: Piece) -> Button:
            return game_button(piece.name, match, ChooseUnitToJoin(piece.id))

        return panel(self, match, TITLE, "Who joins or leaves a unit?", choices, to_button)


@dataclass(frozen=True)
class ChooseUnitToJoin(GameTap):
    character: int
    page: int = 0

    verb = "attach"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table = match.game.table
        piece = table.present(self.character)
        present = table.unit_of(piece)

        def to_button(head: Piece) -> Button:
            return move_button(head.name, match, Join(piece.id, head.id))

        heads = [unit.head for unit in table.units() if unit.head.side == piece.side and unit.head != present.head]
        last_row = [move_button("Leave the unit", match, Leave(piece.id), Style.PRIMARY)] if present.joined else []
        last_row.append(game_button("Back", match, ChooseCharacter()))
        return panel(self, match, TITLE, f"Which unit does {bold(piece.name)} join?", heads, to_button, last_row)


@dataclass(frozen=True)
class ChooseReturn(GameTap):
    page: int = 0

    verb = "returns"

    async def answer(self, context: Context, match: Match) -> Reply:
        choices = [piece for piece in own_pieces_in(context, match) if not piece.on_table]
        if not choices:
            raise Refusal("All your pieces are on the table.")

        def to_button(piece: Piece) -> Button:
            return move_button(piece.name, match, Return(piece.id))

        return panel(self, match, "📯 Return", "Who comes back to the table?", choices, to_button)
