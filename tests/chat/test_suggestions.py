"""Enter takes the first suggestion, so an exact match comes first."""

from bot.chat.options import without_details


async def test_an_exact_name_leads_wherever_a_longer_one_holds_it(club):
    alice, bob = club.alice, club.bob
    for name in ("Raid", "Night Raid"):
        await alice.slash("game start", name=name)
        await alice.tap("End game", on=await alice.slash("game end", winner="mine"))
    await alice.slash("game start", opponent=bob.actor)
    await alice.slash(
        "army add",
        list='10 Battle Sisters "Old Guard", veteran; 10 Battle Sisters "Guard", veteran; '
        "Old Seer, character, affinity 9; Seer, character, affinity 9, power Great Dread 2, power Dread 1",
    )
    await bob.slash("army add", list="10 Red Horde; 10 Horde")
    for name in ("Big List", "List"):
        await alice.slash("army save", name=name)
        await alice.slash("macro save", name=name, dice="d6")
    for mark in ("not hidden", "hidden"):
        await alice.slash("unit mark", unit="Guard", mark=mark)

    for command, option, name, filled in [
        ("act", "unit", "Guard", {}),
        ("attack", "unit", "Guard", {}),
        ("attack", "target", "Horde", {}),
        ("casualty", "unit", "Guard", {}),
        ("cast", "caster", "Seer", {}),
        ("cast", "power", "Dread", {"caster": "Seer"}),
        ("unit unmark", "mark", "hidden", {"unit": "Guard"}),
        ("army load", "name", "List", {}),
        ("army delete", "name", "List", {}),
        ("macro delete", "name", "List", {}),
    ]:
        first, _longer, *_ = await alice.suggestions(command, option, name.upper(), **filled)
        assert without_details(first) == name
        assert (await alice.suggestions(command, option, first, **filled))[0] == first
    assert "Night" not in (await alice.suggestions("log export", "game", "raid"))[0]
