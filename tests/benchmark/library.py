"""Games to measure on. Each is played once through the real bot, and then its rows are copied."""

from contextlib import closing, contextmanager
from typing import NamedTuple

from bot.rules.core.turns import GAME_TURN
from bot.storage.file import claim, connect
from tests.benchmark.battles import Battle, press
from tests.process.disk import game_in
from tests.process.host import Host
from tests.process.payloads import HALL
from tests.process.tables import new_channel
from tests.process.waiting import until

CAMPAIGN = 500  # of the finished games are in the hall's threads
REGULAR = 1  # a user who played in every one of those
_RIVALS = 19


class Shape(NamedTuple):
    pieces: int  # a side
    entries: int


SMALL, YOUNG, LARGE = Shape(20, 30), Shape(60, 30), Shape(60, 3000)
FINISHED = Shape(20, 100)


class Library:
    def __init__(self, folder):
        self.large_database, self._originals = folder / "large.db", folder / "originals.db"
        self._games = {}
        self._next_id = 1  # far below any interaction that the loopback will send

    @classmethod
    async def built(cls, folder, finished_games):
        self = cls(folder)
        async with Host.running(self._originals) as host:
            for shape in (SMALL, YOUNG, LARGE, FINISHED):
                table = await _played(host.discord, shape)
                self._games[shape] = game_in(host.database, table.channel)
            ending = await concede(table)
            await until(lambda: ending.followups)  # the recap, with which the honours are stored
            await host.stop()
        claim(self.large_database).release()
        with self._copying_to(self.large_database) as db:
            for number in range(finished_games):
                channel = new_channel(HALL if number < CAMPAIGN else None)
                players = (REGULAR, 2 + number % _RIVALS) if channel.parent else (channel.id, channel.id + 1)
                self._copy(db, FINISHED, channel, players)
        return self

    def lend(self, host, shape):
        """A game in a new thread of the hall, at the start of Alice's turn. The bot has yet to load it."""
        table = Battle(host.discord, new_channel(HALL))
        with self._copying_to(host.database) as db:
            self._copy(db, shape, table.channel, [player.id for player in table.players])
        return table

    @contextmanager
    def _copying_to(self, database):
        with closing(connect(database, writing=True)) as db:
            db.attach("originals", self._originals)
            with db.conn:
                db.conn.execute("BEGIN IMMEDIATE")
                yield db.conn

    def _copy(self, db, shape, channel, players):
        game, self._next_id = self._next_id, self._next_id + 2 * shape.entries
        user = f"iif(number = 1, {players[0]}, {players[1]})"
        place = {"channel": channel.id, "home": channel.parent or channel.id, "board": "NULL"}
        for table, key, changes in (
            ("games", "id", {"ended": f"iif(ended, {game + shape.entries}, NULL)", **place}),
            ("entries", "game", {"interaction": f"{game} + number - 1"}),
            ("honours", "game", {}),
            ("players", "game", {"user": user, "name": f"'user' || {user}"}),
        ):
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(str({key: game, **changes}.get(column, column)) for column in columns)
            db.execute(f"INSERT INTO {table} SELECT {values} FROM originals.{table} WHERE {key} = {self._games[shape]}")


async def _played(discord, shape):
    table = Battle(discord)
    await table.play(table.opening(shape.pieces))
    battle = table.battle()
    while table.entries < shape.entries - 2 * GAME_TURN or table.attacking:
        await table.play(battle, 1)
    await table.play(table.alice.slash("phase") for _ in range(GAME_TURN - table.step % GAME_TURN))
    notes = range(table.entries, shape.entries)
    await table.play(table.bob.slash("log note", text="The guns fall silent.") for _ in notes)
    return table


async def concede(table):
    """Returns the exchange that the recap will follow."""
    return await table.announced(press(table.bob, "end", await table.bob.slash("game end", winner="theirs")))
