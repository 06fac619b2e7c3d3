"""Nothing that was saved is destroyed without a way back."""

from bot.storage.saved_items import MACROS, RESTORABLE


async def test_a_deleted_army_is_restored_after_a_restart(sisters):
    alice = sisters.alice
    await alice.slash("army save", name="Sisters of mine")
    deleted = await alice.slash("army delete", name="s")
    assert "Sisters of mine" not in await alice.slash("army list")
    await sisters.restart()
    assert "Sisters of mine is back" in await alice.tap("Restore", on=deleted)
    asked = await alice.slash("army load", name="Sisters of mine")
    assert "Agna 2: size 11" in await alice.tap("Muster as well", on=asked)


async def test_an_army_that_was_saved_over_is_restored(sisters):
    alice = sisters.alice
    assert (await alice.slash("army save", name="Order")).labels == []
    await alice.slash("army add", list="5 Latecomers")
    await alice.tap("Restore the old one", on=await alice.slash("army save", name="order"))
    assert "Latecomers" not in await alice.slash("army load", name="Order")


async def test_restoring_over_a_newer_macro_can_be_taken_back_too(club):
    alice = club.alice
    await alice.slash("macro save", name="volley", dice="2d6")
    restored = await alice.tap("Restore", on=await alice.slash("macro save", name="volley", dice="3d6"))
    assert "volley: 2d6" in await alice.slash("macro list")
    await alice.tap("Restore the other one", on=restored)
    assert "volley: 3d6" in await alice.slash("macro list")


async def test_the_list_restores_the_latest_deletions_for_their_owner_alone_and_only_once(club):
    alice = club.alice
    for count in range(1, RESTORABLE + 2):
        await alice.slash("macro save", name="volley", dice=f"{count}d6")
        deleted = await alice.slash("macro delete", name="volley")
    assert (await club.bob.slash("macro list")).labels == []
    choices = await alice.tap("Restore…", on=await alice.slash("macro list"))
    assert len(choices.labels) == RESTORABLE
    await alice.tap("1. volley", on=choices)
    assert "restored already" in await alice.tap("Restore", on=deleted)
    assert f"volley: {RESTORABLE + 1}d6" in await alice.slash("macro list")


async def test_a_restore_past_the_limit_is_refused_and_loses_nothing(club, monkeypatch):
    alice = club.alice
    monkeypatch.setattr(MACROS, "limit", 1)
    await alice.slash("macro save", name="first", dice="2d6")
    deleted = await alice.slash("macro delete", name="first")
    await alice.slash("macro save", name="second", dice="3d6")
    assert "limit" in await alice.tap("Restore", on=deleted)
    await alice.slash("macro delete", name="second")
    assert "first is back" in await alice.tap("Restore", on=deleted)


async def alice_wins(club):
    await club.alice.slash("game start", opponent=club.bob.actor)
    await club.bob.slash("army load", name="Heretics")
    await club.bob.tap("Board", "End game…", "Victory for Alice", "End game")


async def test_a_moderator_restores_the_standings_that_a_repeated_start_emptied(club):
    assert (await club.moderator.slash("campaign start", name="The Crusade")).labels == []
    await alice_wins(club)
    repeated = await club.moderator.slash("campaign start", name="The Crusade")
    assert "No game" in await club.carol.slash("campaign standings")
    assert "Only a moderator" in await club.bob.tap("Restore", on=repeated)
    assert not (await club.moderator.tap("Restore", on=repeated)).private
    assert "1 played: 1 won" in await club.carol.slash("campaign standings")


async def test_restoring_over_a_campaign_with_results_asks_first(club):
    await alice_wins(club)
    started = await club.moderator.slash("campaign start", name="The Crusade")
    await alice_wins(club)
    question = await club.moderator.tap("Restore", on=started)
    assert question.private
    assert "1 played: 1 won" in await club.carol.slash("campaign standings")
    await club.moderator.tap("Restore and merge", on=question)
    assert "2 played: 2 won" in await club.carol.slash("campaign standings")
    assert "no longer the current one" in await club.moderator.tap("Restore", on=started)
