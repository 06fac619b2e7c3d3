"""The table of saved armies, macros and drafts gets the name that the code uses."""

from sqlite_utils import Database


def rename_shelves(db: Database) -> None:
    db.rename_table("shelves", "saved_items")
    db.table("saved_items").transform(rename={"shelf": "kind"})
