import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.dice.notation import read, read_with_macros
from bot.names import name_key
from bot.storage.database import Storage
from bot.storage.file import connect
from bot.storage.migrations.macro_notation import respelt
from bot.storage.saved_items import MACROS

RELEASE = Path(__file__).parents[1] / "releases" / "1.0.0.sqlite"
USER = 77


@pytest.mark.parametrize(
    ("stored", "dice", "label"),
    [
        # The dice and the label are what release 1.0.0 read.
        ("1d6rr<3", "1d6r<3", ""),
        ("10 3+ RR1 4+ Hurray", "10d6 3+ reroll 1s 4+", "Hurray"),
        ("5d10!!k3", "5d10!kh3", ""),
        ("3d6!>4", "3d6! >4", ""),
        ("3d6 !!", "3d6", "!"),
        ("d6 3+ 2+", "1d6 3+ 2+", ""),
        ("scatter; 2x d6+1 3+ 2+", "scatter; 2x 1d6 3+ +1 2+", ""),
        ("d3 hits 2+", "1d3 2+", ""),
        ("20 3+ t4", "20d6 3+ 4+", ""),
        ("20 3+ 4++", "20d6 3+ 4+", ""),
        ("12 3+ 4+ Twin-linked bolters", "12d6 3+ 4+", "Twin-linked bolters"),
        ("12 3+ 4+ no save", "12d6 3+ 4+", "no save"),
        ("20 3+ 4+ reroll failed hits", "20d6 3+ 4+ reroll misses", "hits"),
        ("2d20kh ie", "2d20kh1", "ie"),
        ("2d6+1 kh", "2d6+1", "kh"),
        ("2d6; d% rending", "2d6; 1d100", "rending"),
        ("2d6 # charge; 1d6 # run", "2d6", "charge, 1d6 # run"),
        ("2d6 rending " + "a" * 188, "2d6", "rending " + "a" * 188),
    ],
)
def test_a_macro_rolls_what_it_did(stored, dice, label):
    reading = read(respelt(stored))
    assert (reading.dice, reading.label) == (dice, label)


@pytest.mark.parametrize("stored", ["D20+4 Perception", "20 3+ 4+ 5++", "10d6 t4", "10wh4+ ! arrr!!", "d6; d8 # both"])
def test_a_macro_that_means_the_same_is_left_as_typed(stored):
    assert respelt(stored) == stored


async def test_an_upgrade_keeps_every_macro_within_reach(tmp_path):
    path = Path(shutil.copy(RELEASE, tmp_path))
    saved = {"lascannon": "d6 3+ 2+", "ld 9-1": "ld 7", "my ld 9-1": "ld 6", "bolters": "20 3+ 4+"}
    with closing(connect(path, writing=True)) as db:
        for name, dice in saved.items():
            db.execute(
                "INSERT INTO shelves VALUES (?, 'macro', ?, ?, ?)", [USER, name_key(name), name, json.dumps(dice)]
            )
    with closing(Storage(path)) as storage:
        macros = await storage.read(MACROS.everything, USER)
    assert macros == {"lascannon": "1d6 3+ 2+", "my my ld 9-1": "ld 7", "my ld 9-1": "ld 6", "bolters": "20 3+ 4+"}
    assert read_with_macros("my my ld 9-1", macros).dice == "2d6<=7"
