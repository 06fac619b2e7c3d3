"""A game master's request for consent is decided later, when only the row can tell that they are a moderator."""

from sqlite_utils import Database


def requests_by_moderators(db: Database) -> None:
    db.execute("ALTER TABLE requests ADD COLUMN by_moderator INTEGER NOT NULL DEFAULT 0")
