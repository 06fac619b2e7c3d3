"""Armies and games stored by release 1.0.0 gain their combat figures."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.armies.text import read_army
from bot.rules.core.profiles import Army
from bot.storage.database import Storage
from tests.test_releases import holds

RELEASE = Path(__file__).parent.parent / "releases/1.0.0.sqlite"
STORED_THEN = {
    *("name", "kind", "models", "sororitas", "faithful", "faith_points", "celestine", "litanies", "simulacrum"),
    *("cloak", "leadership", "strength", "weapon_strength", "initiative", "save", "faith", "affinity", "destiny"),
    *("pools_faith", "powers", "actions"),
}


def rows(path, sql, *parameters):
    with closing(sqlite3.connect(path)) as db, db:
        return [json.loads(text) for (text,) in db.execute(sql, parameters)]


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(RELEASE, tmp_path))


def migrated(database, text):
    """The pieces of that army, had 1.0.0 saved it."""
    army = json.loads(msgspec.json.encode(read_army(text).army))
    for recruit in army:
        then = {name: value for name, value in recruit["profile"].items() if name in STORED_THEN}
        recruit["profile"] = then | {"save": None if then["save"] == 7 else then["save"]}
    rows(database, "UPDATE shelves SET content = ? WHERE shelf = 'army'", json.dumps(army))
    Storage(database).close()
    (now,) = rows(database, "SELECT content FROM saved_items WHERE kind = 'army'")
    assert holds(now, army)
    return [recruit.profile for recruit in msgspec.convert(now, Army)]


@pytest.mark.parametrize(
    "text",
    [
        *("Canoness, cloak", 'Canoness "Zoé", ld 8', 'Palatine "Ione"', 'Saint Celestine "She"', 'Inquisitor "Vex"'),
        *('10 Battle Sisters "Agna", veteran', '8 Seraphim "Seraphim 2", veteran', "5 Celestians", '5 Repentia "Sin"'),
        *("Rhino", "Exorcist 2"),
    ],
)
def test_a_known_entry_becomes_what_army_text_gives_today(database, text):
    assert migrated(database, text) == [recruit.profile for recruit in read_army(text).army]


def test_a_piece_that_could_be_two_entries_gains_only_what_they_share(database):
    (squad,) = migrated(database, '8 Seraphim "Wings"')
    assert (squad.toughness, squad.weapon_skill, squad.weapons, squad.hits_on) == (3, 4, None, None)


@pytest.mark.parametrize("text", ["20 Cultists", '"Canoness"', "6 Militants, sororitas, faithful, ld 9"])
def test_a_plain_piece_gains_nothing(database, text):
    assert migrated(database, text) == [recruit.profile for recruit in read_army(text).army]


def test_musters_and_edits_gain_figures_and_lose_nothing(database):
    sql = "SELECT events FROM entries WHERE instr(events, '\"profile\":') ORDER BY interaction"
    then = rows(database, sql)
    Storage(database).close()
    now = rows(database, sql)
    assert holds(now, then)
    events = [event for entry in now for event in entry]
    mustered = {piece["profile"]["name"]: piece["profile"] for event in events for piece in event.get("pieces", [])}
    edited = {event["profile"]["name"]: event["profile"] for event in events if event["kind"] == "edited"}
    assert [mustered[name]["wounds"] for name in ("Canoness", "Saint Celestine", "Agna Priest")] == [3, 3, 2]
    assert (edited["Zoë"]["attacks"], edited["Zoë Veteran"]["attacks"]) == (1, 2)
