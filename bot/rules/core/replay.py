"""Working out a game from its entries. Nothing here can fail, and nothing here asks a rule."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.rules.core.game import Entry, Event, Game, GameEvent, Move, Player, TableEvent, Thrown
from bot.rules.core.table import Table
from bot.values import copy_with

UNDO_DEPTH = 8  # moves kept in memory, for undo and for the board's latest lines; the log has the rest
_CHECKPOINT_GAP = 32  # entries between the latest two


def replay(entries: Sequence[Entry]) -> Game:
    game = Game()
    depth = UNDO_DEPTH + sum(isinstance(entry.events[0], GameEvent) for entry in entries)  # room for every undo
    for entry in entries:
        game = advance(game, entry, depth)
    return copy_with(game, past=game.past[-UNDO_DEPTH:])


def advance(game: Game, entry: Entry, depth: int = UNDO_DEPTH) -> Game:
    """The game after one more entry."""
    for event in entry.events:
        if isinstance(event, GameEvent):
            game = event.apply(game, entry)
    game = _after_move(game, entry, depth)
    author = game.players.get(entry.author)
    thrown = entry.thrown(author.side if author else None)
    return copy_with(
        game,
        entries=entry.number,
        last_piece=max([game.last_piece, *game.table.pieces]),
        last_dice=entry.number if thrown else game.last_dice,
        players=_players_after(game, entry, thrown),
    )


def with_past_refilled(game: Game, standing: Iterable[Entry]) -> Game:
    """Work out the latest moves again, from the entries since the last checkpoint that were not undone."""
    replayed = Game(table=game.checkpoints[-1], checkpoints=game.checkpoints)
    for entry in standing:
        replayed = _after_move(replayed, entry, UNDO_DEPTH)
    return copy_with(game, past=replayed.past, checkpoints=replayed.checkpoints)


def _after_move(game: Game, entry: Entry, depth: int) -> Game:
    before, table = game.table, table_after(game.table, entry)
    if table is before:
        return game
    past = (*game.past, Move(entry, before))[-depth:]
    return copy_with(game, table=table, past=past, checkpoints=_with_checkpoint(game.checkpoints, before))


def _with_checkpoint(checkpoints: tuple[Table, ...], table: Table) -> tuple[Table, ...]:
    """They thin out with age. So they are few, and what an undo replays depends only on how far back it has gone."""
    if table.entry - checkpoints[-1].entry < _CHECKPOINT_GAP:
        return checkpoints
    kept = [checkpoints[0]]
    for checkpoint, following in pairwise([*checkpoints[1:], table]):
        gap_without_it, age = following.entry - kept[-1].entry, table.entry - following.entry
        if gap_without_it > 2 * age:
            kept.append(checkpoint)
    return (*kept, table)


def table_after(table: Table, entry: Entry) -> Table:
    if entry.is_move:
        table = copy_with(table, entry=entry.number, at=entry.at)
        for event in entry.events:
            table = apply(table, event)
    return table


def apply(table: Table, event: Event) -> Table:
    if not isinstance(event, TableEvent):
        return table
    if event.begins_play and not table.begun:
        table = copy_with(table, begun=True)
    return event.apply(table)


def _players_after(game: Game, entry: Entry, thrown: Sequence[Thrown]) -> dict[int, Player]:
    """Count the entry to its author, and each D6 that the bot rolled to the player whose luck it is."""
    players = dict(game.players)
    if author := players.get(entry.author):
        players[entry.author] = copy_with(
            author,
            played=author.played or entry.events[0].counts_as_play,
            seen=entry.at,
            entries=author.entries + 1,
            dice=author.dice + sum([len(roll.faces) for _, roll, _ in thrown]),
        )
    faces: dict[int, tuple[int, ...]] = {}  # by side
    for side, roll, _ in thrown:
        if side is not None and roll.sides == 6 and not roll.table:
            faces[side] = faces.get(side, ()) + roll.faces
    for side, rolled in faces.items():
        number = _roller(game, entry, side)
        counts = [count + rolled.count(face) for face, count in enumerate(players[number].d6, 1)]
        players[number] = copy_with(players[number], d6=tuple(counts))
    return players


def _roller(game: Game, entry: Entry, side: int) -> int:
    """Whose a side's dice are: the author's if they play for that side, and otherwise its latest player's."""
    if side in game.sides_for(entry.author):
        return entry.author
    return max(game.holders(side) or [entry.author], key=lambda number: game.players[number].seen)
