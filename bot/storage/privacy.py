"""Deleting a user's data, a server's, or that of a direct message."""

from collections.abc import Collection

from sqlite_utils import Database
from sqlite_utils.db import Table

from bot.storage import erasure, typed_words
from bot.storage.games import NO_SERVER

_DAY = 24 * 60 * 60
GRACE = 30 * _DAY  # seconds for which a server's data outlives the bot's removal
IDLE_LIMIT = 180 * _DAY  # from a direct message's last move, since Discord never says that one was closed
GAMES_FORGOTTEN_AT_ONCE = 20
_DISCORD_EPOCH = 1_420_070_400
_BITS_AFTER_THE_TIME = 22  # in a Discord id
_LAST_MOVE = "(SELECT at FROM entries WHERE game = games.id ORDER BY number DESC LIMIT 1)"


def channels_of(db: Database, user: int) -> tuple[list[int], list[int]]:
    """Every channel in which the user has played, and those of them where that game goes on."""
    games = list(db.table("games").rows_where("id IN (SELECT game FROM players WHERE user = ?)", [user]))
    channels = sorted({game["channel"] for game in games})
    in_play = [game["channel"] for game in games if game["ended"] is None]
    return channels, in_play


def forget_in_some_finished_games(db: Database, user: int) -> bool:
    """Returns False once there are none. Others' moves are committed between one call and the next."""
    sql = "SELECT game, number FROM players JOIN games ON id = game WHERE user = ? AND ended IS NOT NULL LIMIT ?"
    seats = db.execute(sql, [user, GAMES_FORGOTTEN_AT_ONCE]).fetchall()
    for game, number in seats:
        _forget_player(db, game, number)
    if seats:
        erasure.request(db)
    return bool(seats)


def forget(db: Database, user: int) -> None:
    for game, number in db.execute("SELECT game, number FROM players WHERE user = ?", [user]).fetchall():
        _forget_player(db, game, number)
    for table in _tables_with(db, "user"):
        table.delete_where("user = ?", [user])
    db.execute("UPDATE secrets SET reader = NULL WHERE reader = ?", [user])
    erasure.request(db)


def _forget_player(db: Database, game: int, number: int) -> None:
    typed_words.erase(db, game, number)
    db.execute("UPDATE entries SET text = '' WHERE game = ? AND author = ? AND text != ''", [game, number])
    db.execute("UPDATE players SET user = NULL, name = NULL WHERE game = ? AND number = ?", [game, number])


def departed(db: Database, present: Collection[int], now: int) -> list[int]:
    """Note which servers no longer have the bot. Returns those whose grace has run out."""
    departures = db.table("departures")
    known = {row["guild"] for table in _tables_with(db, "guild") for row in table.rows_where(select="DISTINCT guild")}
    noted = {row["guild"] for row in departures.rows}
    for guild in noted.intersection(present):
        note_presence(db, guild)
    departures.insert_all({"guild": guild, "at": now} for guild in known.difference(present, noted, [NO_SERVER]))
    return [row["guild"] for row in departures.rows_where("at <= ?", [now - GRACE])]


def note_presence(db: Database, guild: int) -> None:
    db.table("departures").delete_where("guild = ?", [guild])


def forget_part_of_server(db: Database, guild: int) -> int | None:
    """Delete one game of a departed server and return its channel, or with no game left, delete the rest.

    Other servers' moves are committed between one call and the next.
    """
    if not db.table("departures").count_where("guild = ?", [guild]):
        return None  # it has just come back
    erasure.request(db)
    games = db.table("games")
    oldest = list(games.rows_where("guild = ?", [guild], order_by="id", limit=1))
    if oldest:
        games.delete(oldest[0]["id"])
        return int(oldest[0]["channel"])
    for table in _tables_with(db, "guild"):
        table.delete_where("guild = ?", [guild])
    return None


def idle_direct_messages(db: Database, now: int) -> list[int]:
    sql = f"SELECT channel FROM games WHERE guild = ? GROUP BY channel HAVING max({_LAST_MOVE}) <= ?"
    return [channel for (channel,) in db.execute(sql, [NO_SERVER, now - IDLE_LIMIT]).fetchall()]


def forget_direct_message(db: Database, channel: int, now: int) -> None:
    games = db.table("games")
    if games.count_where(f"channel = ? AND {_LAST_MOVE} > ?", [channel, now - IDLE_LIMIT]):
        return  # play has just resumed
    games.delete_where("channel = ?", [channel])
    erasure.request(db)


def forget_old_rolls(db: Database, now: int) -> None:
    """Open roll-offs, and what was sealed outside a game. Their ids are Discord's, which begin with the time."""
    milliseconds = (now - IDLE_LIMIT - _DISCORD_EPOCH) * 1000
    oldest_kept = milliseconds << _BITS_AFTER_THE_TIME
    rolloffs = db.execute("DELETE FROM rolloffs WHERE id < ?", [oldest_kept]).rowcount
    secrets = db.execute("DELETE FROM secrets WHERE game IS NULL AND id < ?", [oldest_kept]).rowcount
    if rolloffs or secrets:
        erasure.request(db)


def _tables_with(db: Database, column: str) -> list[Table]:
    """Asking the schema means that a table added later is erased too, if it calls its column user or guild."""
    return [table for table in db.tables if column in table.columns_dict]
