"""A game as a file: JSON for programs, and CSV for spreadsheets.

A file can be far larger than its game, so each writer yields its text a piece at a time.
"""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from bot.dice.cup import hash_of_seed
from bot.rules.core.game import Entry
from bot.rules.core.log import Log
from bot.rules.core.pieces import Piece
from bot.rules.core.table import SIDES, Table

FORMAT = 1


def _time(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.at, UTC).isoformat()


def as_json(log: Log) -> Iterator[str]:
    game, table = log.game, log.game.table
    authors = {entry.author for entry in log.entries}
    players = [
        {"number": number, "id": str(person.user), "name": person.name, "side": game.side_of(number)}
        for number, person in log.people.items()
        if number in game.players or number in authors
    ]
    sides = [
        {
            "faith_points": table.faith_points[side],
            "victory_points": table.victory_points[side],
            "pieces": [_piece(table, piece) for piece in table.army(side)],
        }
        for side in SIDES
    ]
    export = {
        "format": FORMAT,
        "id": str(log.id),
        "name": log.name,
        "seed_hash": hash_of_seed(log.seed),
        "seed": log.revealed_seed,
        "table_dice": game.table_dice,
        "edition": table.edition,
        "result": game.result and asdict(game.result),
        "players": players,
        "state": {"turn": table.turn, "active": table.active, "phase": table.phase, "sides": sides},
    }
    yield json.dumps(export, ensure_ascii=False).removesuffix("}") + ', "entries": ['
    separator = ""
    for entry in log.entries:
        yield separator + json.dumps(_entry(entry, undone=entry.number in log.undone), ensure_ascii=False)
        separator = ", "
    yield "]}"


def _piece(table: Table, piece: Piece) -> dict[str, Any]:
    unit = table.unit_of(piece) if piece.on_table else None
    return {
        "id": piece.id,
        "name": piece.name,
        "size": unit.size if unit else 0,
        "status": piece.status,
        "effects": [effect.key for effect in unit.effects_on(piece, table.step)] if unit else [],
        "wounds": piece.wounds,
        "marks": [mark.text for mark in piece.marks],
        "faith": piece.faith,
        "affinity": piece.affinity,
        "destiny": piece.destiny,
    }


def _entry(entry: Entry, *, undone: bool) -> dict[str, Any]:
    return {
        "number": entry.number,
        "interaction": str(entry.interaction),
        "at": _time(entry),
        "player": entry.author,
        "turn": entry.turn,
        "active": entry.active,
        "phase": entry.phase,
        "undone": undone,
        "text": entry.text,
        "events": [to_builtins(event.as_stored()) for event in entry.events],
    }


def as_csv(log: Log) -> Iterator[str]:
    yield "\ufeff"  # without this byte order mark, Excel misreads accents
    yield _csv([["entry", "time", "turn", "phase", "player", "kind", "for", "sides", "face", "table", "undone"]])
    for entry in log.entries:
        start = [entry.number, _time(entry), entry.turn, entry.phase, _as_text(log.names.player(entry.author))]
        undone = entry.number in log.undone
        for event in entry.events:
            for _, roll, purpose in event.thrown(None, entry):
                about = [*start, event.kind, _as_text(purpose), roll.sides]
                yield _csv([*about, face, roll.table, undone] for face in roll.faces)


def _csv(rows: Iterable[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. Some split on semicolons, so those count as starts."""
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)
