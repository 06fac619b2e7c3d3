"""Requests for another player's consent. A row is an open request, and closing one deletes it, so it ends once."""

from typing import NamedTuple

from sqlite_utils import Database
from sqlite_utils.db import NotFoundError

from bot.refusal import Refusal


class OpenRequest(NamedTuple):
    id: int  # the interaction that made it
    game: int
    asker: int  # a player's number
    asked_side: int
    move: str  # the button id of what is asked for, whose fingerprint makes it lapse when play moves on
    by_moderator: bool = False


def open_once(db: Database, request: OpenRequest) -> OpenRequest:
    """Returns the earlier request, if the same player is already asking for the same thing."""
    where, same = "game = ? AND asker = ? AND move = ?", [request.game, request.asker, request.move]
    if earlier := list(db.table("requests").rows_where(where, same)):
        return OpenRequest(**earlier[0])
    db.table("requests").insert(request._asdict())
    return request


def get(db: Database, request_id: int) -> OpenRequest:
    try:
        return OpenRequest(**db.table("requests").get(request_id))
    except NotFoundError:
        raise Refusal("That request has been answered, so nothing changed.") from None


def close(db: Database, request_id: int) -> None:
    db.table("requests").delete(get(db, request_id).id)
