"""Attaching characters and bringing pieces back, from the private board."""

from functools import partial

from bot.chat.panels import panel
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_game_press
from bot.chat.transport.reply import Button, Reply, Style, button
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.actions import Join, Leave, Return
from bot.rules.state import Piece

TITLE = "👥 Characters"


def _own(context: Context, match: Match) -> list[Piece]:
    return [piece for side in context.sides(match) for piece in match.game.table.army(side)]


@on_game_press("characters")
async def choose_character(context: Context, match: Match, page: int = 0) -> Reply:
    choices = [piece for piece in _own(context, match) if piece.on_table and piece.may_join]
    if not choices:
        raise Refusal("Your side has no Independent Character or Priest on the table.")

    def to_button(piece: Piece) -> Button:
        return button(piece.name, link("attach", match.id, piece.id))

    turn_to = partial(link, "characters", match.id)
    return panel(match, TITLE, "Who joins or leaves a unit?", choices, to_button, page=page, turn_to=turn_to)


@on_game_press("attach")
async def choose_unit(context: Context, match: Match, character: int, page: int = 0) -> Reply:
    context.sides(match)
    table = match.game.table
    piece = table.present(character)
    present = table.unit_of(piece)
    leave = [move("Leave the unit", match, Leave(character), Style.PRIMARY)] if present.joined else []
    return panel(
        match,
        TITLE,
        f"Which unit does {bold(piece.name)} join?",
        [unit.head for unit in table.units() if unit.head.side == piece.side and unit.head.id != present.head.id],
        lambda head: move(head.name, match, Join(character, head.id)),
        page=page,
        turn_to=partial(link, "attach", match.id, character),
        last_row=[*leave, button("Back", link("characters", match.id))],
    )


@on_game_press("returns")
async def choose_return(context: Context, match: Match, page: int = 0) -> Reply:
    choices = [piece for piece in _own(context, match) if not piece.on_table]
    if not choices:
        raise Refusal("All your pieces are on the table.")

    def to_button(piece: Piece) -> Button:
        return move(piece.name, match, Return(piece.id))

    turn_to = partial(link, "returns", match.id)
    return panel(match, "📯 Return", "Who comes back to the table?", choices, to_button, page=page, turn_to=turn_to)
