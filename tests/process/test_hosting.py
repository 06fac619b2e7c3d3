"""What an operator sees at start-up, and what nobody may see."""

import re
from pathlib import Path

import discord
import pytest

from tests.process.disk import stored_log
from tests.process.loopback import TOKEN
from tests.process.tables import Table
from tests.process.waiting import until


async def refusal_of(process):
    assert await process.exit_code() == 1
    assert re.fullmatch(r"([^.\n]|\.\S)+\.\n", process.output), f"not one sentence: {process.output}"
    return process.output


async def test_start_up_asks_for_no_more_than_is_needed_and_says_where_things_are(host):
    (session,) = host.discord.gateway.identified
    assert session["intents"] == discord.Intents(guilds=True).value

    invitation = await until(lambda: re.search(r"client_id=900&scope=bot\S*&permissions=(\d+)", host.log))
    assert {name for name, asked in discord.Permissions(int(invitation[1])) if asked} == {
        "read_messages",
        "read_message_history",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "pin_messages",
    }
    assert str(host.database) in host.log


@pytest.mark.parametrize(("token", "cause"), [(None, "no bot token"), ("an.outdated.secret", "refused the token")])
async def test_a_missing_or_wrong_token_is_one_sentence(idle_host, token, cause):
    sentence = await refusal_of(idle_host.spawn(token=token))
    assert cause in sentence and "DISCORD_TOKEN" in sentence
    assert "outdated" not in sentence


async def test_a_second_bot_on_the_same_database_refuses_and_leaves_the_first_alone(host, table):
    assert f"Another Faithkeeper is using {host.database}" in await refusal_of(host.spawn())
    assert len(host.discord.gateway.identified) == 1
    assert "size 19" in await table.bob.slash("casualty", unit="Blue Host")


async def test_secrets_stay_in_files_that_only_their_owner_reads(host):
    table = Table(host.discord)
    host.discord.fail("POST", f"channels/{table.channel.id}/messages", 503, times=1)  # for a warning in the log
    await table.play(table.opening())
    await table.play(table.battle(), 20)
    for kind in ("markdown", "json", "csv"):
        assert (await table.alice.slash("log export", format=kind)).file
    assert (await table.alice.slash("privacy export")).file
    modes = [Path(f"{host.database}{part}").stat().st_mode & 0o777 for part in ("", "-wal", "-shm")]
    await host.stop()

    assert modes == [0o600] * 3
    assert "WARNING" in host.log
    for secret in (TOKEN, stored_log(host.database, table.channel).seed):
        assert secret not in host.log
        assert not [request.path for request in host.discord.requests if secret.encode() in request.body]
