"""What each player's units did in a finished game. It is filled from the logs as it is needed."""

from sqlite_utils import Database


def unit_honours(db: Database) -> None:
    db.execute(
        """CREATE TABLE honours (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            player INTEGER NOT NULL,
            units TEXT NOT NULL,
            PRIMARY KEY (game, player)
        ) STRICT"""
    )
