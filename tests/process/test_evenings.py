"""Whole games on the real process, with its real workers."""

import json

import pytest

from tests.process.payloads import ANNALS, HALL, MODERATOR, Channel, Upload
from tests.process.tables import Table, new_channel
from tests.process.waiting import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def tap(person, message, *labels):
    for label in labels:
        message = await person.tap(label, message).done()
    return message


async def test_a_roll_is_answered_while_a_large_export_runs(shared_host, shared_table):
    alice = shared_table.alice
    await shared_table.play(alice.slash("roll", dice="2000d6") for _ in range(100))

    export = alice.slash("log export", format="csv")
    await until(lambda: shared_host.bot.workers)
    roll = shared_table.bob.slash("roll", dice="2d6")

    assert not (await roll).private
    assert export.shown is None
    assert (await export).files
    assert max(roll.acknowledged_in, export.acknowledged_in) < 3


async def test_acts_of_faith_from_muster_to_a_verified_export(shared_host, tmp_path):
    table = Table(shared_host.discord)
    alice, bob = table.players
    opening = await alice.slash("game start", opponent=bob.id)
    await tap(alice, opening, "Muster", "Sisters of Battle")
    latest = await bob.slash("army add", file=Upload("heretics.txt", b"20 Cultists\r\n12 Mutants\r\n")).done()

    latest = await tap(alice, latest, "Act", "Canoness", "Light of the Emperor")
    assert "Test of Faith" in latest.title
    latest = await tap(alice, latest, "Next phase", "Losses", "Agna", "Destroyed")
    assert "Martyrdom" in latest.title
    await tap(bob, latest, "Losses", "Cultists", "Fled")
    proposal = await tap(alice, await alice.slash("game end", winner="mine"), "End game")
    ending = bob.tap("Agree", proposal)
    assert "over" in (await ending).title

    (recap,) = await until(lambda: ending.followups)
    assert recap.file.startswith(b"\x89PNG")
    assert "Cultists~~ fled" in await table.board_showing("Final board")
    export = tmp_path / "game.json"
    export.write_bytes((await alice.slash("log export", format="json")).file)
    assert json.loads(export.read_bytes())["result"]["winner"] == 0
    verify = shared_host.spawn("verify", str(export))
    assert await verify.exit_code() == 0
    assert "All 2 dice match" in verify.output


async def test_faith_against_affinity_in_a_campaigns_thread(shared_host):
    discord = shared_host.discord
    moderator = Table(discord, Channel(HALL)).person(MODERATOR)
    await moderator.slash("campaign start", name="The Drift", log=ANNALS).done()
    alice, bob = Table(discord, new_channel(parent=HALL)).players
    opening = await alice.slash("game start", opponent=bob.id, table_dice=True)
    await tap(alice, opening, "Muster", "Eldritch Host")
    latest = await tap(bob, opening, "Muster", "Empire Fleet")

    await tap(alice, latest, "Next phase", "Cast", "Blast", "Empire Barge")
    latest = await tap(bob, await bob.slash("resist", faith=1, dice="3 3"), "Spend 1 Destiny")
    assert "takes effect" in (await tap(alice, latest, "Spend 1 Destiny")).title
    await tap(bob, await bob.slash("game end", winner="theirs"), "End game")

    (recap,) = await until(lambda: discord.history(Channel(ANNALS)))
    assert "The Drift" in recap
    assert f"user{alice.id} · 3 points\n1 played: 1 won" in await moderator.slash("campaign standings")
