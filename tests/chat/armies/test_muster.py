"""Mustering through commands, the box and the preview."""

import pytest

from tests.armies.synthetic import OTHER, THIRD, as_xml, force, model, unit, zipped
from tests.armies.test_manual import examples


@pytest.fixture
async def alice(club):
    await club.alice.slash("game start", opponent=club.bob.actor)
    return club.alice


async def paste(person, text):
    return await person.paste(await person.slash("army add"), text)


async def names(club):
    return [piece.name for piece in (await club.game()).table.pieces.values()]


def text_in(box):
    return box.modal["components"][0]["component"]["value"]


@pytest.mark.parametrize(("text", "lines"), examples("reply"))
async def test_the_manuals_examples(alice, text, lines):
    reply = await paste(alice, text)
    assert [line.removeprefix("• ") for line in reply.text.splitlines() if line.startswith("• ")] == lines.splitlines()


async def test_the_reply_says_what_matters_first_and_nothing_of_headings(alice):
    reply = await paste(alice, "HQ\nCanoness, jump pack\n\nTroops\n10 Battle Sisters\n20 Cultists\n\nTotal: 500")
    parts = ["Cultists: size 20", "0 → 2", "no Veteran", "Not recognised: Cultists", "No effect on Canoness: jump pack"]
    assert sorted(parts, key=reply.text.index) == parts
    assert not any(word in reply for word in ("HQ", "Troops", "Total"))


async def test_a_long_list_keeps_its_faith_points_and_warnings_in_view(alice):
    reply = await paste(alice, "10 Battle Sisters, veteran, 2 meltaguns\n" * 60 + "20 Cultists, banner")
    assert all(words in reply for words in ("0 → 60", "Not recognised: Cultists", "banner"))
    assert b"Battle Sisters 60 Veteran" in await reply.file()


async def test_every_doubt_is_shown_at_once_and_answered_by_taps_across_a_restart(club, alice):
    preview = await paste(alice, "Cannoness\n5 Celestines\nBoyz Mob: 20 boyz, nob")
    assert preview.private
    assert all(words in preview for words in ("Canoness?", "only one Saint", "How many models"))
    assert "Muster" not in preview.labels
    preview = await alice.tap("Keep as typed", "Celestians", on=preview)
    await club.restart()
    preview = await alice.tap("21 models", "Canoness", on=preview)
    assert "Canoness, Celestians (5), Boyz Mob (21). 3 Faith Points." in preview
    assert await names(club) == []

    mustered, again = await alice.double_tap("Muster", on=preview)
    assert "Boyz Mob: size 21" in mustered
    assert (again.private, again.labels) == (True, ["Show the list again"])
    assert await names(club) == ["Canoness", "Celestians", "Boyz Mob"]


async def test_many_doubts_turn_their_own_pages(alice):
    preview = await paste(alice, "\n".join(f"{size} Serafim" for size in range(5, 11)))
    assert "#6 Did you mean Seraphim?\nLine 6" in preview
    preview = await alice.tap(*(f"Seraphim #{number}" for number in range(1, 7)), on=preview)
    assert "0 → 6" in await alice.tap("Muster", on=preview)


@pytest.mark.parametrize("text", ["Cannoness", "Canoness, ld 99", "Priest, joins Nobody"])
async def test_the_text_comes_back_in_the_box_whatever_was_added_since(club, alice, text):
    first = await paste(alice, text)
    await paste(alice, "5 Celestines")
    await club.restart()
    assert text_in(await alice.tap("Fix the list", on=first)) == text


async def test_only_the_last_five_lists_are_kept(alice):
    oldest, second, *_ = [await paste(alice, f"{size} Serafim") for size in range(5, 11)]
    assert "last 5 lists" in await alice.tap("Seraphim", on=oldest)
    assert "Seraphim (6)" in await alice.tap("Seraphim", on=second)


async def test_an_answer_that_makes_the_list_unreadable_is_not_kept(alice):
    preview = await paste(alice, "Conaness, litanies")
    assert "need a Veteran" in await alice.tap("Keep as typed", on=preview)
    assert "Litanies" in await alice.tap("Canoness", "Muster", on=preview)


async def test_text_pasted_into_an_earlier_games_box_is_handed_back(club, alice):
    box = await alice.slash("army add")
    await alice.tap("A draw", "Close it alone", on=await alice.slash("game end"))
    await alice.slash("game start")
    assert await (await alice.paste(box, "Canoness")).file() == b"Canoness"


async def test_the_box_takes_a_file(alice):
    roster = zipped({"list.ros": as_xml(force(THIRD, unit("Canoness")))})
    box = await alice.slash("army add")
    assert "0 → 2" in alice._saw(await alice.actor.submit_modal(box, {"file": ("list.rosz", roster)}))


async def test_a_rosters_doubt_is_answered_without_uploading_it_again(club, alice):
    roster = as_xml(force(OTHER, unit("Tactical Squad", model("Sergeant"))))
    preview = await alice.slash("army add", file=("list.ros", roster))
    await club.restart()
    assert "Tactical Squad: size 10" in await alice.tap("10 models", "Muster", on=preview)


async def test_a_second_army_asks_first_but_a_unit_or_two_do_not(sisters):
    alice, before = sisters.alice, await names(sisters)
    loaded = await alice.slash("army load", name="Heretics")
    typed = await alice.slash("army add", list="Palatine; 5 Dominions; Rhino")
    assert all(asked.private and "has an army of 9 pieces already" in asked for asked in (loaded, typed))
    assert await names(sisters) == before
    assert "mustered 5 pieces" in await alice.tap("Muster as well", on=loaded)
    assert "mustered 4 pieces" in await alice.slash("army add", list="5 Dominions, veteran, priest; Immolator")
