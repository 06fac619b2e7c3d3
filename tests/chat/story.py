"""The turn that docs/playing.md tells. It yields each message that the page shows, and its picture's name."""


async def scenes(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", opponent=bob.actor, name="The Chapel Road")
    await bob.tap("Accept")
    await bob.tap("Muster", "Heretics")
    await alice.tap("Muster", "Sisters of Battle")
    await alice.tap("Next phase")

    panel = await alice.tap("Attack", "Berenike", "Mutants")
    yield "attack-panel", panel
    await alice.tap("Fire within 12″", on=panel)
    await alice.tap("to wound")
    await bob.tap("In 5+ cover")
    yield "shooting", await bob.tap("Morale")

    await alice.tap("Next phase")
    panel = await alice.tap("Act", "Agna")
    yield "act-panel", panel
    yield "test-of-faith", await alice.tap("Hand", on=panel)
    await alice.tap("Attack", "Agna", "Cultists", "Fight, charging")
    await alice.tap("Roll saves")
    await alice.tap("to wound")
    await bob.tap("Roll saves")
    yield None, await bob.tap("Morale")

    yield "martyrdom", await alice.tap("Losses", "Berenike", "Veteran slain")
    yield "board", await alice.tap("Board")

    await bob.tap("Board", "End game…", "Victory for Alice", "End game")
    await alice.slash("game start", opponent=bob.actor)
    await bob.tap("Accept")
    await alice.tap("Muster", "Empire Fleet")
    await bob.tap("Muster", "Eldritch Host")
    yield "power", await bob.tap("Cast", "Dread", "Empire Barge")
    yield "opposed-roll", await alice.tap("Resist 2")
