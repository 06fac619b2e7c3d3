"""A game as a file: JSON for programs, CSV for spreadsheets, Markdown for people.

A file can be far larger than its game, so each writer yields its text a piece at a time.
"""

import csv
import io
import itertools
import json
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from bot.dice.cup import seal
from bot.reports import sentences
from bot.reports.markdown import bold, plain
from bot.reports.recap import recap
from bot.rules.core.ending import tell_result
from bot.rules.core.game import Entry
from bot.rules.core.log import UNNAMED, Log
from bot.rules.core.muster import Enlisted, roster
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.pieces import Piece
from bot.rules.core.table import SIDES, Table
from bot.rules.core.turns import player_turn_at
from bot.rules.core.undo import Undone
from bot.rules.rulebook import EVENTS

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
        "seed_hash": seal(log.seed),
        "seed": log.revealed_seed,
        "table_dice": game.table_dice,
        "edition": table.edition,
        "result": game.result and game.result._asdict(),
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
        "events": EVENTS.dump_python(entry.events, mode="json"),
    }


def as_csv(log: Log) -> Iterator[str]:
    yield "\ufeff"  # without this byte order mark, Excel misreads accents
    yield _csv([["entry", "time", "turn", "phase", "player", "kind", "for", "sides", "face", "table", "undone"]])
    for entry in log.entries:
        start = [entry.number, _time(entry), entry.turn, entry.phase, _inert(log.names.player(entry.author))]
        undone = entry.number in log.undone
        for event in entry.events:
            for _, roll, purpose in event.thrown(None, entry):
                about = [*start, event.kind, _inert(purpose), roll.sides]
                yield _csv([*about, face, roll.table, undone] for face in roll.faces)


def _csv(rows: Iterable[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. Some split on semicolons, so those count as starts."""
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in parts)


def as_markdown(log: Log) -> Iterator[str]:
    return markdown(report(log))


def markdown(blocks: Iterator[str]) -> Iterator[str]:
    """Join paragraphs and list items, with a blank line between any two that are not items of one list."""
    previous = ""
    for block in blocks:
        same_list = previous.startswith("- ") and block.startswith("- ")
        if previous and not same_list:
            yield "\n"
        # GitHub links an address even when its @ is escaped, but not across a word joiner.
        yield block.replace("\\@", "\\@\u2060") + "\n"
        previous = block


def report(log: Log, heading: str = "#") -> Iterator[str]:
    """The battle report, a paragraph or a list item at a time."""
    write, result = sentences.MarkdownWriter(log.names), log.game.result
    yield f"{heading} {plain(log.name or UNNAMED)}"
    outcome = tell_result(result, write) if result else "Still in play."
    yield f"{bold(write.side(0))} against {bold(write.side(1))}, {_time(log.entries[0])[:10]}. {outcome}"
    yield from recap(log)
    table = log.game.table
    if table.pieces:
        yield f"{heading}# The armies"
    for side in table.in_play.mustered:
        army = tuple(Enlisted(p.id, p.profile, table.pieces[p.unit].ref if p.unit else None) for p in table.army(side))
        yield "\n".join([bold(write.side(side)), *(f"- {line}" for line in roster(army, write))])
    for _, turn in itertools.groupby(log.entries, lambda entry: player_turn_at(entry.step)):
        yield from _player_turn(log, list(turn), heading)
    yield f"{heading}# The dice"
    yield f"Seed hash: `{seal(log.seed)}`"
    yield f"Seed: `{log.revealed_seed}`" if log.revealed_seed else "The seed is revealed when the game ends."


def _player_turn(log: Log, entries: list[Entry], heading: str) -> Iterator[str]:
    write, active = sentences.MarkdownWriter(log.names), log.game.table.active_at(entries[0].step)
    yield f"{heading}# Turn {entries[0].turn}: {plain(write.side(active))}"
    for phase, in_phase in itertools.groupby(entries, lambda entry: entry.phase):
        if told := [entry for entry in in_phase if not _goes_without_saying(entry)]:
            yield f"{heading}## {phase.title()}"
            for entry in told:
                yield "- " + sentences.summary(entry, write, 4000, undone=entry.number in log.undone)


def _goes_without_saying(entry: Entry) -> bool:
    """The headings say that a phase began, and the struck line that something was undone."""
    lead, _ = entry.lead
    return isinstance(lead, Undone) or (isinstance(lead, PhaseBegan) and not lead.lapsed and len(entry.events) == 1)


WRITERS: dict[str, Callable[[Log], Iterator[str]]] = {"md": as_markdown, "json": as_json, "csv": as_csv}
