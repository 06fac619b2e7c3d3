"""Attachments, losses and corrections."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.armies.traits import Revision, read_edit
from bot.armies.words import checked_name
from bot.chat.moves import play
from bot.chat.options import (
    Name,
    Side,
    Suggestions,
    TableDice,
    faces,
    id_of,
    labelled,
    own_pieces,
    piece_named,
    suggesting,
    suggestion,
)
from bot.chat.transport.context import Context
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.refusal import Refusal
from bot.rules.core.attachments import Join, Leave
from bot.rules.core.corrections import MAX_STORE, Adjust, Edit, Remove, veteran_of
from bot.rules.core.losses import Casualty, Destroy, Flee, Wound
from bot.rules.core.marks import SetMark, State
from bot.rules.core.profiles import MAX_MODELS, MAX_NAME
from bot.rules.core.returns import Return
from bot.rules.core.stores import Store
from bot.values import copy_with

group = app_commands.Group(name="unit", description="Attach, correct, mark or bring back a piece")

on_table = own_pieces()
anywhere = own_pieces(lambda _: True)


@group.command()
@app_commands.autocomplete(
    character=own_pieces(lambda piece: piece.on_table and piece.may_join),
    unit=own_pieces(lambda piece: piece.on_table and piece.unit is None),
)
@slash
async def join(context: Context, character: Name, unit: Name) -> Reply:
    """A character or Priest joins a unit.

    Args:
        character: Who joins
        unit: The unit that they join
    """
    match = await context.match()
    return await play(context, match, Join(piece_named(match, character).id, piece_named(match, unit).id))


@group.command()
@app_commands.autocomplete(character=own_pieces(lambda piece: piece.on_table and piece.may_join))
@slash
async def leave(context: Context, character: Name) -> Reply:
    """A character or Priest leaves their unit.

    Args:
        character: Who leaves
    """
    match = await context.match()
    return await play(context, match, Leave(piece_named(match, character).id))


@group.command()
@app_commands.autocomplete(unit=anywhere)
@slash
async def edit(
    context: Context, unit: Name, name: Range[str, 1, MAX_NAME] | None = None, traits: Range[str, 1, 500] | None = None
) -> Reply:
    """Fix a piece's name, figures or gear.

    Args:
        unit: The piece
        name: Its new name
        traits: As in army text: ld 9, size 7, veteran, 2 meltaguns, no cloak
    """
    match = await context.match()
    piece = piece_named(match, unit)
    veteran = veteran_of(match.game.table, piece)
    edited = (
        read_edit(piece.profile, traits, veteran.profile if veteran else None) if traits else Revision(piece.profile)
    )
    profile = copy_with(edited.profile, name=checked_name(name)) if name else edited.profile
    return await play(context, match, Edit(piece.id, profile, edited.veteran))


@group.command()
@app_commands.autocomplete(unit=anywhere)
@slash
async def remove(context: Context, unit: Name) -> Reply:
    """Take back a piece entered by mistake, with the Faith Points that it gave.

    Args:
        unit: The piece
    """
    match = await context.match()
    return await play(context, match, Remove(piece_named(match, unit).id))


@group.command(name="return")
@app_commands.autocomplete(unit=own_pieces(lambda piece: not piece.on_table))
@slash
async def return_(context: Context, unit: Name) -> Reply:
    """Bring a slain or fled piece back to the table.

    Args:
        unit: The piece
    """
    match = await context.match()
    return await play(context, match, Return(piece_named(match, unit).id))


@suggesting
async def states(context: Context) -> Suggestions:
    """The marks that the rules know, and then whatever is being typed."""
    typed = (context.interaction.namespace.mark or "").strip()[:MAX_NAME]
    return [suggestion(text) for text in dict.fromkeys([*State, typed]) if text]


@suggesting
async def marks_on_piece(context: Context) -> Suggestions:
    piece = piece_named(await context.match(), context.interaction.namespace.unit or "")
    return [suggestion(mark.text) for mark in piece.marks]


@group.command()
@app_commands.autocomplete(unit=on_table, mark=states)
@slash
async def mark(context: Context, unit: Name, mark: Range[str, 1, MAX_NAME]) -> Reply:
    """Show a state on the board, such as pinned or in reserve.

    Args:
        unit: The piece
        mark: A state, or your own words
    """
    match = await context.match()
    return await play(context, match, SetMark(piece_named(match, unit).id, mark))


@group.command()
@app_commands.autocomplete(unit=own_pieces(lambda piece: piece.marks), mark=marks_on_piece)
@slash
async def unmark(context: Context, unit: Name, mark: Range[str, 1, MAX_NAME]) -> Reply:
    """Take a mark off a piece.

    Args:
        unit: The piece
        mark: The mark
    """
    match = await context.match()
    return await play(context, match, SetMark(piece_named(match, unit).id, mark, on=False))


@app_commands.command()
@app_commands.autocomplete(unit=on_table)
@slash
async def casualty(
    context: Context,
    unit: Name,
    models: Range[int, 1, MAX_MODELS] | None = None,
    dice: TableDice | None = None,
    wounds: Range[int, 1, MAX_MODELS] | None = None,
) -> Reply:
    """Record slain models: rank and file first, the Veteran last.

    Args:
        unit: The unit, or a character in it
        models: How many were slain. 1 by default
        dice: Celestine's D6, if you rolled it on the table
        wounds: In place of models: Wounds lost, which need not slay
    """
    match = await context.match()
    piece = piece_named(match, unit).id
    if models and wounds:
        raise Refusal("Give models or wounds, not both. Record one, and then the other.")
    loss = Wound(piece, wounds, faces(dice)) if wounds else Casualty(piece, models or 1, faces(dice))
    return await play(context, match, loss)


@app_commands.command()
@app_commands.autocomplete(unit=on_table)
@slash
async def destroyed(context: Context, unit: Name, dice: TableDice | None = None) -> Reply:
    """The whole squad is slain, with its Veteran and Priest.

    Args:
        unit: The unit
        dice: Celestine's D6, if you rolled it on the table
    """
    match = await context.match()
    return await play(context, match, Destroy(piece_named(match, unit).id, faces(dice)))


@app_commands.command()
@app_commands.autocomplete(unit=on_table)
@slash
async def fled(context: Context, unit: Name, dice: TableDice | None = None) -> Reply:
    """A unit falls back off the table with everyone in it, and returns no points.

    Args:
        unit: The unit, or a character who goes alone
        dice: Celestine's D6, if you rolled it on the table
    """
    match = await context.match()
    return await play(context, match, Flee(piece_named(match, unit).id, faces(dice)))


@app_commands.command()
@app_commands.choices(
    what=labelled({**{store.value: store.label for store in Store}, "models": "Models", "wounds": "Wounds"})
)
@app_commands.autocomplete(unit=anywhere)
@slash
async def adjust(
    context: Context,
    what: str,
    by: Range[int, -MAX_STORE, MAX_STORE],
    reason: Range[str, 1, 200],
    unit: Name | None = None,
    side: Side | None = None,
) -> Reply:
    """Correct a number, in public.

    Args:
        what: What to correct
        by: How much to add. A negative number takes away
        reason: Why, for the log
        unit: The piece, for anything but Faith Points and Victory Points
        side: Whose points, if you keep both sides
    """
    match = await context.match()
    corrected: Any = what if what in ("models", "wounds") else Store(what)
    whose = piece_named(match, unit).side if unit else context.side(match, side)
    return await play(context, match, Adjust(corrected, by, whose, id_of(match, unit)), reason)
