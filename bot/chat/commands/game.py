"""Starting and ending a game, who plays it, and moving it on or back."""

import dataclasses
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.board import board
from bot.chat.moves import commit, play
from bot.chat.options import Side, labelled
from bot.chat.results import announcement
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.context import Context, person
from bot.chat.transport.dispatch import on_game_press, on_press, slash
from bot.chat.transport.reply import Audience, Reply, Style, Tone, button
from bot.referee import Match, Press
from bot.refusal import Refusal
from bot.reports.sentences import result
from bot.rules import actions as do
from bot.rules.core.profiles import Phase
from bot.rules.events import Ended
from bot.rules.log import Person
from bot.rules.seats import may_end_alone
from bot.rules.state import SIDES

group = app_commands.Group(name="game", description="The game in this channel")


def _player(user: discord.User) -> Person:
    if user.bot:
        raise Refusal("A bot cannot play. Name a person, or keep both sides yourself.")
    return person(user)


@group.command()
@slash
async def start(
    context: Context, opponent: discord.User | None = None, name: Range[str, 1, 100] = "", table_dice: bool = False
) -> Reply:
    """Open a game in this channel or thread.

    Args:
        opponent: Who plays the other side. Leave it out to keep both, or to let someone join
        name: A name for the battle
        table_dice: Let players record dice that they roll on the table
    """
    return await _start(context, name, _player(opponent) if opponent else None, table_dice=table_dice)


@on_press("start")
async def start_alone(context: Context) -> Reply:
    return await _start(context, "", None, table_dice=False)


async def _start(context: Context, name: str, opponent: Person | None, *, table_dice: bool) -> Reply:
    context.check_may_post()
    return announcement(
        await commit(context, context.referee.start(context.caller, name, opponent, table_dice=table_dice))
    )


@group.command()
@app_commands.choices(side=labelled({"mine": "mine: against the starter", "theirs": "theirs: beside the starter"}))
@slash
async def join(context: Context, side: str | None = None) -> Reply:
    """Ask for a seat in this channel's game.

    Args:
        side: Which side. By default, against the starter
    """
    return await play(context, await context.match(), do.TakeSeat(None if side is None else int(side == "mine")))


@on_game_press("seat")
async def take_seat(context: Context, match: Match) -> Reply:
    return await play(context, match, do.TakeSeat())


@group.command()
@slash
async def leave(context: Context) -> Reply:
    """Give up your seat."""
    return await play(context, await context.match(), do.LeaveSeat())


@group.command()
@slash
async def replace(context: Context, old: discord.User, new: discord.User) -> Reply:
    """Put someone else in a player's seat. For moderators.

    Args:
        old: Who leaves
        new: Who takes the seat
    """
    context.check_may_post()
    press = Press((await context.match()).id)
    return announcement(await commit(context, context.referee.replace(context.caller, old.id, _player(new), press)))


@group.command()
@slash
async def first(context: Context, side: Side) -> Reply:
    """Say who has the first turn, until play has begun.

    Args:
        side: The side that goes first
    """
    match = await context.match()
    return await play(context, match, do.GiveFirstTurn(context.side(match, side)))


@group.command(name="board")
@slash
async def post_board(context: Context) -> Reply:
    """Post the board again."""
    match = await context.match()
    if match.game.result or (context.own_side(match) is None and not context.caller.moderator):
        return board(match, audience=Audience.PRIVATE)
    context.afterwards.append(partial(context.client.boards.adopt, context, match))
    return dataclasses.replace(board(match), kept=True)


@on_game_press("board")
async def show_board(context: Context, match: Match, page: int = 0) -> Reply:
    return board(match, page, Audience.PANEL)


@group.command()
@slash
async def end(context: Context, winner: Side | None = None) -> Reply:
    """Close the game, once you confirm it.

    Args:
        winner: Leave it out for a draw, or to abandon the game
    """
    match = await context.match()
    return await confirm_end(context, match, None if winner is None else context.side(match, winner))


@on_game_press("ending")
async def confirm_end(context: Context, match: Match, winner: int | None = None) -> Reply:
    game, own = match.game, context.own_side(match)
    as_moderator = context.caller.moderator and (own is None or bool(game.result))
    if not as_moderator:
        context.sides(match)
    if as_moderator:
        consent = "As a moderator you need nobody's agreement, and it is announced as yours."
    elif own is not None and may_end_alone(game, own, winner):
        consent = "It takes only your tap."
    else:
        consent = "The other side will be asked to agree."
    labels = [(None, "A draw"), *((side, f"Victory for {match.company.side(side)}") for side in SIDES)]
    others = [button(label, link("ending", match.id, side)) for side, label in labels if side != winner]
    confirm = move(
        "Correct result" if game.result else "End game", match, do.End(winner, False, as_moderator), Style.DANGER
    )
    text = f"{result(Ended(winner, False, 'alone'), match.company)}\n{consent} Ending is final."
    rows = [[confirm], [*others, move("Abandon, with no result", match, do.End(None, True, as_moderator))]]
    return Reply("🏁 End the game?", text, rows, Audience.PANEL, Tone.WAITING)


@app_commands.command()
@app_commands.choices(to=labelled({phase.value: phase.title() for phase in Phase}))
@slash
async def phase(context: Context, to: str | None = None, side: Side | None = None) -> Reply:
    """Move on to the next phase, or forward to the one that you name.

    Args:
        to: The phase to move to
        side: Whose turn that is in
    """
    match = await context.match()
    whose = None if side is None else context.side(match, side)
    return await play(context, match, do.ChangePhase(Phase(to) if to else None, whose))


@app_commands.command()
@slash
async def undo(context: Context) -> Reply:
    """Take back the latest action. Repeat it to go further back."""
    return await play(context, await context.match(), do.Undo())
