import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from bot.reports.chart import draw, drawable_name, picture
from bot.reports.story.story import Story
from bot.reports.trends import Trend, trends
from bot.rules.core.log import Person
from tests.reports.battle import Battle
from tests.rules.random_play import random_game
from tests.rules.tabletop import AGNA, ALICE, BOB, LIGHT, MOVEMENT, THEIRS, Tabletop


def test_only_what_changed_is_charted_and_the_muster_is_no_change():
    table = Tabletop()
    table.muster(f"{AGNA}; Canoness; Horror, affinity 2")
    assert picture(Story(table.log)) is None
    table.attempt("Agna", LIGHT, (6, 6))
    table.go_to(MOVEMENT, THEIRS)
    table.slay("Canoness")
    assert trends(Story(table.log)) == [
        Trend("Enemy models slain", {1: [0, 0, 1]}),
        Trend("Faith Points", {0: [3, 2, 4]}),
    ]


@pytest.mark.parametrize("last", [0, 5, 10])
def test_the_labels_of_lines_that_end_together_stay_apart(last):
    lower, upper = sorted(Trend("", {0: [10, last], 1: [0, last]}).label_heights().values())
    assert 0 <= lower <= upper - 0.19 and upper <= 1


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë", "Zoë"),
        ("Людмила", "Людмила"),
        ("🔥 Al 🔥", "Al"),
        ("𝓑𝓸𝓫", "Bob"),
        ("さくら", "Blue"),
        ("Al 龍", "Blue"),
        ("فاطمة", "Blue"),
        ("प्रिया", "Blue"),
        ("🔥", "Blue"),
    ],
)
def test_a_name_is_drawn_only_if_it_can_be_spelled(name, drawn):
    assert drawable_name(name, THEIRS) == drawn


@pytest.mark.parametrize("table", [Battle, lambda: random_game(0)], ids=["battle", "random"])
def test_any_game_can_be_drawn(table):
    log = table().log
    log.people = {**log.people, ALICE: Person(1, "<W&" * 8), BOB: Person(2, "김민준 ⚔️")}
    texts = [text.text for text in ElementTree.fromstring(draw(Story(log))).iterfind(".//{*}text")]
    assert {"<W&<W&<W&<W&<W&…", "Blue", "Enemy models slain"} <= set(texts)
    assert picture(Story(log)).startswith(b"\x89PNG")


def test_a_wide_name_is_drawn_smaller_than_a_narrow_one_of_the_same_length():
    log = Battle().log
    log.people = {ALICE: Person(1, "A" + "—" * 12), BOB: Person(2, "A" + "i" * 12)}
    sizes = re.findall(r'class="name side-." style="font-size: (\d+)px"', draw(Story(log)))
    assert list(map(int, sizes)) == [13, 26]


def test_the_picture_has_its_font():
    """resvg leaves out, with no error, any text that it has no font for."""
    log, pictures = Battle().log, set()
    for name in ("Zoë", "Zoe"):
        pictures.add(picture(Story(replace(log, people={**log.people, ALICE: Person(1, name)}))))
    assert len(pictures) == 2
