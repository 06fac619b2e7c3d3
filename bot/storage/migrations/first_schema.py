"""The tables of release 1.0.0."""

from sqlite_utils import Database

_SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY,     -- the interaction that started it, so ids are in order of time
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    home INTEGER NOT NULL,      -- the channel whose campaign it is part of
    seed TEXT NOT NULL,
    ended INTEGER,              -- the interaction that ended it
    board INTEGER,
    warned INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_channel ON games (channel);
CREATE INDEX games_by_home ON games (home);
CREATE INDEX games_by_guild ON games (guild);

CREATE TABLE entries (
    interaction INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    author INTEGER NOT NULL,
    at INTEGER NOT NULL,
    step INTEGER NOT NULL,
    active INTEGER NOT NULL,
    events TEXT NOT NULL,
    text TEXT NOT NULL,
    undoes INTEGER,
    UNIQUE (game, number)
) STRICT;
CREATE INDEX entries_undone ON entries (game, undoes) WHERE undoes IS NOT NULL;

CREATE TABLE players (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user INTEGER,               -- NULL, like the name, once forgotten
    name TEXT,
    outcome TEXT,               -- this and d6 are set when the game ends
    d6 TEXT,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user);

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,     -- the interaction that started it
    guild INTEGER NOT NULL,
    home INTEGER NOT NULL,
    name TEXT NOT NULL,
    log INTEGER
) STRICT;
CREATE INDEX campaigns_by_home ON campaigns (home);

CREATE TABLE shelves (
    user INTEGER NOT NULL,
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (user, shelf, key)
) STRICT;

CREATE TABLE rolloffs (
    id INTEGER NOT NULL,        -- a row for each entrant, until it is closed
    guild INTEGER NOT NULL,
    user INTEGER NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (id, user)
) STRICT;

CREATE TABLE departures (guild INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT
"""


def first_schema(db: Database) -> None:
    for statement in _SCHEMA.split(";"):
        db.execute(statement)
