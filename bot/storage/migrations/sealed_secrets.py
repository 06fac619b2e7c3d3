"""Sealed rolls and notes."""

from sqlite_utils import Database


def sealed_secrets(db: Database) -> None:
    db.execute(
        """CREATE TABLE secrets (
            id INTEGER PRIMARY KEY,
            guild INTEGER NOT NULL,
            game INTEGER REFERENCES games ON DELETE CASCADE,  -- NULL outside a game
            user INTEGER NOT NULL,
            name TEXT NOT NULL,
            reader INTEGER,                                   -- NULL once forgotten
            text TEXT NOT NULL,
            events TEXT NOT NULL,
            working TEXT NOT NULL,                            -- a roll's dice, laid out for its message
            revealed INTEGER NOT NULL DEFAULT FALSE
        ) STRICT"""
    )
    db.table("secrets").create_index(["game"], "secrets_by_game")
