"""The database as another program sees it."""

import sqlite3
from contextlib import closing, contextmanager

from bot.storage import games
from bot.storage.file import connect


def query(database, sql, *parameters):
    with closing(connect(database)) as db:
        return db.execute(sql, parameters).fetchall()


def game_in(database, channel):
    with closing(connect(database)) as db:
        return games.latest(db, channel.id)


def stored_log(database, channel):
    with closing(connect(database)) as db:
        return games.load(db, game_in(database, channel))


def unrecorded(database, interactions):
    """Those of the interactions that no game has an entry for."""
    return set(interactions) - {key for (key,) in query(database, "SELECT interaction FROM entries")}


@contextmanager
def locked(database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield
