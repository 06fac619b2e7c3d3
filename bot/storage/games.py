"""Games and their logs."""

import json
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import asdict, astuple
from sqlite_utils import Database

from bot.refusal import Refusal
from bot.rules.core.ending import Ended
from bot.rules.core.game import Entry, Game
from bot.rules.core.log import Log, Person
from bot.rules.core.muster import Mustered
from bot.rules.core.profiles import Phase
from bot.rules.core.undo import Undone
from bot.rules.rulebook import events_as_json, read_events
from bot.storage import pending_work
from bot.values import Value

NO_SERVER = 0  # the guild of a direct or group message
_ENTRY = "number, interaction, author, at, step, turn, phase, active, events, text"

logger = logging.getLogger(__name__)


class Place(Value):
    guild: int
    channel: int
    home: int  # the channel itself, or a public thread's parent, since the same people read both


class AlreadyDone(Exception):
    """Discord delivered an interaction again."""


class Damaged(Refusal):
    """A game's rows cannot be read."""


def create(db: Database, log: Log, place: Place) -> None:
    if db.table("games").count_where("id = ?", [log.id]):
        raise AlreadyDone
    db.table("games").insert({"id": log.id, "seed": log.seed, **asdict(place)})
    append(db, log.id, log.entries[0], log.people, log.game)


def append(db: Database, game_id: int, entry: Entry, people: Mapping[int, Person], after: Game) -> None:
    """One entry, with the people who are new to the game or have a new name."""
    lead = entry.events[0]
    undoes = lead.entry if isinstance(lead, Undone) else None
    try:
        db.conn.execute(
            f"INSERT INTO entries ({_ENTRY}, game, undoes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*astuple(entry)[:8], events_as_json(entry.events), entry.text, game_id, undoes),
        )
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
            raise AlreadyDone from error
        raise
    enrol(db, game_id, people)
    if isinstance(lead, Ended):
        _close(db, game_id, entry, after)


def enrol(db: Database, game_id: int, people: Mapping[int, Person]) -> None:
    for number, person in people.items():
        db.execute(
            "INSERT INTO players (game, number, user, name) VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name",
            [game_id, number, person.user, person.name],
        )


def _close(db: Database, game_id: int, entry: Entry, game: Game) -> None:
    """Note each player's outcome and dice, so that standings need not replay every game."""
    db.execute("UPDATE games SET ended = ? WHERE id = ? AND ended IS NULL", [entry.interaction, game_id])
    pending_work.add(db, game_id)
    for number, player in game.players.items():
        db.execute(
            "UPDATE players SET outcome = ?, d6 = ? WHERE game = ? AND number = ?",
            [game.outcome_for(number), json.dumps(player.d6), game_id, number],
        )


def latest(db: Database, channel: int) -> int | None:
    game_id: int | None = db.execute("SELECT max(id) FROM games WHERE channel = ?", [channel]).fetchone()[0]
    return game_id


def played_by(db: Database, user: int) -> list[int]:
    """The games that a user has had a part in, the latest first."""
    sql = "SELECT DISTINCT game FROM players WHERE user = ? ORDER BY game DESC"
    return [game for (game,) in db.execute(sql, [user])]


def previous(db: Database, channel: int, game_id: int) -> int:
    """The game that the channel held before this one, which must not be its first."""
    return int(db.execute("SELECT max(id) FROM games WHERE channel = ? AND id < ?", [channel, game_id]).fetchone()[0])


def place_of(db: Database, game_id: int) -> Place:
    row = db.execute("SELECT guild, channel, home FROM games WHERE id = ?", [game_id]).fetchone()
    if row is None:
        raise Refusal("That game is no longer stored.")
    return Place(*row)


def in_play(db: Database, channel: int) -> bool:
    return db.table("games").count_where("id = ? AND ended IS NULL", [latest(db, channel)]) > 0


def last_player(db: Database, game_id: int) -> int:
    return int(db.execute("SELECT coalesce(max(number), 0) FROM players WHERE game = ?", [game_id]).fetchone()[0])


