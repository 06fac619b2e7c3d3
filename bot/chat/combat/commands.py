"""/attack opens the attack's panel, or rolls dice that the player types."""

from discord import app_commands

from bot.chat.combat.attack_panel import ShowAttack
from bot.chat.combat.choosing import ChooseTarget
from bot.chat.dice.macros import dice_or_macro, rolls
from bot.chat.moves import play
from bot.chat.options import DiceText, Name, id_of, own_pieces, piece_named, targets
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.rules.combat.attacks import TypedAttack


@app_commands.command()
@app_commands.autocomplete(unit=own_pieces(), dice=rolls, target=targets)
@slash
async def attack(context: Context, unit: Name, dice: DiceText | None = None, target: Name | None = None) -> Reply:
    """Shoot or fight, with the unit's own weapons or with dice that you give.

    Args:
        unit: Who attacks
        dice: How many dice, then to hit, to wound and the save: 20 3+ 4+ 5+. Leave it out for the panel
        target: Who is attacked
    """
    match = await context.match()
    attacker, attacked = piece_named(match, unit).id, id_of(match, target)
    if dice:
        reading = await dice_or_macro(context, dice)
        return await play(context, match, TypedAttack(attacker, reading.dice, attacked), reading.label)
    if attacked is None:
        return await ChooseTarget(attacker).answer(context, match)
    return await ShowAttack(attacker, attacked).answer(context, match)
