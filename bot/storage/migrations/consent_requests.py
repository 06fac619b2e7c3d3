"""Requests for consent that are still open."""

from sqlite_utils import Database


def consent_requests(db: Database) -> None:
    db.execute(
        """CREATE TABLE requests (
            id INTEGER PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            asker INTEGER NOT NULL,
            asked_side INTEGER NOT NULL,
            move TEXT NOT NULL,
            UNIQUE (game, asker, move)
        ) STRICT"""
    )
