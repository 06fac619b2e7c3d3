import pytest

from bot.chat import moves
from bot.refusal import Refusal
from bot.rules.core.rolls import Note


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("act", {"unit": "Agnes", "act": "light"}, "Did you mean Agna"),
        ("act", {"unit": "Veteran", "act": "light"}, "Agna Veteran or Berenike Veteran"),
        ("act", {"unit": "Agna", "act": "emperor"}, "Give more of the name"),
        ("act", {"unit": "Agna", "act": "light", "dice": "7 1"}, "A D6 has no 7"),
        ("act", {"unit": "Agna", "act": "light", "dice": "four"}, "not a list of faces"),
        ("act", {"unit": "Agna", "act": "light", "models": 1}, "from 2 to 200"),
        ("casualty", {"unit": "Cultists"}, "other side's piece"),
        ("army add", {"list": "Cannoness"}, "Canoness"),
        ("army add", {"list": "5 Mob", "side": "theirs"}, "theirs to muster"),
        ("army add", {"file": ("list.png", b"\x89PNG\r\n\x1a\n" + bytes(99))}, "picture"),
        ("army add", {"file": ("list.ros", bytes(6 << 20))}, "5 MB"),
        ("army load", {"name": "Orks"}, "no saved army"),
        ("unit edit", {"unit": "Agna"}, "changes nothing"),
        ("adjust", {"what": "faith_points", "by": -7, "reason": "x"}, "from 6 to -1"),
        ("resist", {"faith": 1, "pool": "Agna"}, "Escort 1, Chaplain 2"),
        ("roll", {"dice": "2d6 1d3"}, "^"),
        ("roll", {"dice": "9999999d999999999"}, "Not done"),
        ("attack", {"unit": "Agna", "dice": "2d6"}, "20 3+ 4+"),
        ("game start", {}, "in play"),
        ("phase", {"to": "movement"}, "already"),
        ("rules", {"topic": "zzz"}, "no topic"),
    ],
)
async def test_bad_input_is_named_in_private_and_changes_nothing(sisters, command, options, words):
    game = await sisters.game()
    refusal = await sisters.alice.slash(command, **options)
    assert refusal.private
    assert words in refusal
    assert await sisters.game() == game


async def test_without_a_game_the_way_to_one_is_named(club):
    assert "/game start" in await club.alice.slash("undo")
    assert await club.alice.suggestions("casualty", "unit") == []


@pytest.mark.parametrize("typed", ["emperor’s own", "EMPERORS  OWN", "own", "Emperor's Own · size 5"])
async def test_names_match_as_people_type_them(sisters, typed):
    await sisters.alice.slash("army add", list='5 Dominions "Emperor\'s Own"')
    assert "Emperor's Own lost 1" in await sisters.alice.slash("casualty", unit=typed)


async def test_overrule_goes_ahead_and_says_so_in_public(sisters):
    refusal = await sisters.alice.slash("act", unit="Agna", act="hand", dice="1 2")
    result = await sisters.alice.tap("Overrule", on=refusal)
    assert ("Overruled by Alice" in result, "1 + 2" in result, result.private) == (True, True, False)


async def test_a_refused_list_is_kept_for_fixing_across_a_restart(sisters):
    alice, typed = sisters.alice, "Palatine\nCannoness"
    box = await alice.slash("army add")
    await sisters.restart()
    refusal = await alice.paste(box, typed)
    assert "Line 2" in refusal
    box = await alice.tap("Fix the list", on=refusal)
    assert box.modal["components"][0]["component"]["value"] == typed
    assert "mustered 2 pieces" in await alice.paste(box, "Palatine\nCanoness")


async def test_lines_that_discord_ran_together_get_the_box(sisters):
    typed = "Canoness, litanies 10 Battle Sisters, veteran Seraphim x8"
    box = await sisters.alice.slash("army add", list=typed)
    assert box.modal["components"][0]["component"]["value"] == typed


def broken(*_):
    raise ZeroDivisionError


async def test_a_bug_before_the_commit_is_answered_with_nothing_changed(sisters, monkeypatch):
    monkeypatch.setattr(Note, "decide", broken)
    sisters.expected_faults = 1
    apology = await sisters.alice.slash("log note", text="x")
    assert apology.private and "Nothing changed" in apology


def refusing(*_):
    raise Refusal("Too late to say no.")


@pytest.mark.parametrize("bug", [broken, refusing])
async def test_a_bug_after_the_commit_is_answered_with_the_truth(sisters, monkeypatch, bug):
    monkeypatch.setattr(moves, "announcement", bug)
    sisters.expected_faults = 1
    assert "was recorded" in await sisters.alice.tap("Next phase")
    assert "Shooting" in sisters.board


async def test_nobody_makes_the_bot_post_where_they_cannot(sisters):
    await sisters.alice.slash("roll", dice="d6")
    channel = sisters.bot.get_channel(sisters.channel.id)
    await channel.set_permissions(channel.guild.default_role, send_messages=False)
    await sisters.env.settle()
    assert "cannot send messages" in await sisters.bob.tap("Next phase")
    assert (await sisters.bob.tap("Again")).private


async def test_a_read_only_database_is_told_truthfully_and_play_resumes_when_it_is_mended(sisters):
    await sisters.bot.storage._writer.run(lambda db: db.execute("PRAGMA query_only = ON"))
    game = await sisters.game()
    assert "Nothing happened" in await sisters.alice.tap("Next phase")
    assert await sisters.game() == game
    assert "Shooting" in await sisters.alice.tap("Next phase")
