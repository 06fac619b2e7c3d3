import json

import pytest

from bot.reports.verify import verify
from bot.storage.secrets import MAX_UNREVEALED
from bot.values import copy_with
from tests.chat.privacy.test_privacy import everything_stored


def dice_on(seen):
    """The message down to the line that says whether it is sealed."""
    return seen.text.partition("🔒")[0].partition("🔓")[0]


async def all_that_is_shown_to(person):
    texts = [(await person.slash(command)).text for command in ("log show", "game board", "stats")]
    for kind in ("markdown", "json", "csv"):
        texts.append((await (await person.slash("log export", format=kind)).file()).decode())
    texts.append((await (await person.slash("privacy export")).file()).decode())
    return "\n".join([*texts, *await person.suggestions("roll", "dice"), person.club.board.text])


async def concede(club):
    return await club.alice.tap("End game", on=await club.alice.slash("game end", winner="theirs"))


@pytest.mark.parametrize("in_a_game", [False, True])
async def test_only_the_roller_looks_and_reveal_shows_the_same_dice_after_a_restart(club, in_a_game):
    if in_a_game:
        await club.alice.slash("game start", opponent=club.bob.actor)
    sealed = await club.alice.slash("roll", dice="8d100", label="ambush", sealed=True)
    assert not sealed.private and "ambush" not in sealed and "d100" not in sealed
    for other in (club.bob, club.moderator):
        for label in ("Look", "Reveal"):
            assert "is sealed" in await other.tap(label, on=sealed)
    look = await club.alice.tap("Look", on=sealed)
    assert look.private and look.labels == ["Reveal"]
    await club.restart()
    revealed = await club.alice.tap("Reveal", on=sealed)
    assert not revealed.private and "8d100 # ambush" in revealed
    assert dice_on(revealed) == dice_on(look)
    again = await club.bob.tap("Reveal", on=sealed)
    assert again.private and dice_on(again) == dice_on(look)


async def test_seen_by_shuts_out_the_roller_too(sisters):
    sealed = await sisters.alice.slash("roll", dice="d20", label="spot", seen_by=sisters.carol.actor)
    assert "Only Carol" in sealed
    for label in ("Look", "Reveal"):
        assert "is sealed" in await sisters.alice.tap(label, on=sealed)
    assert "Alice ·" in await sisters.carol.tap("Look", "Reveal", on=sealed)
    assert "Alice rolls 1d20 (spot)" in await sisters.bob.slash("log show", start="latest")


async def test_nothing_tells_of_a_secret_until_the_end_reveals_it_and_verify_covers_it(sisters):
    alice, bob = sisters.alice, sisters.bob
    before = await sisters.game()
    mine = await alice.slash("roll", dice="7d97; 30d6", label="ambush", sealed=True)
    await alice.slash("roll", dice="5d89", seen_by=sisters.carol.actor)
    await bob.slash("log note", text="outflank left", sealed=True)
    assert copy_with(await sisters.game(), last_dice=0) == before  # so no count or fingerprint has changed
    for person in (alice, bob, sisters.carol):
        shown = await all_that_is_shown_to(person)
        assert [word for word in ("ambush", "7d97", "5d89", "outflank") if word in shown] == []
    look = await alice.tap("Look", on=mine)
    await bob.slash("phase")

    await concede(sisters)
    assert all(words in alice.followups[0] for words in ("ambush", "5d89", "outflank left", "Movement phase"))
    await sisters.restart()
    export = await bob.export()
    kinds = [entry["events"][0]["kind"] for entry in export["entries"][-4:]]
    assert kinds == ["rolled", "rolled", "noted", "ended"]
    assert export["entries"][-4]["events"][0]["answer"] in look
    findings = verify(json.dumps(export).encode())
    assert (findings.checked, findings.differences) == (42, [])
    assert sum((await sisters.game()).players[1].d6) == 30
    assert dice_on(await bob.tap("Reveal", on=mine)) == dice_on(look)

    export["entries"][-3]["events"][0]["rolls"][0]["faces"][0] += 1
    assert verify(json.dumps(export).encode()).differences


