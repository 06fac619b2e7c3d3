"""Options that several commands share: reading what was typed, and suggesting it."""

import itertools
import re
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Literal

import discord
from discord.app_commands import Choice, Range

from bot.chat.transport.context import Context
from bot.names import find, name_key
from bot.phrasing import clip
from bot.referee import Match
from bot.refusal import Refusal
from bot.rules.actions import Faces
from bot.rules.state import Piece

Side = Literal["mine", "theirs"]
Name = Range[str, 1, 100]
DiceText = Range[str, 1, 1000]  # the notation has a lower limit of its own, and explains it
TableDice = Range[str, 1, 30]

Suggestions = Iterable[tuple[str, str]]  # each a label and a value, the best first
Suggester = Callable[[Context], Awaitable[Suggestions]]


def unlabelled(typed: str) -> str:
    """Discord sends a suggestion's label, not its value, when the player edits or resends the command."""
    return re.sub(r"( · (size \d+|Ld \S+|Faith \d+|slain|fled|\S+%|not now|\d+(, \w+)?))+$", "", typed)


def piece_named(match: Match, typed: str) -> Piece:
    pieces = {piece.name: piece for piece in match.game.table.pieces.values()}
    return pieces.get(typed) or find(unlabelled(typed), pieces.items(), "unit or character")


def id_of(match: Match, typed: str | None) -> int | None:
    return None if typed is None else piece_named(match, typed).id


def faces(typed: str | None) -> Faces:
    if typed is None:
        return ()
    if not re.fullmatch(r"[\s,+]*(\d{1,3}([\s,+]+|$))+", typed):
        raise Refusal(f"“{typed}” is not a list of faces. Give one number for each die, such as 4 3.")
    return tuple(map(int, re.findall(r"\d+", typed)))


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
        fitting = (Choice(name=clip(label, 100), value=value) for label, value in suggestions if key in name_key(label))
        return list(itertools.islice(fitting, 25))

    return autocomplete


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
        about = (
            f"size {sizes[piece.id]}" if piece.is_squad and piece.on_table else "" if piece.on_table else piece.status
        )
        yield f"{piece.name} · {about}" if about else piece.name, piece.name
