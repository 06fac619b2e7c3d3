"""What `/unit edit` and `/army save` make of an army that is on the table."""

from bot.storage.saved_items import ARMIES


async def saved_names(club, name):
    return [recruit.profile.name for recruit in await club.bot.storage.read(ARMIES.get, club.alice.id, name)]


async def unit(club, name):
    table = (await club.game()).table
    return next(unit for unit in table.units() if unit.head.name == name)


async def test_an_edit_adds_a_veteran_and_one_undo_takes_her_back(sisters):
    await sisters.alice.slash("army add", list='6 Dominions "Fire"')
    reply = await sisters.alice.slash("unit edit", unit="Fire", name="Ash", traits="veteran with eviscerator")
    assert all(words in reply for words in ("Ash Veteran", "Eviscerator", "still size 6", "6 → 7"))
    assert (await unit(sisters, "Ash")).veteran.profile.faithful
    assert "Faith Points: Alice 6" in await sisters.alice.slash("undo")
    fire = await unit(sisters, "Fire")
    assert (fire.size, fire.veteran) == (6, None)


async def test_an_edit_sets_a_size_and_the_veterans_own_figures(sisters):
    assert "size 10 → 7" in await sisters.alice.slash("unit edit", unit="Berenike", traits="size 7")
    await sisters.alice.slash("unit edit", unit="Berenike", traits="veteran ld 10")
    berenike = await unit(sisters, "Berenike")
    assert (berenike.head.profile.leadership, berenike.veteran.profile.leadership, berenike.size) == (8, 10, 7)
    assert "changes nothing" in await sisters.alice.slash("unit edit", unit="Berenike", traits="veteran")


async def test_a_piece_made_a_character_can_join_a_unit(sisters):
    await sisters.bob.slash("army add", list="Demagogue")
    await sisters.bob.slash("unit edit", unit="Demagogue", traits="character")
    await sisters.bob.slash("unit join", character="Demagogue", unit="Cultists")
    assert (await unit(sisters, "Cultists")).size == 21
    assert "leave it first" in await sisters.bob.slash("unit edit", unit="Demagogue", traits="not character")


async def test_a_saved_army_drops_the_tables_numbers_and_keeps_the_players(club):
    await club.alice.slash("game start")
    await club.alice.slash("army add", list="Canoness; 10 Battle Sisters, veteran", side="theirs")
    await club.alice.slash("army add", list="Canoness; 10 Battle Sisters, veteran, priest; Barge 7")
    await club.alice.slash("unit remove", unit="Canoness")
    await club.alice.slash("army save", name="Mine")
    squad = ["Battle Sisters", "Battle Sisters Veteran", "Battle Sisters Priest"]
    assert await saved_names(club, "Mine") == ["Canoness", *squad, "Barge 7"]


async def test_an_army_is_saved_from_the_last_game_after_the_next_has_begun(sisters):
    elsewhere = await sisters.thread("Next")
    await sisters.alice.slash("game start", channel=elsewhere)
    assert "from your last game" in await sisters.alice.slash("army save", channel=elsewhere, name="Mine")
    assert (await saved_names(sisters, "Mine"))[:2] == ["Canoness", "Agna"]
    assert "no army" in await sisters.carol.slash("army save", name="Theirs")
