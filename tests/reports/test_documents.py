import itertools
import zipfile

import pytest

from bot.refusal import Refusal
from bot.reports.documents import Destination, file_name

LINES = [f"{number},é\n" for number in range(5000)]
WHOLE = "".join(LINES).encode()


def test_an_export_that_just_fits_is_left_as_it_is(tmp_path):
    document = Destination(tmp_path, len(WHOLE)).write("big.csv", iter(LINES))
    assert (document.name, document.content.read_bytes()) == ("big.csv", WHOLE)


@pytest.mark.parametrize("limit", [len(WHOLE) - 1, len(WHOLE) // 2])
def test_an_export_too_large_to_upload_is_zipped_whole(tmp_path, limit):
    document = Destination(tmp_path, limit).write("big.csv", iter(LINES))
    assert document.name == "big.csv.zip"
    assert document.size <= limit
    with zipfile.ZipFile(document.source()) as archive:
        assert archive.read("big.csv") == WHOLE


def test_an_export_is_refused_as_soon_as_its_zip_is_too_large(tmp_path):
    with pytest.raises(Refusal, match="Even zipped"):
        Destination(tmp_path, 1000).write("endless.csv", map(str, itertools.count()))


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zoë’s Last Stand!", "zoes-last-stand-x.md"),
        ("Битва за храм", "bitva-za-khram-x.md"),
        ("../..\\etc/passwd\n.png", "etc-passwd-png-x.md"),
        ("???", "faithkeeper-x.md"),
        ("long " * 20, "long-" * 12 + "x.md"),
    ],
)
def test_any_title_makes_a_plain_file_name(title, name):
    assert file_name(title, "x.md") == name
