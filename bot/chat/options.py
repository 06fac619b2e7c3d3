"""Options that several commands share: reading what was typed, and suggesting it."""

import re
from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime
from typing import Any, Literal

import discord
from discord.app_commands import Choice, Range

from bot.chat.transport.context import Context
from bot.match import Match
from bot.names import find, name_key
from bot.phrasing import clip
from bot.referee import NO_GAME
from bot.refusal import Refusal
from bot.rules.core.pieces import Piece
from bot.rules.core.ruling import Faces
from bot.storage import games

Side = Literal["mine", "theirs"]
Name = Range[str, 1, 100]
DiceText = Range[str, 1, 1000]  # the notation has a lower limit of its own, and explains it
TableDice = Range[str, 1, 30]

Suggestions = Iterable[tuple[str, str]]  # each a label and a value, the best first
Suggester = Callable[[Context], Awaitable[Suggestions]]

_MOST_SUGGESTED = 25
_BEFORE_DETAILS = " · "


def suggestion(name: str, *details: str) -> tuple[str, str]:
    return _BEFORE_DETAILS.join([name, *filter(None, details)]), name


def without_details(typed: str) -> str:
    """Discord sends a suggestion's label, not its value, when the player edits or resends the command."""
    return typed.partition(_BEFORE_DETAILS)[0]


def piece_named(match: Match, typed: str) -> Piece:
    pieces = match.game.table.pieces.values()
    for piece in pieces:
        if piece.profile.name == typed:
            return piece
    return find(without_details(typed), {piece.name: piece for piece in pieces}.items(), "unit or character")


def id_of(match: Match, typed: str | None) -> int | None:
    return None if typed is None else piece_named(match, typed).id


def faces(typed: str | None) -> Faces:
    if typed is None:
        return ()
    numbers = re.sub(r"[,+]", " ", typed).split()  # as in "4 3", "4, 3" or "4+3"
    if not numbers or not all(number.isdecimal() for number in numbers):
        raise Refusal(f"“{typed}” is not a list of faces. Give one number for each die, such as 4 3.")
    return tuple(map(int, numbers))


def labelled(labels: dict[str, str]) -> list[Choice[str]]:
    return [Choice(name=label, value=value) for value, label in labels.items()]


def suggesting(suggest: Suggester) -> Callable[..., Any]:
    """An autocomplete callback that narrows the suggestions to what has been typed."""

    async def autocomplete(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
        try:
            suggestions = await suggest(Context(interaction))
        except Refusal:
            return []
        key = name_key(typed)
        fitting = [(label, value) for label, value in suggestions if key in name_key(label)]
        fitting.sort(key=lambda pair: _is_exactly(typed, *pair), reverse=True)  # Enter takes the first
        return [Choice(name=clip(label, 100), value=value) for label, value in fitting[:_MOST_SUGGESTED]]

    return autocomplete


def _is_exactly(typed: str, label: str, value: str) -> bool:
    return name_key(typed) in (name_key(value), name_key(label), name_key(without_details(label)))


def own_pieces(wanted: Callable[[Piece], object] = lambda piece: piece.on_table) -> Callable[..., Any]:
    async def suggest(context: Context) -> Suggestions:
        match = await context.match()
        return _described(match, [p for side in context.sides(match) for p in match.game.table.army(side) if wanted(p)])

    return suggesting(suggest)


@suggesting
async def targets(context: Context) -> Suggestions:
    match = await context.match()
    own = context.sides(match)[0]
    return _described(match, [p for side in (1 - own, own) for p in match.game.table.army(side) if p.on_table])


def _described(match: Match, pieces: list[Piece]) -> Suggestions:
    sizes = {unit.head.id: unit.size for unit in match.game.table.units()}
    for piece in pieces:
        if not piece.on_table:
            yield suggestion(piece.name, piece.status)
        else:
            yield suggestion(piece.name, f"size {sizes[piece.id]}" if piece.is_squad else "")


def _title(listing: games.Listing) -> str:
    return f"{datetime.fromtimestamp(listing.at, UTC):%Y-%m-%d %H:%M} {listing.name}".rstrip()


@suggesting
async def earlier_games(context: Context) -> Suggestions:
    context.check_may_read()
    listings = await context.storage.read(games.listings, context.place.home)
    typed = name_key(context.interaction.namespace.game or "")
    listings.sort(key=lambda listing: not typed or name_key(listing.name) != typed)
    return ((_title(listing), str(listing.id)) for listing in listings)


async def game_named(context: Context, typed: str | None) -> int:
    """Only among this channel's games and those of its public threads, which the asker can therefore read."""
    if typed is None:
        latest = await context.storage.read(games.latest, context.place.channel)
        if latest is None:
            raise Refusal(f"{NO_GAME} For a thread's game, name it with the game option.")
        return latest
    listings = await context.storage.read(games.listings, context.place.home)
    exact = [
        listing.id for listing in listings if typed == str(listing.id) or name_key(typed) == name_key(listing.name)
    ]
    if len(exact) == 1:
        return exact[0]
    return find(typed, ((_title(listing), listing.id) for listing in listings), "game in this channel")
