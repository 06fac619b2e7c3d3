"""Play where the app is on the players' own accounts, and Discord refuses the bot's token."""

import json

import pytest

from bot.reports.verify import verify
from tests.process.payloads import MODERATOR, Away
from tests.process.tables import Table, new_channel
from tests.process.waiting import until


async def stop_with_no_complaint(host):
    await host.stop()
    assert [request.path for request in host.discord.requests if request.path.startswith("channels")] == []
    assert "WARNING" not in host.log


async def test_every_command_is_offered_everywhere_and_both_links_are_logged(host):
    for command in host.discord.commands.values():
        assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
    assert "scope=bot+applications.commands&permissions=" in host.log
    assert "scope=applications.commands&integration_type=1" in host.log


async def test_an_application_that_is_for_servers_only_still_starts(idle_host):
    idle_host.discord.installs = ["0"]
    await idle_host.start()
    assert all(command["integration_types"] == [0] for command in idle_host.discord.commands.values())
    assert "tick User Install" in idle_host.log


@pytest.mark.parametrize("away", [Away.DIRECT, Away.GROUP, Away.SERVER])
async def test_a_whole_game_needs_no_request_with_the_token(host, away):
    table = await Table.opened(host.discord, new_channel(away=away))
    alice, bob = table.players
    moves = await table.play(table.battle(), 30)
    assert not any(message.private for move in moves for message in move.followups)
    await host.restart()
    assert "Red Agna" in await bob.slash("game board").done()

    invitation = await alice.slash("rolloff").done()
    await bob.tap("Join", invitation).done()
    assert "wins" in await alice.tap("Roll", invitation).done()
    await bob.slash("macro save", name="bolters", dice="20 3+ 4+").done()
    assert not (await bob.slash("r", dice="14 bolters")).private

    sealed = await alice.slash("roll", dice="3d6", label="ambush", seen_by=bob.id).done()
    assert "ambush" in await bob.tap("Look", sealed)

    request = await alice.tap("End game", await alice.slash("game end", winner="mine")).done()
    ending = bob.tap("Agree", request)
    await until(lambda: any("Recap" in message.title for message in ending.followups))
    assert "ambush" in ending.followups[0] and len(ending.followups) <= 5  # Discord's limit for a user's install
    findings = verify((await alice.slash("log export", format="json").done()).file)
    assert findings.checked and not findings.differences
    assert "1 won" in await bob.slash("campaign standings").done()
    await stop_with_no_complaint(host)


async def test_a_direct_message_is_not_sent_to_look_for_a_moderator(host):
    table = await Table.opened(host.discord, new_channel(away=Away.DIRECT))
    refusal = await table.players[0].slash("campaign start", name="Ours")
    assert "has one campaign" in refusal and "Ask" not in refusal


async def test_a_slow_answer_and_an_attack_answered_elsewhere_are_posted_afresh(host):
    table = await Table.opened(host.discord, new_channel(away=Away.DIRECT))
    await table.alice.slash("phase").done()
    await table.alice.slash("attack", unit="Red Thralls", dice="40 2+ 2+ 5+", target="Blue Thralls").done()
    elsewhere = await table.bob.slash("phase")
    await table.bob.tap("Roll saves", elsewhere).done()
    invitation = await table.alice.slash("rolloff").done()
    host.discord.late = 2.5
    joining = table.bob.tap("Join", invitation)
    await until(lambda: joining.followups)
    assert f"user{table.bob.id}" in joining.followups[0]
    await stop_with_no_complaint(host)


async def test_a_friend_joins_by_button_and_nobody_moderates_a_group_message(host):
    table = Table(host.discord, new_channel(away=Away.GROUP))
    opening = await table.alice.slash("game start").done()
    request = await table.bob.tap("Join", opening).done()
    await table.alice.tap("Agree", request).done()
    assert (await table.person(MODERATOR).slash("game replace", old=table.bob.id, new=7)).declined
    await table.bob.tap("Forget me", await table.bob.slash("privacy forget")).done()
    export = json.loads((await table.alice.slash("log export", format="json")).file)
    assert [player["id"] for player in export["players"]] == [str(table.alice.id)]
    await stop_with_no_complaint(host)


async def test_a_reveal_that_races_another_and_the_end_enters_the_log_once(host, table):
    sealed = await table.alice.slash("roll", dice="3d6", label="ambush", sealed=True).done()
    confirm = await table.bob.slash("game end", winner="theirs").done()
    for tap in [
        table.alice.tap("Reveal", sealed),
        table.bob.tap("End game", confirm),
        table.alice.tap("Reveal", sealed),
    ]:
        await tap
    export = (await table.alice.slash("log export", format="json")).file
    assert export.count(b"ambush") == 1
    assert not verify(export).differences


async def test_no_move_is_played_where_discord_would_hide_it(host):
    table = Table(host.discord, new_channel(away=Away.STRICT_SERVER))
    assert "Use External Apps" in await table.alice.slash("game start")
    assert (await table.alice.slash("r", dice="2d6").done()).private


async def test_an_attacks_panel_comes_back_after_a_figure_is_given_in_a_direct_message(host):
    table = await Table.opened(host.discord, new_channel(away=Away.DIRECT))
    alice, bob = table.players
    mustered = await bob.slash("army add", list="20 Hordes")
    if mustered.private:
        await bob.tap("Muster", mustered).done()
    given = alice.tap("Like Ork", await alice.slash("attack", unit="Red Agna", target="Hordes"))
    await until(lambda: any(message.private for message in given.followups))
    (panel,) = [message for message in given.followups if message.private]
    assert "to hit on" in await alice.tap("Fire", panel).done()
    await until(lambda: any(r.method == "DELETE" and str(panel.id) in r.path for r in host.discord.requests))
    await stop_with_no_complaint(host)
