import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import migrations, privacy
from bot.storage.database import Storage
from bot.storage.file import connect
from bot.storage.saved_items import MACROS

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0.sqlite"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(RELEASE, tmp_path / "old.db"))


def described(table):
    return {
        "columns": [(column.name, column.type, column.notnull, column.default_value) for column in table.columns],
        "keys": table.pks,
        "strict": table.strict,
        "indexes": sorted((index.columns, index.unique, index.partial) for index in table.indexes),
        "references": [(key.column, key.other_table, key.on_delete) for key in table.foreign_keys],
    }


def schema(path):
    with closing(connect(path)) as db:
        return {table.name: described(table) for table in db.tables}


def test_a_new_database_has_the_schema_of_an_upgraded_one(old, tmp_path):
    for path in (old, tmp_path / "new.db"):
        Storage(path).close()
    assert schema(tmp_path / "new.db") == schema(old)


def test_an_upgrade_takes_one_copy_however_many_migrations_it_has(old):
    before = schema(old)
    for _ in range(2):
        Storage(old).close()
    (copy,) = old.parent.glob("old.before-*")
    assert schema(copy) == before


def test_an_upgrade_that_fails_changes_nothing(old, monkeypatch):
    def faulty(db):
        raise ValueError

    before = schema(old)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, faulty])
    with pytest.raises(ValueError):
        Storage(old)
    assert schema(old) == before


@pytest.mark.parametrize(("noted_at", "departed"), [(0, False), (2**40, True)])
async def test_a_server_that_played_after_it_was_noted_as_departed_is_kept(old, noted_at, departed):
    with closing(connect(old, writing=True)) as db:
        db.execute("INSERT INTO departures SELECT DISTINCT guild, ? FROM games", [noted_at])
    with closing(Storage(old)) as storage:
        assert bool(await storage.write(privacy.departed, [], 2**41)) == departed


async def test_saved_items_keep_their_order(old):
    names = ["middle", "zenith", "apex"]
    with closing(connect(old, writing=True)) as db:
        for name in names:
            db.table("shelves").insert({"user": 1, "shelf": "macro", "key": name, "name": name, "content": '"d6"'})
    with closing(Storage(old)) as storage:
        assert await storage.read(MACROS.names, 1) == names[::-1]


@pytest.mark.parametrize("from_the_table", [False, True])
def test_a_finished_games_counts_gain_the_casters_die_if_the_bot_rolled_it(old, from_the_table):
    def counts():
        with closing(connect(old)) as db:
            return {row["number"]: json.loads(row["d6"]) for row in db.table("players").rows_where("d6 IS NOT NULL")}

    export = json.loads(RELEASE.with_suffix(".json").read_bytes())
    by_kind = {entry["events"][0]["kind"]: entry for entry in export["entries"]}
    caster, resist = by_kind["power_cast"]["player"], by_kind["resisted"]
    resist["events"][0]["roll"] |= {"faces": [2, 5], "table": from_the_table}
    with closing(connect(old, writing=True)) as db:
        db.table("entries").update(int(resist["interaction"]), {"events": json.dumps(resist["events"])})
    expected = counts()
    expected[caster][5 - 1] += not from_the_table
    Storage(old).close()
    assert counts() == expected
