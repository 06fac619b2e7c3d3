"""Handing over a user's data, and deleting a user's or a server's."""

import json
from collections.abc import Collection

from sqlite_utils import Database

GRACE = 30 * 24 * 60 * 60  # seconds for which a server's data outlives the bot's removal

_THEIRS = {
    "games": """SELECT CAST(id AS TEXT) AS game, CAST(guild AS TEXT) AS server, CAST(channel AS TEXT) AS channel,
                       name, outcome, d6 AS d6_faces
                FROM players JOIN games ON game = id WHERE user = ?""",
    "entries": """SELECT CAST(players.game AS TEXT) AS game, entries.number, at, text, events
                  FROM players JOIN entries ON entries.game = players.game AND author = players.number
                  WHERE user = ? ORDER BY interaction""",
    "saved": "SELECT shelf AS kind, name, content FROM shelves WHERE user = ?",
    "open_rolloffs": "SELECT CAST(id AS TEXT) AS id, name FROM rolloffs WHERE user = ?",
}
_HOLD_JSON = ("d6_faces", "events", "content")


def export(db: Database, user: int) -> bytes:
    data = {
        part: [
            {k: json.loads(v) if v and k in _HOLD_JSON else v for k, v in row.items()} for row in db.query(sql, [user])
        ]
        for part, sql in _THEIRS.items()
    }
    return json.dumps({"user": str(user), **data}, ensure_ascii=False, indent=1).encode()


def channels_of(db: Database, user: int) -> tuple[list[int], list[int]]:
    """Every channel in which the user has played, and those of them where that game goes on."""
    sql = "SELECT channel, ended FROM players JOIN games ON game = id WHERE user = ?"
    rows = db.execute(sql, [user]).fetchall()
    return sorted({channel for channel, _ in rows}), [channel for channel, ended in rows if not ended]


def forget(db: Database, user: int) -> None:
    for sql in (
        """UPDATE entries SET text = ''
           WHERE text != '' AND (game, author) IN (SELECT game, number FROM players WHERE user = ?)""",
        "UPDATE players SET user = NULL, name = NULL WHERE user = ?",
        "DELETE FROM shelves WHERE user = ?",
        "DELETE FROM rolloffs WHERE user = ?",
    ):
        db.execute(sql, [user])


def departed(db: Database, present: Collection[int], now: int) -> list[int]:
    """Note which servers no longer have the bot. Returns those whose grace has run out."""
    sql = "SELECT guild FROM games UNION SELECT guild FROM campaigns UNION SELECT guild FROM rolloffs"
    absent = json.dumps([guild for (guild,) in db.execute(sql).fetchall() if guild not in present])
    db.execute("DELETE FROM departures WHERE guild NOT IN (SELECT value FROM json_each(?))", [absent])
    db.execute("INSERT OR IGNORE INTO departures SELECT value, ? FROM json_each(?)", [now, absent])
    return [guild for (guild,) in db.execute("SELECT guild FROM departures WHERE at <= ?", [now - GRACE]).fetchall()]


def forget_server(db: Database, guild: int) -> list[int]:
    """Returns the channels that had games."""
    channels = [channel for (channel,) in db.execute("SELECT DISTINCT channel FROM games WHERE guild = ?", [guild])]
    for table in ("games", "campaigns", "rolloffs", "departures"):
        db.execute(f"DELETE FROM {table} WHERE guild = ?", [guild])
    return channels
