"""Uploads: encodings, containers and limits. Every roster here is synthetic."""

import struct
import subprocess
import sys
import zipfile

import pytest

from bot.armies.files import MAX_FILE, MAX_UNZIPPED
from bot.armies.text import read_army
from bot.refusal import Refusal
from tests.armies.reading import CLEAN, layout, read_file
from tests.armies.synthetic import THIRD, as_json, as_xml, force, unit, zipped

FORCE = force(THIRD, unit("Canoness", customName="Zoé"))
XML = as_xml(FORCE)
ZIP = zipped({"list.ros": XML})
NOTEPAD = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")]


def forged(archive, offset, value):
    """The zip with one field of its directory changed."""
    start = archive.index(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


@pytest.mark.parametrize(("mark", "encoding"), NOTEPAD)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [CLEAN, "Zoé", "• 5 Seraphim “Sœurs” – 110 pts"], ids=["list", "short", "curly"])
def test_text_as_notepad_saves_it(text, line_end, mark, encoding):
    assert read_file((mark + text.replace("\n", line_end)).encode(encoding)) == read_army(text)


@pytest.mark.parametrize(("mark", "encoding"), NOTEPAD)
def test_a_roster_saved_again_in_notepad(mark, encoding):
    assert read_file(f"{mark}\r\n{XML.decode()}".encode(encoding)) == read_file(XML)


@pytest.mark.parametrize(
    "files", [{"a/": "", "a/list.json": as_json(FORCE)}, {"list.ros": XML, "__MACOSX/._list.ros": "", "notes": ""}]
)
def test_the_roster_is_found_in_a_zip(files):
    assert layout(read_file(zipped(files))) == [("Zoé", 1, None)]


@pytest.mark.parametrize("text", ["[HQ] Canoness", "<@&1>"])
def test_text_may_begin_like_a_roster(text):
    assert read_file(text.encode()) == read_army(text)


REFUSED = {
    "empty": (b"", "is empty"),
    "large": (b" " * (MAX_FILE + 1), "over 5 MB"),
    "picture": (b"\x89PNG\r\n\x1a\n", "a picture"),
    "photo": (b"\xff\xd8\xff\xe0", "a picture"),
    "pdf": (b"%PDF-1.7", "a PDF"),
    "docx": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "Word"),
    "rtf": (rb"{\rtf1 Canoness}", "Word"),
    "binary": (b"\x7fELF\x02\x01\x00", "not text"),
    "fenced json": (b"```json\n" + as_json(FORCE) + b"\n```", "Upload the file itself"),
    "catalogue": (b'<catalogue name="Witch Hunters"/>', "catalogue “Witch Hunters”"),
    "zipped catalogue": (zipped({"a.cat": '<catalogue name="Orks"/>'}), "catalogue “Orks”"),
    "json catalogue": (b'{"catalogue": {"name": "Orks"}}', "catalogue “Orks”"),
    "web page": (b"<html><body>Canoness</body></html>", "no roster"),
    "web page with a doctype": (b"<!DOCTYPE html><html></html>", "no roster"),
    "other json": (b'[{"roster": 1}]', "no roster"),
    "entities": (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "entities"),
    "deep xml": (b"<roster>" + b"<a>" * 50 + b"</a>" * 50 + b"</roster>", "past 50 levels"),
    "deep json": (b'{"roster":' * 51 + b"1" + b"}" * 51, "past 50 levels"),
    "deeper json": (b"[" * 100_000, "past 50 levels"),
    "many parts": (b"[" + b"[]," * 500_000 + b"1]", "smaller roster"),
    "many forces": (as_json(*[{}] * 30_000), "smaller roster"),
    "cut xml": (XML[:-9], "damaged"),
    "cut json": (as_json(FORCE)[:-9], "damaged"),
    "cut zip": (ZIP[:-9], "damaged"),
    "bad number": (as_xml(force(THIRD, unit("Canoness", number=-1))), "damaged"),
    "encrypted": (forged(ZIP, 8, b"\x01"), "encrypted"),
    "bzip2": (zipped({"list.ros": XML}, zipfile.ZIP_BZIP2), "Unzip it"),
    "two rosters": (zipped({"a.ros": XML, "b.ros": XML}), "one roster at a time"),
}


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(data)


def test_fifty_levels_are_allowed():
    assert read_file(XML.replace(b"</roster>", b"<a>" * 49 + b"</a>" * 49 + b"</roster>")) == read_file(XML)


def test_a_zip_bomb_is_refused_whatever_its_header_claims():
    bomb = zipped({"list.ros": XML + b" " * MAX_UNZIPPED})
    with pytest.raises(Refusal, match="over 20 MB unzipped"):
        read_file(bomb)
    with pytest.raises(Refusal, match="damaged"):
        read_file(forged(bomb, 24, struct.pack("<I", len(XML))))


def _filled(part, around=(b"<roster>", b"</roster>")):
    return around[0] + part * ((MAX_UNZIPPED - 200) // len(part)) + around[1]


WIDE = "😀".encode()  # one of these makes Python keep a whole text at four bytes a character
HUNGRY = {
    "text": lambda: _filled(b"a", (WIDE, b"")),
    "one attribute": lambda: _filled(b"a", (b'<roster name="' + WIDE, b'"/>')),
    "one string": lambda: _filled(b"a", (b'{"roster":{"name":"' + WIDE, b'"}}')),
    "rule text": lambda: _filled(b"<rule>" + WIDE + b"a" * 1000 + b"</rule>"),
    "selections": lambda: _filled(
        b'<selection name="%s" customName="%s" type="%s"/>' % ((WIDE + b"a" * 220,) * 3),
        (b"<roster><selections>", b"</selections></roster>"),
    ),
    "names": lambda: _filled(
        b'<force name="%s" catalogueName="%s" customName="%s"/>' % ((WIDE + b"a" * 220,) * 3),
        (b"<roster><forces>", b"</forces></roster>"),
    ),
}
MEASURE = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (200 * 2**20,) * 2)
from bot.armies.drafts import draft_of_file
from bot.refusal import Refusal
try:
    draft_of_file(sys.stdin.buffer.read()).read()
except Refusal:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("content", HUNGRY.values(), ids=HUNGRY)
def test_the_largest_files_are_read_within_200_mib(content):
    run = subprocess.run([sys.executable, "-c", MEASURE], input=zipped({"a.ros": content()}), capture_output=True)
    assert run.stdout == b"refused\n", run.stderr
