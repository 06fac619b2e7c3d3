"""A row for each erasure whose bytes may still be on the disk, so that wiping them outlives a restart."""

from sqlite_utils import Database


def pending_erasures(db: Database) -> None:
    columns = {
        "id": int,
        "vacuumed": int,  # whether the file has been rewritten since
        "log_salt": bytes,  # tells whether the write-ahead log has started over since
    }
    db.create_table("pending_erasures", columns, pk="id", not_null={"vacuumed"}, strict=True)
