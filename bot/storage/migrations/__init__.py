"""The schema, as migrations.

To change it, write a function in a file of its own, and add it to the end of MIGRATIONS. Each runs once, in a
transaction. The database remembers the function's name, so a released migration is never renamed or edited.
"""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database, Migrations

from bot.storage.migrations.add_pending_work import add_pending_work
from bot.storage.migrations.campaigns_across_channels import campaigns_across_channels
from bot.storage.migrations.casters_dice import casters_dice
from bot.storage.migrations.combat_figures import combat_figures
from bot.storage.migrations.consent_requests import consent_requests
from bot.storage.migrations.discarded_items import discarded_items
from bot.storage.migrations.first_schema import first_schema
from bot.storage.migrations.macro_notation import macro_notation
from bot.storage.migrations.pending_erasures import pending_erasures
from bot.storage.migrations.play_since_departure import play_since_departure
from bot.storage.migrations.rename_shelves import rename_shelves
from bot.storage.migrations.requests_by_moderators import requests_by_moderators
from bot.storage.migrations.sealed_secrets import sealed_secrets
from bot.storage.migrations.self_contained_entries import self_contained_entries
from bot.storage.migrations.unit_honours import unit_honours

MIGRATIONS: list[Callable[[Database], None]] = [
    first_schema,
    discarded_items,
    pending_erasures,
    play_since_departure,
    add_pending_work,
    macro_notation,
    self_contained_entries,
    consent_requests,
    rename_shelves,
    combat_figures,
    campaigns_across_channels,
    sealed_secrets,
    requests_by_moderators,
    casters_dice,
    unit_honours,
]


def all_migrations() -> Migrations:
    migrations = Migrations("faithkeeper")
    register = migrations()
    for migration in MIGRATIONS:
        register(migration)
    return migrations


def upgrade_copy(database: Path, migration: str) -> Path:
    """Where the database is copied before an upgrade that begins with this migration."""
    return database.with_name(f"{database.stem}.before-{migration}{database.suffix}")
