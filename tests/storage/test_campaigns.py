import shutil
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from bot.storage import campaigns
from bot.storage.campaigns import Campaign
from bot.storage.database import Storage

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0.sqlite"


async def test_the_campaigns_of_release_1_keep_their_names_log_channels_and_games(tmp_path):
    path, home = Path(shutil.copy(RELEASE, tmp_path)), 7
    with closing(Database(path)) as old:
        for campaign_id, name, log in [(100, "First", 8), (200, "Second", None)]:
            old["campaigns"].insert({"id": campaign_id, "guild": 1, "home": home, "name": name, "log": log})
        for game, ended in [(10, 20), (30, 110), (120, 130), (140, 210), (220, None)]:
            old["games"].insert({"id": game, "guild": 1, "channel": game, "home": home, "seed": "", "ended": ended})

    with closing(Storage(path)) as storage:
        found = await storage.read(campaigns.of_channel, home)
        assert found == [Campaign(home, 200, "Second"), Campaign(home, 100, "First", 8), Campaign(home)]
        assert [await storage.read(campaigns.finished, campaign) for campaign in found] == [[140], [30, 120], [10]]
        assert await storage.read(campaigns.running, 1) == {found[0]: [home]}
