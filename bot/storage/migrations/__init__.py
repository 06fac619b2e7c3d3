"""The schema, as migrations.

To change it, write a function in a file of its own, and add it to the end of MIGRATIONS. Each runs once, in a
transaction. The database remembers the function's name, so a released migration is never renamed or edited.
"""

from collections.abc import Callable

from sqlite_utils import Database, Migrations

from bot.storage.migrations.first_schema import first_schema

MIGRATIONS: list[Callable[[Database], None]] = [
    first_schema,
]


def all_migrations() -> Migrations:
    migrations = Migrations("faithkeeper")
    register = migrations()
    for migration in MIGRATIONS:
        register(migration)
    return migrations
