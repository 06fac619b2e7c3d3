"""Powers, and the opposed rolls against them."""

import re
from collections.abc import Callable
from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.chat.moves import play
from bot.chat.options import (
    Name,
    Suggestions,
    TableDice,
    faces,
    id_of,
    own_pieces,
    piece_named,
    suggesting,
    suggestion,
    targets,
    without_details,
)
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.match import Match
from bot.refusal import Refusal
from bot.rules.affinity.opposed_rolls import Resist, SpendDestiny
from bot.rules.affinity.powers import Cast, Invoke, paid_with, usable
from bot.rules.affinity.state import opposed_roll, resisters
from bot.rules.core.descriptions import price
from bot.rules.core.profiles import MAX_POINTS
from bot.rules.core.stores import Store

Cost = Range[int, 1, MAX_POINTS]
Points = Range[int, 0, MAX_POINTS]


def _powers_of(option: str, store: Store) -> Callable[..., Any]:
    async def suggest(context: Context) -> Suggestions:
        match = await context.match()
        piece = piece_named(match, getattr(context.interaction.namespace, option) or "")
        known = sorted(paid_with(piece, store), key=lambda power: not usable(match.game.table, piece, power, store))
        return [suggestion(power.name, price(power)) for power in known]

    return suggesting(suggest)


@suggesting
async def heroes(context: Context) -> Suggestions:
    table = (await context.match()).game.table
    roll = opposed_roll(table)
    able = resisters(table, table.pieces[roll.target]) if roll else []
    return [suggestion(piece.name, f"Faith {piece.faith}") for piece in able]


@app_commands.command()
@app_commands.autocomplete(
    caster=own_pieces(lambda piece: piece.on_table and (piece.affinity or piece.profile.powers)),
    power=_powers_of("caster", Store.AFFINITY),
    target=targets,
)
@slash
async def cast(
    context: Context, caster: Name, power: Name, target: Name | None = None, cost: Cost | None = None
) -> Reply:
    """Spend Affinity on a power. An enemy target that has Faith may resist.

    Args:
        caster: Who casts
        power: The power
        target: At whom
        cost: Its cost in Affinity, if the profile does not give it
    """
    match = await context.match()
    return await play(
        context, match, Cast(piece_named(match, caster).id, without_details(power), id_of(match, target), cost)
    )


def _pooled(match: Match, typed: str) -> tuple[int, ...]:
    """From "Escort 1, Chaplain x2", a piece's id for each point that it adds."""
    pool: tuple[int, ...] = ()
    for share in filter(None, map(str.strip, re.split(r"(?<=\d)\s*[,;]", typed))):
        if not (parts := re.fullmatch(r"(.+?)[\s:]+[x×]?([1-9]\d?)", share)):
            raise Refusal(f"“{share}” does not say how much Faith it adds. Write a pool as: Escort 1, Chaplain 2")
        pool += (piece_named(match, parts[1]).id,) * int(parts[2])
    return pool


@app_commands.command()
@app_commands.autocomplete(hero=heroes)
@slash
async def resist(
    context: Context,
    faith: Points,
    hero: Name | None = None,
    pool: Range[str, 1, 300] = "",
    dice: TableDice | None = None,
) -> Reply:
    """Resist the power that was cast at you.

    Args:
        faith: 1 resists, and each further point adds 1 to the roll. 0 declines
        hero: Who resists for the unit
        pool: Faith added by friends, such as: Escort 1, Chaplain 2
        dice: Faces rolled on the table: yours, then the caster's
    """
    match = await context.match()
    return await play(context, match, Resist(faith, id_of(match, hero), _pooled(match, pool), faces(dice)))


@app_commands.command()
@slash
async def destiny(context: Context, points: Points) -> Reply:
    """Spend Destiny to turn an opposed roll that you are losing.

    Args:
        points: Each adds 1 to your total. 0 lets the roll stand
    """
    return await play(context, await context.match(), SpendDestiny(points))


@app_commands.command()
@app_commands.autocomplete(
    hero=own_pieces(lambda piece: piece.on_table and piece.profile.actions), action=_powers_of("hero", Store.FAITH)
)
@slash
async def invoke(context: Context, hero: Name, action: Name, cost: Cost | None = None) -> Reply:
    """Spend a hero's Faith on one of their actions.

    Args:
        hero: Who acts
        action: The action
        cost: Its cost in Faith, if the profile does not give it
    """
    match = await context.match()
    return await play(context, match, Invoke(piece_named(match, hero).id, without_details(action), cost))
