"""Tests of Faith."""

from discord import app_commands
from discord.app_commands import Range

from bot.chat.faith.panels import basis, ranked
from bot.chat.moves import play
from bot.chat.options import (
    Name,
    Suggestions,
    TableDice,
    faces,
    labelled,
    piece_named,
    suggesting,
    suggestion,
    without_details,
)
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.dice.chance import percent
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS
from bot.rules.faith.acts import ACTS, Act, Gear, act_named
from bot.rules.faith.attempts import Attempt
from bot.rules.faith.eligibility import may_attempt, tester


@suggesting
async def units(context: Context) -> Suggestions:
    match = await context.match()
    return [suggestion(who.piece.name, basis(who)) for who, _ in ranked(match.game.table, context.sides(match))]


@suggesting
async def acts(context: Context) -> Suggestions:
    try:
        match = await context.match()
        table = match.game.table
        piece = table.present(piece_named(match, context.interaction.namespace.unit or "").id)
    except Refusal:
        return [suggestion(rule.name) for rule in ACTS.values()]
    who = tester(table.unit_of(piece), piece)
    barred = {act: not may_attempt(table, who, act, None) for act in Act}
    return [
        suggestion(ACTS[act].name, percent(who.chance(act)), "not now" if barred[act] else "")
        for act in sorted(Act, key=lambda act: barred[act])
    ]


@app_commands.command()
@app_commands.autocomplete(unit=units, act=acts)
@app_commands.choices(using=labelled({gear.value: gear.title() for gear in Gear}))
@slash
async def act(
    context: Context,
    unit: Name,
    act: Name,
    models: Range[int, 1, MAX_MODELS] | None = None,
    dice: TableDice | None = None,
    using: str | None = None,
) -> Reply:
    """Take a Test of Faith.

    Args:
        unit: The unit or character
        act: The Act of Faith
        models: The unit's true size now, characters included, if the bot's count is behind
        dice: Faces rolled on the table, such as 4 3
        using: Wargear that changes the test
    """
    match = await context.match()
    attempt = Attempt(
        piece_named(match, unit).id,
        act_named(without_details(act)),
        models,
        Gear(using) if using else None,
        faces(dice),
    )
    return await play(context, match, attempt)
