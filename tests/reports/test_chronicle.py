import weakref
from contextlib import closing

import pytest

from bot.reports import html_report, markdown_report
from bot.reports.chronicle import Chronicle, FinishedLog
from bot.rules.core.ending import End
from bot.rules.core.log import Log
from bot.rules.core.table import SIDES
from bot.rules.core.undo import Undo
from bot.storage import games
from bot.storage.campaigns import Campaign
from bot.storage.database import Storage
from bot.values import copy_with
from tests.reports.files import as_html
from tests.rules.random_play import random_game
from tests.rules.tabletop import AGNA, BOB, LIGHT, MODERATOR, OURS, PEOPLE, SEED, Tabletop

PLACE = games.Place(1, 2, 2)
BOTH_FORMATS = pytest.mark.parametrize("write", [markdown_report.chronicle, html_report.chronicle])


def store_game(db, game_id):
    table = Tabletop()
    table.muster(AGNA)
    table.attempt("Agna", LIGHT, (1, 1))
    table.do(Undo(), agreed_by=BOB)
    table.attempt("Agna", LIGHT, (6, 6))
    table.do(End(OURS), agreed_by=BOB)
    first, *rest = (copy_with(entry, interaction=game_id + entry.number - 1) for entry in table.entries)
    games.create(db, Log(game_id, SEED, PEOPLE, [first]), PLACE)
    for entry in rest:
        games.append(db, game_id, entry, {}, table.game)


@pytest.fixture
async def storage(tmp_path):
    with closing(Storage(tmp_path / "games.db")) as storage:
        for game_id in (100, 200, 300):
            await storage.write(store_game, game_id)
        yield storage


@BOTH_FORMATS
async def test_a_damaged_game_spoils_no_other_and_undone_actions_are_marked(storage, write):
    await storage.write(lambda db: db.execute("UPDATE entries SET events = '[' WHERE interaction = 201"))
    text = await storage.read(lambda db: "".join(write(Chronicle(db, Campaign(PLACE.home)))))
    assert [text.count(words) for words in ("record is damaged", "Victory for", "(undone)")] == [1, 2, 2]
    assert ("Rolled 1 + 1" in text, "Rolled 6 + 6" in text) == (True, False)


@BOTH_FORMATS
async def test_one_game_is_in_memory_at_a_time(storage, write):
    logs, alive = [], []

    class Watched(Chronicle):
        def read(self, game_id):
            alive.append(sum(log() is not None for log in logs))
            story = super().read(game_id)
            logs.append(weakref.ref(story.log))
            return story

    await storage.read(lambda db: "".join(write(Watched(db, Campaign(PLACE.home)))))
    assert alive == [0, 0, 0]


@pytest.mark.parametrize("seed", range(10))
def test_the_chronicles_quick_replay_tells_the_same_game(seed):
    table = random_game(seed, with_master=seed % 2)
    table.do(End(winner=1, as_moderator=True), MODERATOR)
    quick = FinishedLog(table.log.id, SEED, table.log.people, table.entries)
    assert (quick.game.table, as_html(quick)) == (table.state, as_html(table.log))
    assert [quick.game.credited(side) for side in SIDES] == [table.game.credited(side) for side in SIDES]