@pytest.mark.parametrize("in_a_game", [False, True])
async def test_a_sealed_note(club, in_a_game):
    if in_a_game:
        await club.alice.slash("game start")
    sealed = await club.alice.slash("log note", text="**hold** @everyone", sealed=True)
    assert "hold" not in sealed
    assert r"\*\*hold\*\*" in (await club.alice.tap("Reveal")).markdown
    if in_a_game:
        assert [entry["text"] for entry in (await club.alice.export())["entries"]] == ["", "**hold** @everyone"]


async def test_the_dice_button_lists_only_what_one_may_look_at(sisters):
    alice, bob = sisters.alice, sisters.bob
    await alice.slash("log note", text="outflank", sealed=True)
    await alice.slash("roll", dice="d20", seen_by=bob.actor)
    board = await alice.slash("game board")
    for person, label in ((alice, "🔒 outflank"), (bob, "🔒 1d20")):
        panel = await person.tap("Dice", on=board)
        assert [each for each in panel.labels if "🔒" in each] == [label]
        assert not (await person.tap(label, "Reveal", on=panel)).private
        assert "🔒" not in "".join((await person.tap("Dice", on=board)).labels)


async def test_a_game_master_has_secrets_that_the_end_reveals(club):
    await club.moderator.slash("game start", player=club.alice.actor, opponent=club.bob.actor)
    await club.moderator.slash("roll", dice="3d6", label="weather", sealed=True)
    await club.bob.slash("phase")
    await concede(club)
    assert "Mod rolls 3d6 (weather)" in club.alice.followups[0]
    assert verify(json.dumps(await club.bob.export()).encode()).checked == 3


async def test_a_spectators_secret_is_not_the_games_to_reveal(sisters):
    sealed = await sisters.carol.slash("roll", dice="d6", label="side bet", sealed=True)
    await concede(sisters)
    assert "is sealed" in await sisters.bob.tap("Look", on=sealed)
    assert "side bet" in await sisters.carol.tap("Reveal", on=sealed)
    assert "side bet" not in json.dumps(await sisters.bob.export())


async def test_a_player_who_has_left_still_has_their_secret_revealed(sisters):
    await sisters.bob.slash("roll", dice="3d6", label="parting shot", sealed=True)
    await sisters.bob.slash("game leave")
    await concede(sisters)
    assert "Bob rolls 3d6 (parting shot)" in sisters.alice.followups[0]


async def test_forgetting_removes_a_users_secrets_and_opens_nobody_elses(sisters):
    alice, bob = sisters.alice, sisters.bob
    his = await bob.slash("log note", text="outflank left", sealed=True)
    for_him = await alice.slash("roll", dice="d20", label="spot", seen_by=bob.actor)
    await bob.tap("Forget me", on=await bob.slash("privacy forget"))
    assert "no longer stored" in await bob.tap("Look", on=his)
    for person in (alice, bob):
        assert "is sealed" in await person.tap("Look", on=for_him)
    await concede(sisters)
    assert "spot" in alice.followups[0] and "writes" not in alice.followups[0]
    assert b"outflank" not in everything_stored(sisters)  # last, since opening the files drops SQLite's locks on them


async def test_what_cannot_be_sealed_is_refused(sisters):
    alice = sisters.alice
    assert "Choose one" in await alice.slash("roll", dice="d6", sealed=True, private=True)
    for _ in range(MAX_UNREVEALED):
        assert not (await alice.slash("log note", text="x" * 1000, sealed=True)).private
    assert "revealed first" in await alice.slash("roll", dice="d6", sealed=True)
    await concede(sisters)
    assert len((await alice.export())["entries"]) == 4 + MAX_UNREVEALED


@pytest.mark.parametrize("restart", [False, True])
async def test_a_move_before_a_sealed_roll_is_undone_only_with_consent(sisters, restart):
    alice = sisters.alice
    await alice.slash("casualty", unit="Agna")
    await alice.slash("roll", dice="2d6", sealed=True)
    await alice.slash("casualty", unit="Seraphim")
    await alice.slash("log note", text="outflank", sealed=True)
    if restart:
        await sisters.restart()
    assert "takes back" in await alice.slash("undo")
    assert "Waiting for Bob" in await alice.slash("undo")
