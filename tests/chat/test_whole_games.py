"""Each game from start to finish by slash commands, with and without a restart before every step."""

import pytest

from bot.reports.verify import verify


@pytest.fixture(params=["running", "restarting"])
def step(request, club):
    async def step(person, command, /, **options):
        if request.param == "restarting":
            await club.restart()
        return await person.slash(command, **options)

    return step


def piece(export, name):
    return next(p for side in export["state"]["sides"] for p in side["pieces"] if p["name"] == name)


async def test_acts_of_faith(club, step):
    alice, bob = club.alice, club.bob
    opening = await step(alice, "game start", opponent=bob.actor, name="Hive Primus", table_dice=True)
    await step(alice, "army add", list='Canoness, litanies; 10 Battle Sisters "Agna", veteran, priest; Seraphim x8')
    await step(bob, "army add", list="20 Cultists; St Celestine")
    await step(alice, "unit join", character="canon", unit="agna")
    assert "passed" in await step(alice, "act", unit="Agna", act="light", using="litanies")
    await step(bob, "phase", to="assault")

    hand = await step(alice, "act", unit="Agna", act="hand", dice="4 3")
    assert not hand.private
    for words in ("Alice", "Agna", "Size 12", "11 or less", "97%", "4 + 3 = 7", "passed", "S5, I1", "4 → 3"):
        assert words in hand
    assert "failed" in await step(alice, "act", unit="Seraphim", act="spirit", models=7, dice="1 2")
    assert "returned 1" in await step(alice, "casualty", unit="Agna Veteran")
    assert "returned 1" in await step(alice, "destroyed", unit="Seraphim")
    await step(alice, "undo")
    assert "no points" in await step(alice, "fled", unit="Seraphim")
    assert "3 → 1" in await step(bob, "casualty", unit="Celestine", dice="2")
    await step(bob, "unit return", unit="Celestine")
    await step(alice, "unit leave", character="Canoness")
    await step(alice, "unit edit", unit="Canoness", name="Mother", traits="cloak")
    await step(bob, "unit remove", unit="Cultists")
    await step(alice, "adjust", what="faith_points", by=2, reason="a relic")
    await step(alice, "roll", dice="3d6")

    export = await alice.export()
    assert (export["state"]["turn"], export["state"]["active"], export["state"]["phase"]) == (1, 0, "assault")
    assert [side["faith_points"] for side in export["state"]["sides"]] == [5, 1]
    assert piece(export, "Agna") | {"id": 0} == {
        "id": 0,
        "name": "Agna",
        "size": 10,
        "status": "active",
        "effects": ["light", "hand"],
        "wounds": 1,
        "marks": [],
        "faith": 0,
        "affinity": 0,
        "destiny": 0,
    }
    assert (piece(export, "Seraphim")["status"], piece(export, "Agna Veteran")["size"]) == ("fled", 0)
    assert [entry["number"] for entry in export["entries"] if entry["undone"]] == [10]
    assert export["seed"] is None

    await step(alice, "game end", winner="mine")
    assert (await alice.tap("End game", on=alice.last)).pinged == [bob.id]
    await club.restart()
    assert "Victory for Alice" in await bob.tap("Agree")
    findings = verify(await (await alice.slash("log export", format="json")).file())
    assert (findings.checked, findings.differences) == (3, [])
    assert findings.seed_hash in opening


async def test_faith_against_affinity(club, step):
    alice, bob = club.alice, club.bob
    await step(alice, "game start", table_dice=True)
    await step(bob, "game join")
    await alice.tap("Agree")
    await step(alice, "army add", list="Eldritch Horror, affinity 6, destiny 1, power Blast 2 shooting")
    await step(bob, "army load", name="Empire Fleet")
    await step(bob, "game first", side="mine")
    assert "Faith 2 → 1" in await step(bob, "invoke", hero="Vale", action="Rally")
    await step(bob, "phase")

    assert (await step(alice, "cast", caster="Horror", power="Blast", target="Barge")).pinged == [bob.id]
    assert "4 + 1 = 5" in await step(bob, "resist", faith=2, dice="4 5")
    assert (await step(bob, "destiny", points=1)).pinged == [alice.id]
    assert "Blast is negated" in await step(alice, "destiny", points=0)

    await step(alice, "cast", caster="Horror", power="Blast", target="Barge")
    await step(bob, "resist", faith=1, pool="Escort 1, Vale 1", dice="2 3")
    assert "Blast takes effect" in await step(alice, "destiny", points=1)
    assert "unopposed" in await step(alice, "cast", caster="Horror", power="Blast", target="Barge")

    export = await bob.export()
    stores = [(p["faith"], p["affinity"], p["destiny"]) for side in export["state"]["sides"] for p in side["pieces"]]
    assert stores == [(0, 0, 0)] * 4
    await step(bob, "game end", winner="theirs")
    assert "Bob conceded" in await bob.tap("End game", on=bob.last)
    assert "Powers: 3 cast, 1 negated" in bob.followups[0]
