"""Attaching characters, and bringing pieces back."""

from collections.abc import Collection

from bot.chat.panels import own_pieces_in, panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.pieces import Piece, Unit
from bot.rules.core.returns import Return
from bot.rules.core.table import SIDES

TITLE = "👥 Characters"


class ChooseCharacter(GameTap):
    page: int = 0

    verb = "characters"

    def useful_to(self, match: Match) -> Collection[int]:
        return {piece.side for piece in match.game.table.on_table(SIDES) if piece.may_join}

    async def answer(self, context: Context, match: Match) -> Reply:
        choices = [piece for piece in own_pieces_in(context, match) if piece.on_table and piece.may_join]
        if not choices:
            raise Refusal("Your side has no Independent Character or Priest on the table.")

        def to_button(piece: Piece) -> Button:
            return game_button(piece.name, match, ChooseUnitToJoin(piece.id))

        return panel(self, match, TITLE, "Who joins or leaves a unit?", choices, to_button)


class ChooseUnitToJoin(GameTap):
    character: int
    page: int = 0

    verb = "attach"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table = match.game.table
        piece = table.present(self.character)
        present = table.unit_of(piece)
        joining = present.size if piece.unit is None else 1  # those who are with her come too
        stops_acts = piece.is_character and not piece.profile.faithful

        def to_button(unit: Unit) -> Button:
            warning = ", stops its Acts" if stops_acts and unit.head.is_sororitas_squad else ""
            label = f"{unit.head.name} · {unit.size} → {unit.size + joining}{warning}"
            return move_button(label, match, Join(piece.id, unit.head.id))

        units = [unit for unit in table.units() if unit.head.side == piece.side and unit.head != present.head]
        last_row = [game_button("Back", match, ChooseCharacter())]
        if present.joined:
            label = f"Leave the unit · {present.size} → {present.size - 1}"
            last_row.insert(0, move_button(label, match, Leave(piece.id), Style.PRIMARY))
        text = f"Which unit does {bold(piece.name)} join? Each shows its size, before and after."
        return panel(self, match, TITLE, text, units, to_button, last_row)


class ChooseReturn(GameTap):
    page: int = 0

    verb = "returns"

    def useful_to(self, match: Match) -> Collection[int]:
        return {piece.side for piece in match.game.table.pieces.values() if not piece.on_table}

    async def answer(self, context: Context, match: Match) -> Reply:
        choices = [piece for piece in own_pieces_in(context, match) if not piece.on_table]
        if not choices:
            raise Refusal("All your pieces are on the table.")

        def to_button(piece: Piece) -> Button:
            return move_button(piece.name, match, Return(piece.id))

        return panel(self, match, "📯 Return", "Who comes back to the table?", choices, to_button)
