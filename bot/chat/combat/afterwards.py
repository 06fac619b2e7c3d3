"""What the defender may still change once the dice are rolled: who was hurt, and a vehicle's damage."""

from collections.abc import Collection

from bot.chat.panels import panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply
from bot.chat.transport.taps import GameTap, move_button, shared_button
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.combat.charts import Damage
from bot.rules.combat.moved_losses import MoveLoss, movable_loss, weapons_to_lose
from bot.rules.combat.picked_damage import PickDamage
from bot.rules.combat.progress import attack_in
from bot.rules.combat.state import Attack
from bot.rules.core.table import SIDES


def second_thoughts(match: Match, attack: Attack) -> list[Button]:
    return [
        *shared_button("Move a loss…", match, ChooseLossToMove(attack.id)),
        *shared_button("Other damage…", match, ChooseDamage(attack.id)),
    ]


class ChooseLossToMove(GameTap):
    attack: int
    page: int = 0

    verb = "move-which"

    def useful_to(self, match: Match) -> Collection[int]:
        table = match.game.table
        return [side for side in SIDES if movable_loss(table, attack_in(table, self.attack), side)]

    async def answer(self, context: Context, match: Match) -> Reply:
        table, buttons = match.game.table, []
        attack = attack_in(table, self.attack)
        for side in context.sides(match):
            if loss := movable_loss(table, attack, side):
                for weapon in weapons_to_lose(table, table.pieces[loss.squad]):
                    buttons.append(move_button(f"The {weapon}", match, MoveLoss(attack.id, loss.squad, weapon)))
                others = [piece for piece in attack.members(table, side) if piece.id != loss.squad]
                buttons += [move_button(piece.name, match, MoveLoss(attack.id, piece.id)) for piece in others]
        if not buttons:
            raise Refusal("Your side has no loss in that attack that can be moved.")
        text = "Who takes one of the wounds that fell on the rank and file?"
        return panel(self, match, "💀 Move a loss", text, buttons, lambda button: button)


class ChooseDamage(GameTap):
    attack: int
    page: int = 0

    verb = "other-damage"

    def useful_to(self, match: Match) -> Collection[int]:
        table = match.game.table
        vehicle = table.pieces.get(attack_in(table, self.attack).damaged or 0)
        return [vehicle.side] if vehicle else []

    async def answer(self, context: Context, match: Match) -> Reply:
        table = match.game.table
        vehicle = table.piece(attack_in(table, self.attack).damaged or 0)
        if vehicle.side not in context.sides(match):
            raise Refusal(f"{vehicle.name} is the other side's piece, so its player has to do that.")

        def to_button(result: Damage | None) -> Button:
            return move_button(result.capitalize() if result else "No damage", match, PickDamage(self.attack, result))

        text = (
            f"What does {bold(vehicle.name)} suffer, in place of all the damage that was rolled? It is shown in public."
        )
        return panel(self, match, "💥 Damage", text, [None, *Damage], to_button)
