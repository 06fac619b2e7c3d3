"""Attack, the unit, the target."""

from collections.abc import Collection

from bot.chat.combat.attack_panel import ShowAttack
from bot.chat.panels import own_units_in, panel, unit_label
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold
from bot.rules.combat.state import CombatState
from bot.rules.core.pieces import Unit
from bot.rules.core.table import SIDES

TITLE = "⚔️ Attack"


class ChooseAttacker(GameTap):
    page: int = 0

    verb = "attackers"
    in_any_game = True

    def useful_to(self, match: Match) -> Collection[int]:
        return SIDES if match.game.table.in_play.on_table == SIDES else ()

    async def answer(self, context: Context, match: Match) -> Reply:
        table = match.game.table
        done = {head for head, last in table.state(CombatState).last_attacks.items() if last.step == table.step}

        def to_button(unit: Unit) -> Button:
            if unit.head.id in done:
                return game_button(f"{unit_label(unit)} ✓", match, ChooseTarget(unit.head.id))
            return game_button(unit_label(unit), match, ChooseTarget(unit.head.id), Style.PRIMARY)

        # Someone who keeps both sides sees first the one whose turn it is.
        units = sorted(
            own_units_in(context, match), key=lambda unit: (unit.head.side != table.active, unit.head.id in done)
        )
        text = "Who attacks?" + (" ✓ has attacked in this phase." if done else "")
        return panel(self, match, TITLE, text, units, to_button)


class ChooseTarget(GameTap):
    unit: int
    page: int = 0

    verb = "targets"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table = match.game.table
        attacker = table.unit_of(table.present(self.unit)).head
        enemies = [unit for unit in table.units() if unit.head.side != attacker.side]
        if not enemies:
            raise Refusal("The other side has nothing on the table to attack.")
        last = table.state(CombatState).last_attacks.get(attacker.id)

        def to_button(enemy: Unit) -> Button:
            style = Style.PRIMARY if last and last.target == enemy.head.id else Style.PLAIN
            return game_button(unit_label(enemy), match, ShowAttack(attacker.id, enemy.head.id), style)

        back = game_button("Back", match, ChooseAttacker())
        return panel(self, match, TITLE, f"The target for {bold(attacker.name)}?", enemies, to_button, [back])
