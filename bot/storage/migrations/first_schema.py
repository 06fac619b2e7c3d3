"""The tables of release 1.0.0."""

from sqlite_utils import Database
from sqlite_utils.db import ForeignKey


def first_schema(db: Database) -> None:
    _create_games(db)
    _create_entries(db)
    _create_players(db)

    columns = {
        "id": int,  # the interaction that started it
        "guild": int,
        "home": int,
        "name": str,
        "log": int,
    }
    campaigns = db.create_table("campaigns", columns, pk="id", not_null={"guild", "home", "name"}, strict=True)
    campaigns.create_index(["home"], "campaigns_by_home")

    columns = {"user": int, "shelf": str, "key": str, "name": str, "content": str}
    db.create_table("shelves", columns, pk=("user", "shelf", "key"), not_null=set(columns), strict=True)

    columns = {"id": int, "guild": int, "user": int, "name": str}  # a row for each entrant, until it is closed
    rolloffs = db.create_table("rolloffs", columns, not_null=set(columns), strict=True)
    rolloffs.create_index(["id", "user"], unique=True)

    db.create_table("departures", {"guild": int, "at": int}, pk="guild", not_null={"at"}, strict=True)


def _create_games(db: Database) -> None:
    games = db.create_table(
        "games",
        {
            "id": int,  # the interaction that started it, so ids are in order of time
            "guild": int,
            "channel": int,
            "home": int,  # the channel whose campaign it is part of
            "seed": str,
            "ended": int,  # the interaction that ended it
            "board": int,
            "warned": int,
        },
        pk="id",
        not_null={"guild", "channel", "home", "seed", "warned"},
        defaults={"warned": 0},
        strict=True,
    )
    for column in ("channel", "home", "guild"):
        games.create_index([column], f"games_by_{column}")


def _create_entries(db: Database) -> None:
    entries = db.create_table(
        "entries",
        {
            "interaction": int,
            "game": int,
            "number": int,
            "author": int,
            "at": int,
            "step": int,
            "active": int,
            "events": str,
            "text": str,
            "undoes": int,
        },
        pk="interaction",
        foreign_keys=[ForeignKey("entries", "game", "games", "id", on_delete="CASCADE")],
        not_null={"game", "number", "author", "at", "step", "active", "events", "text"},
        strict=True,
    )
    entries.create_index(["game", "number"], unique=True)
    # sqlite-utils has no call for a partial index.
    db.execute("CREATE INDEX entries_undone ON entries (game, undoes) WHERE undoes IS NOT NULL")


def _create_players(db: Database) -> None:
    # sqlite-utils has no call for WITHOUT ROWID.
    db.execute(
        """CREATE TABLE players (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            user INTEGER,               -- NULL, like the name, once forgotten
            name TEXT,
            outcome TEXT,               -- this and d6 are set when the game ends
            d6 TEXT,
            PRIMARY KEY (game, number)
        ) STRICT, WITHOUT ROWID"""
    )
    db.table("players").create_index(["user"], "players_by_user")
