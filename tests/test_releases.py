"""What each release stored must open, whole, in every later one. The files in releases/ are never rewritten.

Each release has a database of made-up play (a finished game, and one left in an opposed roll), the export
of the finished game, and the id of a button that was waiting in the other.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.referee import Caller, Press, Referee
from bot.reports.verify import verify
from bot.rules.affinity.opposed_rolls import Resist, Resisted
from bot.storage import campaigns, games
from bot.storage.database import Storage
from bot.storage.saved_items import ARMIES, MACROS
from tests.reports.files import as_csv, as_json, as_markdown


@pytest.fixture(params=sorted(Path(__file__).parent.glob("releases/*.sqlite")), ids=lambda path: path.stem)
def release(request):
    return request.param


@pytest.fixture
def storage(release, tmp_path):
    with closing(Storage(Path(shutil.copy(release, tmp_path)))) as storage:
        yield storage


def holds(now, then):
    """Later releases may add fields, and may change or drop none."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return all(holds(*pair) for pair in zip(now, then, strict=True))
    return now == then


async def only_place(storage):
    return games.Place(*await storage.read(lambda db: db.execute("SELECT guild, channel, home FROM games").fetchone()))


def test_its_export_verifies(release):
    findings = verify(release.with_suffix(".json").read_bytes())
    assert (findings.checked > 20, findings.differences) == (True, [])


async def test_its_finished_game_exports_as_it_did(release, storage):
    then = json.loads(release.with_suffix(".json").read_bytes())
    log = await storage.read(games.load, int(then["id"]))
    assert holds(json.loads(as_json(log)), then)
    assert b"Smoke over the ridge" in as_markdown(log)
    assert as_csv(log).count(b"\n") == 1 + log.game.dice


async def test_its_campaign_armies_and_macros_are_there(storage):
    campaign = await storage.read(campaigns.current, (await only_place(storage)).home)
    winner, _ = await storage.read(campaigns.standings, campaign)
    assert (campaign.name, winner.name, winner.won) == ("The first crusade", "Alice", 1)
    assert len(await storage.read(ARMIES.get, winner.user, "The order")) == 8
    assert await storage.read(MACROS.everything, winner.user) == {"bolters": "20 3+ 4+ 5+"}


async def test_its_open_opposed_roll_can_still_be_answered(storage):
    referee, place = Referee(storage), await only_place(storage)
    match = await referee.match(place.channel)
    outcome = await referee.play(Caller(match.id + 1000, 0, place, match.people[2]), Resist(2), Press(match.id))
    assert outcome.entry.find(Resisted).faith == 2
