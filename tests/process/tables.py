"""Two people at a game, and a script that plays it for as long as is wanted."""

import asyncio
import itertools
import re
from collections import deque

from bot.rules.core.profiles import Phase
from bot.rules.core.turns import phase_at, player_turn_at
from tests.process.payloads import Channel
from tests.process.people import Person
from tests.process.waiting import until

SIDE_NAMES = ("Red", "Blue")
_DETACHMENT = """\
Canoness "{0} Mira", litanies
10 Battle Sisters "{0} Agna", veteran, simulacrum, priest
20 Battle Sisters "{0} Host", veteran
{0} Seer, character, affinity 20, power Dread 1
{0} Vale, character, faith 3, destiny 9, pools faith, action Rally 1
{0} Escort, faith 9
10 {0} Thralls
"""
DETACHMENT = 10  # pieces
_ACTS = {
    Phase.MOVEMENT: "Light of the Emperor",
    Phase.SHOOTING: "Divine Guidance",
    Phase.ASSAULT: "Hand of the Emperor",
}
_channels = itertools.count(1000)


def army(name, pieces=DETACHMENT):
    """Army text for both games. The first ten pieces are called Red Agna, Red Seer and so on, after `name`."""
    names = [name, *(f"{name}{letter}" for letter in "abcdefghijklmnopqrs")]
    return "".join(map(_DETACHMENT.format, names[: pieces // DETACHMENT]))


def new_channel(parent=None, away=None):
    return Channel(next(_channels), parent, away)


class Table:
    """Scripts are generators. Each yields an Exchange that commits one entry, and is resumed once it is announced."""

    def __init__(self, discord, channel=None, step=0):
        self.discord, self.channel, self.step = discord, channel or new_channel(), step
        # People of its own, so that no table uses up another's allowance of costly commands.
        self.players = self.alice, self.bob = [self.person(10 * self.channel.id + side) for side in (0, 1)]
        self.latest = None

    def person(self, user):
        return Person(self.discord, user, self.channel)

    @property
    def boards(self):
        return [message for message in self.discord.history(self.channel) if message.title.startswith("📋")]

    async def board_showing(self, words):
        return await until(lambda: next((board for board in self.boards if words in board), None))

    @classmethod
    async def opened(cls, discord, channel=None, pieces=DETACHMENT):
        """Alice's Red against Bob's Blue, with 4 Faith Points for every ten pieces."""
        self = cls(discord, channel)
        await self.play(self.opening(pieces))
        return self

    def opening(self, pieces=DETACHMENT):
        yield self.alice.slash("game start", opponent=self.bob.id, table_dice=True)
        for player, name in zip(self.players, SIDE_NAMES, strict=True):
            yield player.slash("army add", list=army(name, pieces).replace("\n", "; "))

    def battle(self):
        """Turn after turn, from any phase. About half of it is by button, and no dice can get a move refused."""
        for player in self.players:
            yield player.slash("adjust", what="faith_points", by=3, reason="Reinforcements")
        while True:
            self.step += 1
            yield self.alice.tap("Next phase", self.latest)
            side, phase = player_turn_at(self.step) % 2, phase_at(self.step)
            player, enemy = self.players[side], self.players[1 - side]
            unit, target = f"{SIDE_NAMES[side]} Agna", f"{SIDE_NAMES[1 - side]} Host"
            yield player.slash("act", unit=unit, act=_ACTS[phase])
            if phase is Phase.MOVEMENT:
                yield player.slash("roll", dice="2d6", label="Difficult ground")
                yield player.tap("Again", self.latest)
                yield player.slash("adjust", what="faith_points", by=3, reason="A relic is found")
            elif phase is Phase.SHOOTING:
                yield from self._attack(player, unit, enemy, target)
            else:
                yield player.slash("roll", dice="12d6 4+")
                yield enemy.slash("casualty", unit=target)
                yield enemy.slash("adjust", what="models", by=1, unit=target, reason="Only stunned")

    def _attack(self, attacker, unit, defender, target):
        yield attacker.slash("attack", unit=unit, dice="8 3+ 3+ 5+", target=target)
        if self.latest.button("to wound"):
            yield attacker.tap("to wound", self.latest)
        if self.latest.button("Roll saves"):
            yield defender.tap("Roll saves", self.latest)
            if self.latest.button("Morale"):
                yield defender.tap("Morale", self.latest)
            if lost := re.search(r"lost (\d+) model", self.latest.text):  # so that the armies last
                yield defender.slash("adjust", what="models", by=int(lost[1]), unit=target, reason="Reserves")

    async def announced(self, exchange):
        self.latest = await exchange
        assert not self.latest.private, f"{exchange.name}: {self.latest!r}"
        return exchange

    async def play(self, script, moves=None):
        return [await self.announced(exchange) for exchange in itertools.islice(script, moves)]


async def in_flight(count, scripts, heard, go_on=lambda: True):
    """Play many (table, script) pairs in rotation, with `count` interactions always waiting for an answer."""
    waiting = deque(scripts)

    async def keep_one_in_flight():
        while waiting and go_on():
            table, script = turn = waiting.popleft()
            if exchange := next(script, None):
                heard(await table.announced(exchange))
                waiting.append(turn)

    async with asyncio.TaskGroup() as group:
        for _ in range(count):
            group.create_task(keep_one_in_flight())
