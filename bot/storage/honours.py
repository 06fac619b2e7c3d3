"""What each player's units did in a finished game, so that a roll of honour need not replay every game.

It is only a summary of the logs. If the way of counting changes, a migration can empty the table.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson
from sqlite_utils import Database

from bot.rules.core.log import Person

# A name, whether it is a Veteran or a Priest, and its Acts, kills and martyrdoms.
UnitRecord = tuple[str, bool, int, int, int]
# Each a user, their name, and their units' records as JSON.
StoredArmies = tuple[tuple[int, str, str], ...]

# Each player who has a result in the given games, with their record if it is stored.
_WITH_A_RESULT = """json_each(?) CROSS JOIN players ON players.game = value
    LEFT JOIN honours ON honours.game = value AND player = number
    WHERE outcome IS NOT NULL AND user IS NOT NULL"""


class ArmyRecord(NamedTuple):
    game: int
    player: int
    units: Sequence[UnitRecord]


def store(db: Database, armies: Iterable[ArmyRecord]) -> None:
    """A game may have been deleted while it was being read."""
    sql = "INSERT OR IGNORE INTO honours (game, player, units) SELECT id, ?, ? FROM games WHERE id = ?"
    db.conn.executemany(sql, [(player, orjson.dumps(units).decode(), game) for game, player, units in armies])


def unrecorded(db: Database, game_ids: Sequence[int]) -> list[int]:
    sql = f"SELECT DISTINCT value FROM {_WITH_A_RESULT} AND player IS NULL"
    return [game for (game,) in db.execute(sql, [orjson.dumps(game_ids).decode()])]


def in_games(db: Database, game_ids: Sequence[int]) -> StoredArmies:
    """In the order of the games."""
    sql = f"SELECT user, name, units FROM {_WITH_A_RESULT} AND player IS NOT NULL ORDER BY key"
    return tuple(db.execute(sql, [orjson.dumps(game_ids).decode()]))


def decoded(armies: StoredArmies) -> Iterator[tuple[Person, Sequence[UnitRecord]]]:
    return ((Person(user, name), orjson.loads(units)) for user, name, units in armies)
