from html.parser import HTMLParser

import pytest

from bot.dice.notation import read
from bot.rules.core.corrections import Edit
from bot.rules.core.ending import End
from bot.rules.core.log import Person
from bot.rules.core.rolls import Note, RollDice
from bot.rules.core.score import Score
from bot.values import copy_with
from tests.reports.battle import Battle
from tests.reports.files import as_html
from tests.rules.tabletop import AGNA, ALICE, LIGHT, OURS, Tabletop


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, text):
        self.texts.append(text)


def page_with_everything_called(text):
    table = Tabletop()
    table.entries[0] = copy_with(table.entries[0], text=text)
    table.muster(AGNA)
    table.do(Edit(table["Agna"].id, copy_with(table["Agna"].profile, name=text)))
    table.attempt(text, LIGHT, (6, 6))
    table.destroy(text)
    table.do(Score(OURS, 1))
    table.do(Note(), text=text)
    table.do(RollDice(read("d6")), text=text)
    log = table.log
    log.people = {**log.people, ALICE: Person(1, text)}
    return Page(as_html(log))


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script>", '"><img src=x>', "' onload='x", "</title>&amp; {{ 7*7 }}", "a\x02b", "戦い"]
)
def test_users_text_is_shown_as_typed_and_adds_no_markup(text):
    page = page_with_everything_called(text)
    assert page.tags == page_with_everything_called("Harmless").tags
    assert text in page.texts


def test_the_page_has_its_charts_and_folded_dice_and_nothing_to_run_or_fetch():
    html = as_html(Battle(3).log)
    tags = Page(html).tags
    assert [tag for tag, _ in tags].count("svg") == 4
    assert ("details", []) in tags
    assert not {name for tag, attributes in tags for name in (tag, *attributes)} & {"script", "link", "src", "href"}
    assert not any(remote in html for remote in (b"url(", b"@import", b"://"))


def test_an_empty_game_has_no_chart_and_says_that_it_does_not_count():
    table = Tabletop()
    table.do(End(winner=OURS, alone=True))
    html = as_html(table.log)
    assert (b"<svg" in html, b"It does not count" in html) == (False, True)
