"""Reading an upload, judged by its content: names of files are often wrong."""

import re
import zipfile
import zlib
from io import BytesIO

from bot.armies.rosters import Force, from_json, from_xml
from bot.armies.text import MAX_TEXT
from bot.decoding import decoded
from bot.refusal import Refusal

_MB = 1024 * 1024
MAX_FILE = 5 * _MB
MAX_UNZIPPED = 20 * _MB

_WANTED = "Upload a roster file (.rosz, .ros or .json) or plain text (.txt), or paste the list into /army add."
_OTHER_FILES = {
    "a picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0|MM\0\*|BM....\0\0\0\0", re.S
    ),
    "a PDF": re.compile(rb"%PDF-"),
    "a Word or other office document": re.compile(rb"\xd0\xcf\x11\xe0|\{\\rtf"),
}
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
# What stands before a roster's root. Its XML declaration may name an encoding that the file no longer has.
_PREAMBLE = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*+(?:<\?xml[^>]*>\s*|(?=[<{]))")
_XML = re.compile(rb"<[?!a-zA-Z]")
_JSON = re.compile(rb'\{|\[\s*[\[{"]')
_BINARY = re.compile(r"[\x00-\x08\ufffd]")


def open_file(data: bytes) -> str | Force:
    """The army text, or the BattleScribe or New Recruit roster, in a file that may be zipped."""
    if len(data) > MAX_FILE:
        raise Refusal(f"That file is over {MAX_FILE // _MB} MB. Upload the zipped roster (.rosz), or a smaller list.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        data = _unzipped(data)
    if not data:
        raise Refusal(f"That file is empty. {_WANTED}")
    for kind, signature in _OTHER_FILES.items():
        if signature.match(data):
            raise Refusal(f"That is {kind}, which cannot be read as a list. {_WANTED}")
    # Only an app writes a larger file, always in UTF-8, and as text it could take four times the memory.
    if len(data) <= MAX_FILE:
        data = decoded(data).encode()
    data = _PREAMBLE.sub(b"", data, count=1)
    if _XML.match(data):
        return from_xml(data)
    if _JSON.match(data):
        return from_json(data)
    text = data[: 4 * MAX_TEXT + 4].decode(errors="replace")  # enough to be refused if it is too long
    if _BINARY.search(text):
        raise Refusal(f"That file is not text, or not saved as UTF-8. {_WANTED}")
    return text


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive, archive.open(_member(archive)) as member:
            content = member.read(MAX_UNZIPPED + 1)  # the header may lie about the size
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise Refusal("That zip is damaged or cut short. Save the roster again, and upload it.") from None
    if len(content) > MAX_UNZIPPED:
        raise Refusal(f"That file is over {MAX_UNZIPPED // _MB} MB unzipped. Upload a smaller roster.")
    return content


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    if not _OFFICE_PARTS.isdisjoint(archive.namelist()):
        raise Refusal(f"That is a Word or other office document, which cannot be read as a list. {_WANTED}")
    files = [one for one in archive.infolist() if not one.filename.endswith("/") and "__MACOSX" not in one.filename]
    files = [one for one in files if one.filename.lower().endswith(".ros")] or files
    if len(files) != 1:
        raise Refusal(f"That zip holds {len(files)} files. Upload one roster at a time.")
    if files[0].flag_bits & 1:
        raise Refusal("That zip is encrypted. Upload the roster without a password.")
    # zipfile cannot stop the other methods partway, so the size limit would not hold.
    if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("That zip is compressed in a way that rosters are not. Unzip it, and upload the roster.")
    return files[0]
