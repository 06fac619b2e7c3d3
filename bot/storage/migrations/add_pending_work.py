"""What is still to be posted about a game that has ended."""

from sqlite_utils import Database


def add_pending_work(db: Database) -> None:
    db.execute(
        """CREATE TABLE pending_work (
            id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so finishing old work cannot strike out new
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            task TEXT NOT NULL,
            UNIQUE (game, task)
        ) STRICT"""
    )
