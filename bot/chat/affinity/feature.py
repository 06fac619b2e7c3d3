from bot.chat.affinity import commands
from bot.chat.affinity.panels import ChoosePower, ChoosePowerTarget, PoolFaith, RollPower
from bot.chat.transport.feature import Additions, Feature
from bot.chat.transport.reply import Button, Style
from bot.chat.transport.taps import game_button, move_button, shared_button
from bot.dice.chance import percent
from bot.match import Match
from bot.referee import Outcome
from bot.rules.affinity.opposed_rolls import MOST_USEFUL_FAITH, Resist, SpendDestiny, chance_to_negate
from bot.rules.affinity.outcomes import TookEffect
from bot.rules.affinity.state import OpposedRoll, donors, opposed_roll, resisters
from bot.rules.core.table import Exchange

_MOST_BEFORE_DECLINE = 3  # so that Decline and Pool Faith are never behind More


def _menus(match: Match) -> list[Button]:
    table = match.game.table
    if opposed_roll(table):
        return []
    return shared_button("Cast" if table.in_play.powers else "Invoke", match, ChoosePower(), Style.PRIMARY)


def _answers(match: Match, roll: Exchange) -> list[Button]:
    if not isinstance(roll, OpposedRoll):
        return []
    if roll.hero is not None:
        needed = roll.destiny_needed
        spend = move_button(f"Spend {needed} Destiny", match, SpendDestiny(needed), Style.PRIMARY)
        return [spend, move_button("Let it stand", match, SpendDestiny(0))]
    table, resists = match.game.table, []
    heroes = resisters(table, table.pieces[roll.target])
    for hero in heroes:
        who = "Resist" if hero.id == roll.target else f"{hero.name}:"
        for faith in range(1, min(hero.faith, MOST_USEFUL_FAITH) + 1):
            label = f"{who} {faith} · {percent(chance_to_negate(faith))}"
            resists.append(move_button(label, match, Resist(faith, hero.id), Style.PRIMARY))
    poolers = [hero for hero in heroes if donors(table, hero)]
    others = [move_button("Decline", match, Resist(0))]
    if poolers:
        others.append(game_button("Pool Faith…", match, PoolFaith(poolers[0].id)))
    return resists[:_MOST_BEFORE_DECLINE] + others + resists[_MOST_BEFORE_DECLINE:]


def _additions(outcome: Outcome) -> Additions | None:
    effect = outcome.entry.find(TookEffect)
    if effect is None or not effect.power.dice:
        return None
    tap = RollPower(effect.user.id, effect.power.name)
    return Additions(buttons=[game_button(f"Roll {effect.power.dice}", outcome.match, tap, Style.GOOD)])


AFFINITY = Feature(
    commands=[commands.cast, commands.resist, commands.destiny, commands.invoke],
    taps=[ChoosePower, ChoosePowerTarget, PoolFaith, RollPower],
    menus=_menus,
    answers=_answers,
    additions=_additions,
)
