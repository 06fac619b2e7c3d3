"""Requests for another player's consent. A row is an open request, and closing one deletes it, so it ends once."""

from typing import NamedTuple

from sqlite_utils import Database

from bot.refusal import Refusal

CLOSED = "That request has been answered, so nothing changed."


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
    for row in list(db.table("requests").rows_where(where, same)):
        return OpenRequest(**row)
    db.table("requests").insert(request._asdict())
    return request


def get(db: Database, request_id: int) -> OpenRequest:
    for row in list(db.table("requests").rows_where("id = ?", [request_id])):
        return OpenRequest(**row)
    raise Refusal(CLOSED)


def close(db: Database, request_id: int) -> None:
    db.table("requests").delete(get(db, request_id).id)
