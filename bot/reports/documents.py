"""Reads that go on to heavy work, for a worker process to run."""

import io
import re
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from anyascii import anyascii
from sqlite_utils import Database

from bot.refusal import Refusal
from bot.reports import exports, markdown_report
from bot.reports.chronicle import Chronicle, story_of
from bot.reports.honours import army_records
from bot.reports.recap import recap
from bot.reports.story.story import Story, day_at, title_of
from bot.rules.core.log import Log
from bot.storage import games, user_export
from bot.storage.campaigns import Campaign
from bot.storage.honours import ArmyRecord

_LONGEST_NAME = 60


class Document(NamedTuple):
    name: str
    content: bytes | Path  # an export may be large, so it stays on disk

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def source(self) -> Path | io.BytesIO:
        """What to upload it from."""
        return self.content if isinstance(self.content, Path) else io.BytesIO(self.content)


class Destination(NamedTuple):
    """Where an export is written, and the most bytes that Discord will take."""

    folder: Path
    limit: int

    def write(self, name: str, text: Iterator[str]) -> Document:
        """As it is if it fits, and otherwise zipped."""
        path = self.folder / name
        with path.open("wb") as file:
            size = 0
            for piece in text:
                size += file.write(piece.encode())
                if size > self.limit:
                    break
        return Document(name, path) if size <= self.limit else self._zip(path, text)

    def _zip(self, beginning: Path, rest: Iterator[str]) -> Document:
        path = self.folder / f"{beginning.name}.zip"
        with (
            path.open("wb") as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open(beginning.name, "w", force_zip64=True) as member,
            beginning.open("rb") as written,
        ):
            shutil.copyfileobj(written, member)
            for piece in rest:
                member.write(piece.encode())
                if file.tell() > self.limit:
                    break
        beginning.unlink()
        if path.stat().st_size > self.limit:
            raise Refusal("Even zipped, that is more than this server lets a bot upload. Export one game at a time.")
        return Document(path.name, path)


def game_export(db: Database, destination: Destination, game_id: int, kind: str) -> Document:
    from bot.reports import html_report  # Jinja is large, and only workers need it

    writers = {
        "markdown": markdown_report.report,
        "html": html_report.report,
        "json": exports.as_json,
        "csv": exports.as_csv,
    }
    log = games.load(db, game_id)
    return destination.write(_named_after(log, _extension(kind)), writers[kind](log))


def chronicle(db: Database, destination: Destination, campaign: Campaign, kind: str) -> Document:
    from bot.reports import html_report

    write = html_report.chronicle if kind == "html" else markdown_report.chronicle
    return destination.write(file_name(campaign.name, f"chronicle.{_extension(kind)}"), write(Chronicle(db, campaign)))


def records_of_games(db: Database, game_ids: list[int]) -> list[ArmyRecord]:
    stories = (story_of(db, game_id) for game_id in game_ids)
    return [army for story in stories if story for army in army_records(story)]


def user_data(db: Database, destination: Destination, user: int) -> Document:
    return destination.write("faithkeeper-your-data.json", user_export.as_json(db, user))


def illustrated_recap(db: Database, game_id: int) -> tuple[str, Document | None, list[ArmyRecord]]:
    """Its text and its picture. The armies' records come too, while the game has been read."""
    from bot.reports.chart import picture  # its libraries are large, and only workers need them

    story = Story(games.load(db, game_id))
    png = picture(story)
    return recap(story), Document(_named_after(story.log, "png"), png) if png else None, army_records(story)


def _extension(kind: str) -> str:
    return "md" if kind == "markdown" else kind


def _named_after(log: Log, extension: str) -> str:
    return file_name(title_of(log), f"{day_at(log.entries[0].at)}.{extension}")


def file_name(title: str, ending: str) -> str:
    """Such as "zoes-last-stand-chronicle.md". A message can show an attachment only if its name is plain ASCII."""
    words = re.findall(r"[a-z0-9]+", anyascii(title).lower().replace("'", ""))
    return f"{'-'.join(words)[:_LONGEST_NAME].rstrip('-') or 'faithkeeper'}-{ending}"
