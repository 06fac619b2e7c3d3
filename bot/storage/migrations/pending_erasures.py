"""A row for each erasure whose bytes may still be on the disk, so that wiping them outlives a restart."""

from sqlite_utils import Database


def pending_erasures(db: Database) -> None:
    db.create_table("pending_erasures", {"id": int}, pk="id", strict=True)
