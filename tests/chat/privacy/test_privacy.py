import json

from bot.storage import privacy
from bot.storage.privacy import GRACE
from tests.chat.club import Person


def everything_stored(club):
    return b"".join(path.read_bytes() for path in club.path.parent.glob("games.db*"))


async def a_busy_player(club):
    zed = Person(club, "Zedekiah")
    await zed.slash("game start", opponent=club.bob.actor, name="Zed's war")
    await zed.slash("army load", name="Sisters of Battle")
    await club.bob.slash("log note", text="Bob's own words")
    await zed.slash("log note", text="Zed's diary")
    await zed.slash("roll", dice="d6", label="Zed's luck")
    await club.bob.tap("Again")
    await zed.slash("army save", name="Zed's order")
    await zed.slash("macro save", name="Zed's volley", dice="2d6")
    await zed.slash("macro save", name="Zed's misfire", dice="2d6")
    await zed.slash("macro delete", name="Zed's misfire")
    await zed.slash("army add", list="Zed's Mob, afinity 4")
    await zed.slash("rolloff")
    return zed


async def test_a_user_gets_their_own_data_and_nobody_elses(club):
    zed = await a_busy_player(club)
    reply = await zed.slash("privacy export")
    data = await reply.file()
    assert reply.private
    assert json.loads(data)["user"] == str(zed.id)
    assert all(f"Zed's {thing}".encode() in data for thing in ("war", "diary", "luck", "order", "volley", "Mob"))
    assert b"Bob" not in data


async def test_forgetting_takes_a_tap_leaves_no_trace_and_keeps_the_game_playable(club):
    zed = await a_busy_player(club)
    question = await zed.slash("privacy forget")
    assert b"Zedekiah" in everything_stored(club)
    await zed.tap("Forget me", on=question)
    stored = everything_stored(club)
    assert b"Zed" not in stored
    assert zed.id.to_bytes(8) not in stored
    assert "Zed" not in club.board

    for _ in range(2):
        assert "Agna lost 1" in await club.bob.slash("casualty", unit="Agna")
        await club.restart()
    assert "Bob's own words" in await club.bob.slash("log show")
    await club.carol.slash("game join")
    assert "Carol takes side 1" in await club.bob.tap("Agree")
    assert "A former player opens the game" in await club.bob.slash("log show")


async def test_forgetting_that_a_fault_stops_says_so_and_a_second_tap_finishes_it(club, monkeypatch):
    monkeypatch.setattr(privacy, "GAMES_FORGOTTEN_AT_ONCE", 1)
    zed = await a_busy_player(club)
    threads = [await club.thread(name) for name in ("finished", "also finished", "sealed")]
    finished, _, sealed = threads
    for thread in threads:
        await zed.slash("game start", channel=thread, opponent=club.bob.actor, name=f"Zed's {thread.name} war")
        await club.bob.tap("Accept")
    await zed.slash("log note", channel=sealed, text="Zed's secret", sealed=True)
    for thread in threads[:2]:
        await club.bob.tap("End game", on=await club.bob.slash("game end", channel=thread, winner="theirs"))
    latest = await club.bot.referee.match(sealed.id)
    fault_in_the_latest_game = f"""
        CREATE TRIGGER fault BEFORE UPDATE OF user ON players WHEN old.game = {latest.id}
        BEGIN SELECT json('not JSON'); END"""
    await club.bot.storage.write(lambda db: db.conn.execute(fault_in_the_latest_game).close())

    question = await zed.slash("privacy forget")
    assert "you are not forgotten yet" in await zed.tap("Forget me", on=question)
    assert "A former player opens the game" in await club.bob.slash("log show", channel=finished)
    await club.bob.tap("End game", on=await club.bob.slash("game end", channel=sealed, winner="theirs"))
    assert (await club.bot.referee.match(sealed.id)).game.result

    await club.bot.storage.write(lambda db: db.conn.execute("DROP TRIGGER fault").close())
    assert "Forgotten" in await zed.tap("Forget me", on=question)
    assert b"Zed" not in everything_stored(club)
    assert "Zed" not in club.board


async def test_a_servers_data_goes_30_days_after_removal_unless_the_bot_is_invited_back(sisters):
    referee, here, nowhere = sisters.bot.referee, frozenset([sisters.guild.id]), frozenset()
    await referee.sweep(nowhere, 0)
    await referee.sweep(here, GRACE - 2)
    await referee.sweep(nowhere, GRACE - 1)
    await referee.sweep(nowhere, 2 * GRACE - 2)
    assert await referee.match(sisters.channel.id)
    await referee.sweep(nowhere, 2 * GRACE - 1)
    assert await referee.match(sisters.channel.id) is None
    assert await sisters.bot.storage.read(lambda db: db["entries"].count + db["players"].count) == 0


async def test_the_running_bot_counts_the_days_from_its_removal(sisters):
    await sisters.bot.get_guild(sisters.guild.id).leave()
    await sisters.env.settle()
    await sisters.env.advance_time(GRACE - 24 * 3600)
    assert await sisters.bot.referee.match(sisters.channel.id)
    await sisters.env.advance_time(2 * 24 * 3600)
    assert await sisters.bot.referee.match(sisters.channel.id) is None


async def test_a_departed_servers_names_and_notes_leave_the_disk(club):
    await club.alice.slash("game start", name="The lost war")
    await club.alice.slash("log note", text="The lost diary")
    await club.moderator.slash("campaign start", name="The lost crusade")
    await club.bot.referee.sweep(frozenset(), 0)
    assert b"The lost" in everything_stored(club)
    await club.bot.referee.sweep(frozenset(), GRACE)
    assert b"The lost" not in everything_stored(club)
    assert b"Alice" not in everything_stored(club)


async def test_the_question_names_all_that_goes(club):
    question = await club.alice.slash("privacy forget")
    for words in ("standings", "/stats", "gave to games", "powers", "notes", "armies and macros", "roll-off"):
        assert words in question


async def test_typed_power_names_go_from_both_players_entries_and_the_game_plays_on(fleet):
    alice, bob = fleet.alice, fleet.bob
    await alice.slash("army add", list="Seer, character, affinity 9, power Dread 1")
    await bob.slash("army add", list="Vale, character, faith 5")
    await alice.slash("cast", caster="Seer", power="Dread")
    objection = await alice.slash("cast", caster="Seer", power="Zed’s hex", target="Vale")
    await alice.tap("Overrule", on=objection)
    await bob.slash("resist", hero="Vale", faith=1)
    objection = await bob.slash("invoke", hero="Vale", action="Bob’s prayer")
    await bob.tap("Overrule", on=objection)
    assert b"Zed" in everything_stored(fleet)
    pieces = (await fleet.game()).table.pieces

    await alice.tap("Forget me", on=await alice.slash("privacy forget"))
    assert b"Zed" not in everything_stored(fleet)
    await fleet.restart()
    assert (await fleet.game()).table.pieces == pieces
    log = await bob.slash("log show", start="latest")
    for words in ("cast Dread", "cast (erased 1.1)", "Bob’s prayer"):
        assert words in log


async def test_the_policy_is_stated_and_the_hosts_own_is_linked(club):
    policy = await club.alice.slash("privacy policy")
    assert (policy.private, "30 days" in policy, "https://" in policy) == (True, True, False)
    club.bot.application.privacy_policy_url = "https://example.org/privacy"
    for command in ("privacy policy", "privacy forget"):
        assert "https://example.org/privacy" in await club.alice.slash(command)
