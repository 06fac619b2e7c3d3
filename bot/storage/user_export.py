"""Everything that is kept about one user, as JSON."""

import json
from collections.abc import Iterator
from typing import Any

from sqlite_utils import Database

_QUERIES = {
    "games": """SELECT CAST(id AS TEXT) AS game, CAST(guild AS TEXT) AS server, CAST(channel AS TEXT) AS channel,
                       name, outcome, d6 AS d6_faces
                FROM players JOIN games ON game = id WHERE user = ?""",
    "entries": """SELECT CAST(players.game AS TEXT) AS game, entries.number, at, text, events
                  FROM players JOIN entries ON entries.game = players.game AND author = players.number
                  WHERE user = ? ORDER BY interaction""",
    "saved": "SELECT kind, name, content FROM saved_items WHERE user = ?",
    "deleted_but_restorable": "SELECT kind, name, content FROM discarded_items WHERE user = ?",
    # A roll may be sealed from its own roller, so nothing is told of a secret until it is revealed.
    "sealed": """SELECT CAST(id AS TEXT) AS id, CAST(game AS TEXT) AS game, name, revealed,
                        iif(revealed, text, NULL) AS text, iif(revealed, events, NULL) AS events
                 FROM secrets WHERE user = ?""",
    "sealed_for_you": "SELECT CAST(id AS TEXT) AS id FROM secrets WHERE reader = ? AND reader != user",
    "open_rolloffs": "SELECT CAST(id AS TEXT) AS id, name FROM rolloffs WHERE user = ?",
}
_JSON_COLUMNS = ("d6_faces", "events", "content")


def as_json(db: Database, user: int) -> Iterator[str]:
    """A row at a time, since a user may have any number of games."""
    yield f'{{"user": "{user}"'
    for part, sql in _QUERIES.items():
        yield f',\n"{part}": ['
        separator = "\n"
        for row in db.query(sql, [user]):
            yield separator + json.dumps(_decoded(row), ensure_ascii=False)
            separator = ",\n"
        yield "]"
    yield "}\n"


def _decoded(row: dict[str, Any]) -> dict[str, Any]:
    return {column: json.loads(value) if value and column in _JSON_COLUMNS else value for column, value in row.items()}
