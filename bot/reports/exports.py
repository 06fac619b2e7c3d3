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
from bot.rules import events as ev
from bot.rules.entries import EVENTS, Entry
from bot.rules.log import UNNAMED, Log
from bot.rules.state import SIDES, Piece, Table
from bot.rules.turns import phase_at, player_turn_at, turn_at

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
        {"faith_points": table.faith_points[side], "pieces": [_piece(table, piece) for piece in table.army(side)]}
        for side in SIDES
    ]
    export = {
        "format": FORMAT,
        "id": str(log.id),
        "name": log.name,
        "seed_hash": seal(log.seed),
        "seed": log.revealed_seed,
        "table_dice": game.table_dice,
        "result": game.result and {"winner": game.result.winner, "abandoned": game.result.abandoned},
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
        "effects": [effect.act for effect in unit.effects_on(piece, table.step)] if unit else [],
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
        "turn": turn_at(entry.step),
        "active": entry.active,
        "phase": phase_at(entry.step),
        "undone": undone,
        "text": entry.text,
        "events": EVENTS.dump_python(entry.events, mode="json"),
    }


def as_csv(log: Log) -> Iterator[str]:
    yield "\ufeff"  # without this byte order mark, Excel misreads accents
    yield _csv([["entry", "time", "turn", "phase", "player", "kind", "for", "sides", "face", "table", "undone"]])
    for entry in log.entries:
        lead, player = sentences.lead(entry), log.company.name(entry.author)
        start = [entry.number, _time(entry), turn_at(entry.step), phase_at(entry.step), _inert(player)]
        start += [lead.kind, _inert(_purpose(entry, lead))]
        for roll in entry.rolls:
            yield _csv([*start, roll.sides, face, roll.table, entry.number in log.undone] for face in roll.faces)


def _csv(rows: Iterable[list[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _purpose(entry: Entry, lead: ev.Event) -> str:
    match lead:
        case ev.Tested():
            return f"{lead.unit.name}: {lead.act}"
        case ev.Resisted():
            return f"{lead.hero.name}: {lead.power}"
        case ev.AttackRolled():
            return f"{lead.attack.unit.name}: {lead.stage}"
        case ev.Rolled() | ev.RolledOff():
            return entry.text or lead.dice
    saint = entry.find(ev.SaintFell)
    return saint.piece.name if saint else ""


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
    company, ended = log.company, log.game.result
    yield f"{heading} {plain(log.name or UNNAMED)}"
    outcome = sentences.result(ended, company) if ended else "Still in play."
    yield f"{bold(company.side(0))} against {bold(company.side(1))}, {_time(log.entries[0])[:10]}. {outcome}"
    yield from recap(log)
    if musters := [event for entry in log.standing for event in entry.events if isinstance(event, ev.Mustered)]:
        yield f"{heading}# The armies"
        for mustered in musters:
            yield "\n".join([bold(company.side(mustered.side)), *(f"- {line}" for line in sentences.roster(mustered))])
    for _, turn in itertools.groupby(log.entries, lambda entry: player_turn_at(entry.step)):
        yield from _player_turn(log, list(turn), heading)
    yield f"{heading}# The dice"
    yield f"Seed hash: `{seal(log.seed)}`"
    yield f"Seed: `{log.revealed_seed}`" if log.revealed_seed else "The seed is revealed when the game ends."


def _player_turn(log: Log, entries: list[Entry], heading: str) -> Iterator[str]:
    yield f"{heading}# Turn {turn_at(entries[0].step)}: {plain(log.company.side(entries[-1].active))}"
    for step, phase in itertools.groupby(entries, lambda entry: entry.step):
        if told := [entry for entry in phase if not _goes_without_saying(entry)]:
            yield f"{heading}## {phase_at(step).title()}"
            for entry in told:
                yield "- " + sentences.summary(entry, log.company, 4000, undone=entry.number in log.undone)


def _goes_without_saying(entry: Entry) -> bool:
    """The headings say that a phase began, and the struck line that something was undone."""
    lead = sentences.lead(entry)
    return isinstance(lead, ev.Undone) or (
        isinstance(lead, ev.PhaseBegan) and not lead.lapsed and len(entry.events) == 1
    )


WRITERS: dict[str, Callable[[Log], Iterator[str]]] = {"md": as_markdown, "json": as_json, "csv": as_csv}
