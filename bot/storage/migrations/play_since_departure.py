"""Release 1.0.0 counted a server without the bot user as departed, even while it played."""

from sqlite_utils import Database


def play_since_departure(db: Database) -> None:
    db.table("departures").delete_where(
        """EXISTS (SELECT 1 FROM games JOIN entries ON entries.game = games.id
                   WHERE games.guild = departures.guild AND entries.at > departures.at)"""
    )