def load(db: Database, game_id: int, kind: type[Log] = Log) -> Log:
    try:
        (seed,) = db.execute("SELECT seed FROM games WHERE id = ?", [game_id]).fetchone()
        players = db.execute("SELECT number, user, name FROM players WHERE game = ? AND user IS NOT NULL", [game_id])
        people = {number: Person(user, name) for number, user, name in players}
        rows = db.execute(f"SELECT {_ENTRY} FROM entries WHERE game = ? ORDER BY number", [game_id]).fetchall()
        loaded = kind(game_id, seed, people, [_entry(row) for row in rows])
        if not rows or loaded.game.entries != len(rows):
            raise ValueError("entries are missing")
    except sqlite3.OperationalError:
        raise
    except Exception as error:
        # Only the kind of error: its text may quote the row, and so a player's words.
        logger.error("Game %d cannot be read: %s", game_id, type(error).__name__)
        raise Damaged(
            "This game's record is damaged, and has been left as it is. "
            "Whoever hosts the bot can restore a backup, or /game start opens a new game here."
        ) from None
    return loaded


def _entry(row: tuple[Any, ...]) -> Entry:
    number, interaction, author, at, step, turn, phase, active, events, text = row
    return Entry(number, interaction, author, at, step, turn, Phase(phase), active, read_events(events), text)


def numbered(db: Database, game_id: int, numbers: Sequence[int]) -> list[Entry]:
    sql = f"SELECT {_ENTRY} FROM entries WHERE game = ? AND number IN (SELECT value FROM json_each(?)) ORDER BY number"
    return [_entry(row) for row in db.execute(sql, [game_id, json.dumps(numbers)]).fetchall()]


def musters(db: Database, game_id: int) -> list[Mustered]:
    """Undone or not."""
    sql = f"""SELECT {_ENTRY} FROM entries WHERE game = ? AND instr(events, '"mustered"') ORDER BY number"""
    return [muster for row in db.execute(sql, [game_id]).fetchall() if (muster := _entry(row).find(Mustered))]


def was_corrected(db: Database, game_id: int) -> bool:
    return db.table("entries").count_where("game = ? AND json_extract(events, '$[0].how') = 'corrected'", [game_id]) > 0


def stretch(db: Database, game_id: int, first: int, last: int) -> tuple[list[Entry], set[int]]:
    """Some of the entries, and which of them were undone."""
    span = [game_id, first, last]
    rows = db.execute(f"SELECT {_ENTRY} FROM entries WHERE game = ? AND number BETWEEN ? AND ? ORDER BY number", span)
    entries = [_entry(row) for row in rows.fetchall()]
    undone = db.execute("SELECT undoes FROM entries WHERE game = ? AND undoes BETWEEN ? AND ?", span)
    return entries, {number for (number,) in undone}


def last_by(db: Database, game_id: int, author: int) -> int:
    """The number of their latest entry, or else of the game's first."""
    sql = "SELECT number FROM entries WHERE game = ? AND author = ? ORDER BY number DESC LIMIT 1"
    rows = db.execute(sql, [game_id, author]).fetchall()
    return int(rows[0][0]) if rows else 1


class Listing(NamedTuple):
    id: int
    name: str
    at: int


def listings(db: Database, home: int) -> list[Listing]:
    """The games of a channel and its public threads, newest first."""
    sql = "SELECT id, text, at FROM games JOIN entries ON interaction = id WHERE home = ? ORDER BY id DESC"
    return [Listing(*row) for row in db.execute(sql, [home]).fetchall()]


def listings_of(db: Database, game_ids: Sequence[int]) -> dict[int, Listing]:
    sql = "SELECT interaction, text, at FROM entries WHERE interaction IN (SELECT value FROM json_each(?))"
    return {row[0]: Listing(*row) for row in db.execute(sql, [json.dumps(game_ids)])}


def board(db: Database, game_id: int) -> int | None:
    rows = db.execute("SELECT board FROM games WHERE id = ?", [game_id]).fetchall()
    return rows[0][0] if rows else None


def set_board(db: Database, game_id: int, message: int) -> None:
    db.execute("UPDATE games SET board = ? WHERE id = ?", [message, game_id])


def was_warned(db: Database, game_id: int, about: int) -> bool:
    return db.table("games").count_where("id = ? AND warned & ?", [game_id, about]) > 0


def note_warning(db: Database, game_id: int, about: int) -> None:
    db.execute("UPDATE games SET warned = warned | ? WHERE id = ?", [about, game_id])
