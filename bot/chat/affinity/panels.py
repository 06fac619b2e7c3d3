"""Cast, the power, the target; and pooling Faith to resist."""

from collections import Counter
from collections.abc import Collection

from bot.chat.dice.rolls import roll_reply
from bot.chat.panels import panel
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.dice.chance import percent
from bot.dice.notation import read
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.rules.affinity.opposed_rolls import MOST_USEFUL_FAITH, Resist, chance_to_negate
from bot.rules.affinity.powers import Cast, Invoke, affordable, paid_with, too_dear, usable
from bot.rules.affinity.state import donors, opposed_roll
from bot.rules.core.descriptions import priced
from bot.rules.core.pieces import Piece, Unit
from bot.rules.core.profiles import Power
from bot.rules.core.stores import Store

TITLE = "🔮 Powers"
_MOST_UNPAID_TOLD = 5


class ChoosePower(GameTap):
    page: int = 0

    verb = "powers"
    in_any_game = True

    def useful_to(self, match: Match) -> Collection[int]:
        return match.game.table.in_play.with_powers_or_actions

    async def answer(self, context: Context, match: Match) -> Reply:
        table, sides = match.game.table, context.sides(match)
        choices = [
            (piece, power, store)
            for piece in table.on_table(sides)
            for store in (Store.AFFINITY, Store.FAITH)
            for power in paid_with(piece, store)
        ]
        if not choices:
            raise Refusal("Nobody on your side has a power or a Faith action. /unit edit adds one.")
        short = [(piece, power, store) for piece, power, store in choices if not affordable(piece, power, store)]
        choices = sorted((c for c in choices if affordable(*c)), key=lambda choice: not usable(table, *choice))

        def to_button(choice: tuple[Piece, Power, Store]) -> Button:
            piece, power, store = choice
            label, style = f"{piece.name}: {priced(power)}", Style.PRIMARY if usable(table, *choice) else Style.PLAIN
            if store is Store.FAITH:
                return move_button(label, match, Invoke(piece.id, power.name), style)
            return game_button(label, match, ChoosePowerTarget(piece.id, power.name), style)

        lines = ["Which one? Each shows its cost, and any phase that it needs." if choices else "None can be paid for."]
        for piece, power, store in short[:_MOST_UNPAID_TOLD]:
            lines.append(f"-# {plain(too_dear(piece, power.name, power.cost, store))}")
        return panel(self, match, TITLE, "\n".join(lines), choices, to_button)


class ChoosePowerTarget(GameTap):
    caster: int
    power: str
    page: int = 0

    verb = "cast-at"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table = match.game.table
        caster = table.present(self.caster)

        def to_button(unit: Unit) -> Button:
            style = Style.PLAIN if unit.head.side == caster.side else Style.PRIMARY
            return move_button(unit.head.name, match, Cast(self.caster, self.power, unit.head.id), style)

        text = f"{bold(caster.name)}, with {caster.affinity} Affinity. At whom is {bold(self.power)} cast?"
        units = sorted(table.units(), key=lambda unit: unit.head.side == caster.side)
        last_row = [
            move_button("No target", match, Cast(self.caster, self.power)),
            game_button("Back", match, ChoosePower()),
        ]
        return panel(self, match, TITLE, text, units, to_button, last_row)


class PoolFaith(GameTap):
    hero: int
    chosen: tuple[int, ...] = ()  # a piece's id for each point put in so far, the hero's own included
    page: int = 0

    verb = "pool"

    def useful_to(self, match: Match) -> Collection[int]:
        roll = opposed_roll(match.game.table)
        return [] if roll is None or roll.awaited is None else [roll.awaited]

    async def answer(self, context: Context, match: Match) -> Reply:
        table, chosen, roll = match.game.table, self.chosen, opposed_roll(match.game.table)
        if not self.is_useful(match, context.sides(match)) or roll is None:
            raise Refusal("No opposed roll is waiting for your answer.")
        hero, shares = table.present(self.hero), Counter(chosen)
        givers = [piece for piece in (hero, *donors(table, hero)) if piece.faith > shares[piece.id]]

        def to_button(piece: Piece) -> Button:
            label = f"+1 {piece.name} · {percent(chance_to_negate(len(chosen) + 1))}"
            return game_button(label, match, PoolFaith(self.hero, (*chosen, piece.id)))

        lines = [f"{bold(hero.name)} against {bold(roll.power)}. Add Faith a point at a time."]
        lines += [f"- {plain(table.present(giver).name)}: {share}" for giver, share in shares.items()]
        last_row = []
        if chosen:
            resist = Resist(shares[hero.id], hero.id, tuple(giver for giver in chosen if giver != hero.id))
            label = f"Resist {len(chosen)} · {percent(chance_to_negate(len(chosen)))}"
            last_row = [
                move_button(label, match, resist, Style.PRIMARY),
                game_button("Start again", match, PoolFaith(hero.id)),
            ]
        choices = givers if len(chosen) < MOST_USEFUL_FAITH else []
        return panel(self, match, TITLE, "\n".join(lines), choices, to_button, last_row)


class RollPower(GameTap):
    """The dice that a profile gives for a power or a Faith action."""

    piece: int
    power: str

    verb = "roll-power"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        profile = match.game.table.piece(self.piece).profile
        dice = next((p.dice for p in (*profile.powers, *profile.actions) if p.name == self.power and p.dice), None)
        if dice is None:
            raise Refusal(f"{profile.name} no longer has dice for {self.power}. /roll takes any.")
        return await roll_reply(context, read(dice), self.power, private=False)
