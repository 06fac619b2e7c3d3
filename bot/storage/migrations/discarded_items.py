"""Saved armies and macros that were deleted or saved over, kept so that they can be restored."""

from sqlite_utils import Database


def discarded_items(db: Database) -> None:
    columns = {
        "id": int,  # the interaction that discarded it
        "user": int,
        "kind": str,
        "name": str,
        "content": str,
    }
    table = db.create_table("discarded_items", columns, pk="id", not_null=set(columns), strict=True)
    table.create_index(["user", "kind"])
