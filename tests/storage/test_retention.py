"""How long the sweep keeps what belongs to no server."""

from datetime import UTC, datetime

import pytest
from discord.utils import time_snowflake

from bot.referee import Caller, Press, Referee
from bot.refusal import Refusal
from bot.rules.core.log import Person
from bot.rules.core.rolls import Note, Noted
from bot.rules.core.seats import Setup
from bot.rules.core.secrets import Secret
from bot.storage import rolloffs, secrets
from bot.storage.database import Storage
from bot.storage.games import NO_SERVER, Place
from bot.storage.privacy import GRACE, IDLE_LIMIT

START, ALICE = 1_800_000_000, Person(1, "Alice")


@pytest.fixture
async def storage(tmp_path):
    storage = Storage(tmp_path / "games.db")
    yield storage
    storage.close()


def caller(channel, at):
    interaction = time_snowflake(datetime.fromtimestamp(at, UTC)) + channel
    return Caller(interaction, at, Place(NO_SERVER, channel, channel), ALICE)


async def test_a_direct_messages_games_go_only_when_that_one_has_long_been_idle(storage):
    referee = Referee(storage)
    played, idle = [(await referee.start(caller(c, START), "", [[ALICE], []], Setup())).match for c in (1, 2)]
    await referee.seal(caller(2, START + 1), Note(), Secret(7, ALICE, ALICE.user, "orders", game=idle.id))
    for now in (START, START + 2 * GRACE, START + IDLE_LIMIT - 1):
        await referee.sweep(frozenset(), now)
    assert await referee.match(2)

    await referee.play(caller(1, START + IDLE_LIMIT - 1), Note(), Press(played.id), "still here")
    await referee.sweep(frozenset(), START + IDLE_LIMIT)
    assert await referee.match(1)
    assert await referee.match(2) is None
    assert await storage.read(lambda db: db["secrets"].count) == 0


async def test_roll_offs_and_secrets_outside_a_game_go_after_the_same_time(storage):
    referee, made = Referee(storage), caller(1, START).interaction
    await storage.write(rolloffs.open_for, made, NO_SERVER, ALICE)
    await storage.write(secrets.add, Secret(made, ALICE, ALICE.user, "orders", (Noted(),)), NO_SERVER)
    await referee.sweep(frozenset(), START + IDLE_LIMIT - 1)
    assert (await storage.read(secrets.get, made)).text == "orders"
    await referee.sweep(frozenset(), START + IDLE_LIMIT + 1)
    with pytest.raises(Refusal, match="no longer stored"):
        await storage.read(secrets.get, made)
    assert await storage.read(lambda db: db["rolloffs"].count) == 0
