"""Sealed rolls and notes. A row outlives its reveal, so that its buttons can still show it."""

from typing import Any

from sqlite_utils import Database
from sqlite_utils.db import NotFoundError

from bot.refusal import Refusal
from bot.rules.core.log import Person
from bot.rules.core.rolls import Rolled
from bot.rules.core.secrets import Secret
from bot.rules.rulebook import events_as_json, read_events
from bot.storage.games import AlreadyDone
from bot.values import copy_with

MAX_UNREVEALED = 25  # for one player in one game, whose end reveals them all at once


def add(db: Database, secret: Secret, guild: int) -> None:
    table, lead = db.table("secrets"), secret.events[0]
    if table.count_where("id = ?", [secret.id]):
        raise AlreadyDone
    if table.count_where("game = ? AND user = ? AND NOT revealed", [secret.game, secret.author.user]) >= MAX_UNREVEALED:
        raise Refusal(f"You have {MAX_UNREVEALED} sealed rolls and notes in this game. One must be revealed first.")
    table.insert(
        {
            "id": secret.id,
            "guild": guild,
            "game": secret.game,
            "user": secret.author.user,
            "name": secret.author.name,
            "reader": secret.reader,
            "text": secret.text,
            "events": events_as_json(secret.events),
            "working": lead.working if isinstance(lead, Rolled) else "",
        }
    )


def get(db: Database, secret_id: int) -> Secret:
    try:
        return _secret(db.table("secrets").get(secret_id))
    except NotFoundError:
        raise Refusal(
            "That is no longer stored: it is too old, or whoever sealed it has asked to be forgotten."
        ) from None


def still_sealed(db: Database, secret_id: int) -> Secret:
    secret = get(db, secret_id)
    if secret.revealed:
        raise Refusal("That has just been revealed. Look shows it again.")
    return secret


def unrevealed(db: Database, game_id: int) -> list[Secret]:
    rows = db.table("secrets").rows_where("game = ? AND NOT revealed", [game_id], order_by="id")
    return [_secret(row) for row in rows]


def reveal(db: Database, secret_id: int) -> None:
    db.table("secrets").update(still_sealed(db, secret_id).id, {"revealed": True})


def _secret(row: dict[str, Any]) -> Secret:
    lead, *remarks = read_events(row["events"])
    if isinstance(lead, Rolled):
        lead = copy_with(lead, working=row["working"])
    author = Person(row["user"], row["name"])
    return Secret(row["id"], author, row["reader"], row["text"], (lead, *remarks), row["game"], bool(row["revealed"]))
