"""Losses, the unit, how many."""

from collections.abc import Collection

from bot.chat.panels import CHOICES_A_PAGE, own_units_in, panel, unit_label
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.phrasing import counted, listed
from bot.reports.markdown import bold, plain
from bot.rules.core.losses import Casualty, Destroy, Flee, Loss, Wound
from bot.rules.core.pieces import Unit

TITLE = "💀 Losses"
_MOST_WOUNDS_OFFERED = 5


class ChooseLoser(GameTap):
    page: int = 0

    verb = "losses"
    in_any_game = True

    def useful_to(self, match: Match) -> Collection[int]:
        return match.game.table.in_play.on_table

    async def answer(self, context: Context, match: Match) -> Reply:
        def to_button(unit: Unit) -> Button:
            return game_button(unit_label(unit), match, ChooseLosses(unit.head.id))

        return panel(self, match, TITLE, "Who took losses?", own_units_in(context, match), to_button)


class ChooseLosses(GameTap):
    piece: int
    page: int = 0

    verb = "lose"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        unit = match.game.table.unit_of(match.game.table.present(self.piece))
        head, counts, named = unit.head, _counts(unit), _named_losses(unit)
        # A character is likelier than a twentieth loss.
        choices = counts + named if len(counts + named) <= CHOICES_A_PAGE else named + counts
        last_row = [
            move_button("Destroyed" if head.is_squad else "Slain", match, Destroy(head.id), Style.DANGER),
            move_button("Fled", match, Flee(head.id), Style.DANGER),
            game_button("Back", match, ChooseLoser()),
        ]
        text = f"{bold(head.name)}, size {unit.size}. {'How many were slain?' if counts else 'What happened?'}"
        if head.is_squad and (characters := [plain(piece.name) for piece in unit.joined if piece.is_character]):
            text += f"\n**Destroyed** leaves {listed(characters)} on the table. **Fled** takes everyone."
        return panel(
            self, match, TITLE, text, choices, lambda choice: move_button(choice[0], match, choice[1]), last_row
        )


def _counts(unit: Unit) -> list[tuple[str, Loss]]:
    if not unit.head.is_squad:
        return []
    # Losing every model differs from Destroyed only where that leaves someone who had joined.
    most = unit.squad_models if unit.size > unit.squad_models else unit.squad_models - 1
    return [(str(count), Casualty(unit.head.id, count)) for count in range(1, most + 1)]


def _named_losses(unit: Unit) -> list[tuple[str, Loss]]:
    losses: list[tuple[str, Loss]] = []
    for piece in unit.members:
        name = piece.name.removeprefix(f"{unit.head.name} ")
        whose = "" if piece is unit.head else f"{name}: "
        for wounds in range(1, min(piece.wounds, _MOST_WOUNDS_OFFERED + 1)):
            losses.append((f"{whose}{counted(wounds, 'Wound')}", Wound(piece.id, wounds)))
        if piece is not unit.head:
            losses.append((f"{name} slain", Casualty(piece.id)))
    return losses
