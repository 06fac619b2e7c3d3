import re

from bot.storage import honours
from tests.chat.club import Seen


async def concede(club, name):
    await club.alice.slash("game start", opponent=club.bob.actor, name=name)
    await club.alice.slash("army load", name="Sisters of Battle")
    await club.bob.slash("army load", name="Heretics")
    await club.alice.slash("casualty", unit="Canoness")
    await club.alice.tap("End game", on=await club.alice.slash("game end", winner="theirs"))
    (recap,) = club.alice.followups
    return recap


async def test_each_file_is_named_after_the_battle(club):
    await concede(club, "Zoë's Last Stand")
    for options, extension in (({}, "md"), *(({"format": kind}, kind) for kind in ("html", "json", "csv"))):
        (file,) = (await club.carol.slash("log export", **options)).message.attachments
        assert re.fullmatch(rf"zoes-last-stand-\d{{4}}-\d\d-\d\d\.{extension}", file.filename)


async def test_the_report_button_outlives_its_game_and_has_the_notes_written_since(club):
    recap = await concede(club, "First Blood")
    assert "Well fought" in await club.bob.slash("log note", text="Well fought")
    await club.carol.slash("game start", name="The next one")
    noted = await club.alice.slash("log note", text="She will return", game="First Blood")
    assert (noted.private, noted.title) == (False, "📜 Note")
    assert (await club.carol.slash("log note", text="Graffiti", game="First Blood")).private

    report = await club.carol.tap("Report", on=recap)
    page = (await report.file()).decode()
    assert report.private
    assert [words in page for words in ("<!doctype", "Well fought", "She will return", "Graffiti")] == [True] * 3 + [
        False
    ]
    assert len((await club.carol.export())["entries"]) == 1
    assert sum("📜 Recap" in Seen(message) for message in club.channel.history()) == 1


async def test_a_sealed_note_says_when_it_was_written(sisters):
    await sisters.alice.tap("Reveal", on=await sisters.alice.slash("log note", text="Flank left", sealed=True))
    assert "Flank left — **Alice, sealed in turn 1**".encode() in await (await sisters.bob.slash("log export")).file()


async def test_a_recap_with_nothing_to_chart_has_no_picture(club):
    await club.alice.slash("game start")
    await club.alice.tap("End game", on=await club.alice.slash("game end", winner="mine"))
    (recap,) = club.alice.followups
    assert (recap.message.attachments, "Report" in recap.labels) == ([], True)


async def test_the_roll_of_honour_is_a_command_a_button_and_the_end_of_the_chronicle(club):
    assert "No army" in await club.carol.slash("campaign honours")
    for name in ("First Blood", "<Second> Blood"):
        await concede(club, name)
    record = "Alice\n- Canoness: 2 battles, 2 martyrdoms"
    assert record in await club.carol.slash("campaign honours")
    assert record in await club.bob.tap("Roll of honour", on=await club.carol.slash("campaign standings"))
    assert b"| Canoness | 2 | 0 | 0 | 2 |" in await (await club.carol.slash("campaign chronicle")).file()

    download = await club.carol.slash("campaign chronicle", format="html")
    page = (await download.file()).decode()
    assert download.message.attachments[0].filename == "the-campaign-chronicle.html"
    assert (page.count("<article>"), page.count("&lt;Second&gt; Blood"), "<Second>" in page) == (2, 2, False)
    assert "<b>Canoness</b></td><td>2</td>" in page


async def test_the_roll_of_honour_reads_a_log_only_where_no_recap_has(club):
    for name in ("First Blood", "Second Blood"):
        await concede(club, name)
    first, second = await club.bot.storage.read(lambda db: [row["id"] for row in db.table("games").rows])
    await club.bot.storage.write(lambda db: db.table("honours").delete_where("game = ?", [first]))
    await club.bot.storage.write(lambda db: db.table("entries").delete_where("game = ?", [second]))
    assert "Canoness: 2 battles, 2 martyrdoms" in await club.carol.slash("campaign honours")
    assert await club.bot.storage.read(honours.unrecorded, [first, second]) == []


async def test_the_roll_of_honour_follows_a_correction_and_a_forgetting(club):
    moderator = club.moderator
    for name, record in (("First Blood", "1 battle, 1 martyrdom"), ("Second Blood", "2 battles, 2 martyrdoms")):
        await concede(club, name)
        for _ in range(2):
            assert f"Canoness: {record}" in await club.carol.slash("campaign honours")
    await moderator.tap("Void it", "Correct result", on=await moderator.slash("game end", game="First Blood"))
    assert "Canoness: 1 battle, 1 martyrdom" in await club.carol.slash("campaign honours")
    await club.alice.tap("Forget me", on=await club.alice.slash("privacy forget"))
    roll = await club.carol.slash("campaign honours")
    assert ("Canoness" in roll, "Bob" in roll) == (False, True)


async def test_an_act_that_has_run_out_gets_no_credit_for_a_later_attack(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", opponent=bob.actor, table_dice=True)
    await alice.slash("army add", list='10 Battle Sisters "Agna", veteran; Canoness')
    await bob.slash("army add", list="40 Cultists, like Cultist")
    await alice.slash("phase", to="assault")
    assert "passed" in await alice.slash("act", unit="Agna", act="hand", dice="1 1")
    await alice.slash("phase")
    await alice.slash("phase", to="assault")
    assert "passed" in await alice.slash("act", unit="Canoness", act="hand", dice="1 1")
    await alice.slash("unit join", character="Canoness", unit="Agna")
    await alice.tap("Fight", on=await alice.slash("attack", unit="Agna", target="Cultists"))
    while waiting := (await club.game()).table.waiting:
        await (alice, bob)[waiting[0].awaited].tap(club.newest.labels[0])

    report = (await (await alice.slash("log export")).file()).decode()
    slain = 40 - (await club.game()).table.army(1)[0].models
    assert slain and f"Hand of the Emperor helped to slay {slain}\n" in report
    assert "fought" not in report.partition("## Turn 1: Bob")[0]
