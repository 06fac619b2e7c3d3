"""Killing the bot under load, again and again, and auditing what is left."""

import asyncio
import itertools
import random
from contextlib import suppress

from bot.rules.core.stores import Changed, Store
from bot.rules.faith.attempts import Tested
from tests.process.disk import query, stored_log, unrecorded
from tests.process.tables import Table, in_flight
from tests.process.waiting import until

_NEW_GAMES = 8  # in each life, beside those of the life before
_LONGEST_LIFE = 0.25  # seconds after its first announcement

# Starting a game writes to three tables, and numbering an entry relies on the one before.
_HALF_WRITTEN = """
    SELECT id FROM games
    WHERE (SELECT count(*) FROM players WHERE game = id) != 2
       OR (SELECT count(*) != coalesce(max(number), -1) FROM entries WHERE game = id)"""


async def survive_kills(host, kills, seed):
    """Returns how many actions were announced. Fails if any is lost, or anything is half applied."""
    rng, announced, survivors = random.Random(seed), [], []
    for _ in range(kills):
        newcomers = [Table(host.discord) for _ in range(_NEW_GAMES)]
        scripts = [(table, itertools.chain(table.opening(), table.battle())) for table in newcomers]
        scripts += [(table, table.battle()) for table in survivors]
        announced += await _live_and_die(host, scripts, rng.uniform(0, _LONGEST_LIFE))
        await host.start()

        assert not unrecorded(host.database, announced)
        assert not query(host.database, _HALF_WRITTEN)
        begun = [table for table in survivors + newcomers if table.latest]
        armed = [table for table in begun if await _audited(host, table)]
        survivors = [table for table in armed if table in newcomers]
    assert query(host.database, "PRAGMA integrity_check") == [("ok",)]
    return len(announced)


async def _live_and_die(host, scripts, lifetime):
    sent = []

    def noting(script):
        for exchange in script:
            sent.append(exchange)
            yield exchange

    load = asyncio.create_task(in_flight(len(scripts), [(t, noting(s)) for t, s in scripts], lambda _: None))
    await until(lambda: load.done() or any(exchange.shown for exchange in sent))
    await asyncio.sleep(lifetime)
    host.bot.kill()
    await host.bot.exit_code()  # meanwhile the loopback reads the last replies that got out
    load.cancel()
    with suppress(asyncio.CancelledError):
        await load
    return [exchange.id for exchange in sent if exchange.shown]


async def _audited(host, table):
    """Check one game against the restarted bot. Returns whether both armies are there to play on with."""
    log = stored_log(host.database, table.channel)
    pools = [0, 0]
    for entry in log.not_undone:
        changes = [e for e in entry.events if isinstance(e, Changed) and e.store is Store.FAITH_POINTS]
        if entry.find(Tested):
            assert [change.after - change.before for change in changes] == [-1]
        for change in changes:
            assert change.before == pools[change.side]
            pools[change.side] = change.after
    assert f"of {len(log.entries)}" in await table.alice.slash("log show", start="latest")
    table.step = log.game.table.step
    await _finish_attacks(host, table)
    return bool(log.game.table.army(1))


async def _finish_attacks(host, table):
    """One that the kill interrupted would stop the script at its next change of phase."""
    while waiting := stored_log(host.database, table.channel).game.table.waiting:
        player = table.players[waiting[0].awaited]
        controls = await player.slash("help")
        answer = next(label for label in ("to wound", "Roll saves", "Morale") if controls.button(label))
        await table.announced(player.tap(answer, controls))
