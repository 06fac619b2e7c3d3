"""Losses, the unit, how many."""

from functools import partial

from bot.chat.panels import PAGE, panel
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import on_game_press
from bot.chat.transport.reply import Button, Reply, Style, button
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.actions import Casualty, Destroy, Flee
from bot.rules.state import Piece, Unit

TITLE = "💀 Losses"


@on_game_press("losses")
async def choose_unit(context: Context, match: Match, page: int = 0) -> Reply:
    units = match.game.table.units()
    choices = [unit for side in context.sides(match) for unit in units if unit.head.side == side]
    if not choices:
        raise Refusal("Your side has nothing on the table. /army add musters an army.")

    def to_button(unit: Unit) -> Button:
        return button(
            f"{unit.head.name} · {unit.size}" if unit.size > 1 else unit.head.name, link("lose", match.id, unit.head.id)
        )

    turn_to = partial(link, "losses", match.id)
    return panel(match, TITLE, "Who took losses?", choices, to_button, page=page, turn_to=turn_to)


@on_game_press("lose")
async def choose_losses(context: Context, match: Match, piece: int, page: int = 0) -> Reply:
    context.sides(match)
    unit = match.game.table.unit_of(match.game.table.present(piece))
    head = unit.head
    # Losing every model differs from Destroyed only in sparing a Priest.
    most = unit.squad_models - (unit.size == unit.squad_models) if head.is_squad else 0

    def to_button(loss: int | Piece) -> Button:
        if isinstance(loss, int):
            return move(str(loss), match, Casualty(head.id, loss))
        return move(f"{loss.name.removeprefix(f'{head.name} ')} slain", match, Casualty(loss.id))

    last_row = [
        move("Destroyed" if head.is_squad else "Slain", match, Destroy(head.id), Style.DANGER),
        move("Fled", match, Flee(head.id), Style.DANGER),
        button("Back", link("losses", match.id)),
    ]
    text = f"{bold(head.name)}, size {unit.size}. {'How many were slain?' if most else 'What befell it?'}"
    choices: list[int | Piece] = [*range(1, most + 1), *unit.joined]
    if len(choices) > PAGE:  # a character is likelier than a twentieth loss
        choices = [*unit.joined, *range(1, most + 1)]
    turn_to = partial(link, "lose", match.id, piece)
    return panel(match, TITLE, text, choices, to_button, page=page, turn_to=turn_to, last_row=last_row)
