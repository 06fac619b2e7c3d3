import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from bot.dice.notation import read
from bot.refusal import Refusal
from bot.reports import html_report, markdown_report, sentences
from bot.reports.markdown import plain
from bot.reports.verify import verify
from bot.rules.core.ending import End
from bot.rules.core.log import Person
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.rolls import Note, RollDice
from bot.rules.core.undo import Undo
from bot.values import copy_with
from tests.reports.files import as_csv, as_html, as_json, as_markdown
from tests.rules.random_play import random_game
from tests.rules.tabletop import AGNA, BOB, LIGHT, SEED, Tabletop

TRICKY = [
    "@everyone <@&1> **x** [a](http://b)",
    "# title",
    "- item",
    "1. first",
    "40)",
    "<script>alert(1)</script> &amp;",
    "www.example.com and https://example.com/a_b",
    "![x](y) `code` ~~gone~~ ||spoiler|| \\*",
    "=1+1",
]


def rendered(markdown):
    return MarkdownIt("gfm-like").parse(markdown)


@pytest.fixture
def played():
    table = Tabletop()
    table.muster(AGNA)
    table.attempt("Agna", LIGHT)
    table.do(Undo(), agreed_by=BOB)
    table.attempt("Agna", LIGHT, (6, 5))
    table.do(RollDice(read("3d8")), BOB, text="=HYPERLINK(1);@x")
    return table


@pytest.mark.parametrize("text", TRICKY)
def test_users_text_renders_as_nothing_but_itself(text):
    _, inline, _ = rendered(plain(text))
    assert {token.type for token in inline.children} == {"text"}
    assert "".join(token.content for token in inline.children) == text


@pytest.mark.parametrize("text", TRICKY)
def test_the_report_has_no_link_or_markup_from_a_user(played, text):
    played.entries[0] = copy_with(played.entries[0], text=text)
    played.do(Note(), text=text)
    log = played.log
    log.people = {**log.people, BOB: Person(2, text)}
    tokens = rendered(as_markdown(log).decode())
    kinds = {child.type for token in tokens for child in [token, *(token.children or [])]}
    assert not kinds & {"link_open", "image", "html_inline", "html_block", "ordered_list_open"}


def test_the_report_tells_the_game_and_marks_what_was_undone(played):
    report = as_markdown(played.log).decode()
    assert re.search(r"- ~~\*\*Agna\*\* \w+ \*\*Light.*Rolled \d \+ \d.*~~ \(undone\)", report)
    assert "Rolled 6 + 5 = **11** (table dice)." in report
    assert "### Turn 1: Alice\n\n#### Movement" in report


def test_the_csv_has_a_row_for_each_die_and_no_live_formula(played):
    rows = list(csv.DictReader(io.StringIO(as_csv(played.log).decode("utf-8-sig"))))
    assert [(row["sides"], row["table"], row["undone"]) for row in rows] == [
        *[("6", "False", "True")] * 2,
        *[("6", "True", "False")] * 2,
        *[("8", "False", "False")] * 3,
    ]
    assert rows[-1]["for"] == "'=HYPERLINK(1);'@x"


@pytest.mark.parametrize("write", [as_json, as_markdown, as_html, as_csv])
def test_the_seed_is_in_no_export_until_the_game_ends(played, write):
    assert SEED.encode() not in write(played.log)
    played.do(End(winner=1, alone=True))
    assert (SEED.encode() in write(played.log)) == (write is not as_csv)


@pytest.mark.parametrize("seed", range(5))
def test_any_game_can_be_told_and_its_dice_verify(seed):
    table = random_game(seed)
    table.do(End(winner=1, alone=True))
    write = table.write
    assert all(sentences.headline(entry, write) in sentences.lines(entry, write) for entry in table.entries)
    undone = [entry for entry in table.entries if entry.number in table.log.undone]
    only_headings = [entry for entry in undone if entry.find(PhaseBegan)]
    assert len(undone) - len(only_headings) <= as_markdown(table.log).count(b"(undone)") <= len(undone)
    assert as_html(table.log).count(b"(undone)") == as_markdown(table.log).count(b"(undone)")
    findings = verify(as_json(table.log))
    assert (findings.checked, findings.differences) == (table.game.dice, [])


def ended_export(table):
    table.do(End(winner=1, alone=True))
    return json.loads(as_json(table.log))


@pytest.mark.parametrize("entry", [2, 5])
def test_one_changed_die_fails_to_verify_undone_or_not(played, entry):
    export = ended_export(played)
    event = export["entries"][entry]["events"][0]
    faces = (event.get("roll") or event["rolls"][0])["faces"]
    faces[1] = faces[1] % 6 + 1
    (difference,) = verify(json.dumps(export).encode()).differences
    assert difference.startswith(f"Entry {entry + 1} shows")


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda export: export.update(seed="0" * 64), "not the one announced"),
        (lambda export: export["entries"].pop(2), "missing"),
        (lambda export: export["entries"][3].update(interaction="1002"), "share an interaction"),
        (lambda export: export.update(table_dice=False), "Entry 5 shows"),
    ],
)
def test_other_tampering_fails_to_verify(played, tamper, words):
    export = ended_export(played)
    tamper(export)
    assert words in verify(json.dumps(export).encode()).differences[0]


def test_verifying_needs_an_ended_game_and_checks_the_announced_hash(played):
    with pytest.raises(Refusal, match="still secret"):
        verify(as_json(played.log))
    with pytest.raises(Refusal, match="not a Faithkeeper JSON export"):
        verify(as_markdown(played.log))
    assert verify(json.dumps(ended_export(played)).encode(), "f" * 64).differences


@pytest.mark.parametrize("write", [markdown_report.report, html_report.report])
def test_a_report_is_streamed_even_within_one_turn(write):
    table = Tabletop()
    for _ in range(1000):
        table.do(Note(), text="x" * 1000)
    sizes = [len(piece) for piece in write(table.log)]
    assert max(sizes) < sum(sizes) / 4
