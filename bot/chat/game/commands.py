"""Starting and ending a game, who plays it, and moving it on or back."""

from collections.abc import Sequence
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.commits import commit
from bot.chat.game.board_view import ShowBoard, public_board
from bot.chat.game.ending import ConfirmEnd
from bot.chat.moves import play
from bot.chat.options import Name, Side, earlier_games, game_named, labelled
from bot.chat.results import announcement
from bot.chat.transport.context import Context, person
from bot.chat.transport.dispatch import slash
from bot.chat.transport.reply import Reply
from bot.chat.transport.taps import GameTap, Tap
from bot.match import Match
from bot.refusal import Refusal
from bot.rules.core.log import Person
from bot.rules.core.phases import ChangePhase, GiveFirstTurn
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import not_your_tap
from bot.rules.core.seats import LeaveSeat, Setup, TakeSeat
from bot.rules.core.undo import Undo
from bot.storage import games

group = app_commands.Group(name="game", description="The game in this channel")


def _player(user: discord.User) -> Person:
    if user.bot:
        raise Refusal("A bot cannot play. Name a person, or keep both sides yourself.")
    return person(user)


@group.command()
@slash
async def start(
    context: Context,
    opponent: discord.User | None = None,
    name: Range[str, 1, 100] = "",
    table_dice: bool = False,
    edition: Literal[4, 5] = 4,
    player: discord.User | None = None,
) -> Reply:
    """Open a game in this channel or thread.

    Args:
        opponent: Who to invite to the other side. Leave it out to keep both, or to let someone join
        name: A name for the battle
        table_dice: Let players record dice that they roll on the table
        edition: The edition whose vehicle damage, Morale and rending apply. For the 3rd, use 4
        player: For moderators: who plays the opponent. You take no seat, and are the game's master
    """
    first_side = [_player(player) if player else context.caller.person]
    second_side = [_player(opponent)] if opponent else []
    return await open_game(context, name, [first_side, second_side], Setup(table_dice, edition))


class StartGame(Tap):
    verb = "start"

    async def answer(self, context: Context) -> Reply:
        return await open_game(context, "", [[context.caller.person], []], Setup())


async def open_game(context: Context, name: str, sides: Sequence[Sequence[Person]], setup: Setup) -> Reply:
    context.check_may_post()
    starting = context.referee.start(context.caller, name, sides, setup)
    return await announcement(context, await commit(context, starting))


@group.command()
@app_commands.choices(side=labelled({"mine": "Against the starter", "theirs": "Beside the starter"}))
@slash
async def join(context: Context, side: str | None = None) -> Reply:
    """Ask for a seat in this channel's game.

    Args:
        side: Which side. By default, against the starter
    """
    return await play(context, await context.match(), TakeSeat({None: None, "theirs": 0, "mine": 1}[side]))


class JoinGame(GameTap):
    verb = "join-game"

    async def answer(self, context: Context, match: Match) -> Reply:
        return await play(context, match, TakeSeat())


class DeclineGame(GameTap):
    verb = "decline-game"

    async def answer(self, context: Context, match: Match) -> Reply:
        if match.number_of(context.user) not in match.game.invited:
            raise not_your_tap()
        return await play(context, match, LeaveSeat())


@group.command()
@slash
async def leave(context: Context) -> Reply:
    """Give up your seat."""
    return await play(context, await context.match(), LeaveSeat())


@group.command()
@slash
async def replace(context: Context, old: discord.User, new: discord.User) -> Reply:
    """Put someone else in a player's seat. For moderators.

    Args:
        old: Who leaves
        new: Who takes the seat
    """
    context.check_may_post()
    return await announcement(
        context, await commit(context, context.referee.replace(context.caller, old.id, _player(new)))
    )


@group.command()
@slash
async def first(context: Context, side: Side) -> Reply:
    """Say who has the first turn, until play has begun.

    Args:
        side: The side that goes first
    """
    match = await context.match()
    return await play(context, match, GiveFirstTurn(context.side(match, side)))


@group.command(name="board")
@slash
async def post_board(context: Context) -> Reply:
    """Post the board again."""
    match = await context.match()
    if match.game.result or (context.own_side(match) is None and not context.caller.moderator):
        return await ShowBoard().answer(context, match)

    async def adopt() -> None:
        if context.posted:
            await context.services.boards.adopt(context.interaction, context.posted, match)

    context.afterwards.append(adopt)
    return public_board(context.features, match)


@group.command()
@app_commands.autocomplete(game=earlier_games)
@slash
async def end(context: Context, winner: Side | None = None, game: Name | None = None) -> Reply:
    """Close the game, once you confirm it.

    Args:
        winner: Leave it out to choose from every result, a draw included
        game: An earlier game of this channel or its threads, for a moderator to correct or void
    """
    game_id = await game_named(context, game)
    match = await context.referee.match_by_id((await context.storage.read(games.place_of, game_id)).channel, game_id)
    return await ConfirmEnd(game_id, None if winner is None else context.side(match, winner)).answer(context)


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
    return await play(context, match, ChangePhase(Phase(to) if to else None, whose))


@app_commands.command()
@slash
async def undo(context: Context) -> Reply:
    """Take back the latest action. Repeat it to go further back."""
    return await play(context, await context.match(), Undo())
