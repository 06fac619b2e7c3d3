"""Reads that go on to heavy work, for a worker process to run."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.reports import exports
from bot.reports.markdown import plain
from bot.reports.recap import recap
from bot.storage import campaigns, games, user_export
from bot.storage.campaigns import Campaign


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


def game_export(db: Database, destination: Destination, game_id: int, extension: str) -> Document:
    write = exports.WRITERS[extension]
    return destination.write(f"faithkeeper-{game_id}.{extension}", write(games.load(db, game_id)))


def user_data(db: Database, destination: Destination, user: int) -> Document:
    return destination.write("faithkeeper-your-data.json", user_export.as_json(db, user))


def illustrated_recap(db: Database, game_id: int) -> tuple[list[str], Document]:
    from bot.reports.chart import picture  # matplotlib is large, and most workers never draw

    log = games.load(db, game_id)
    return recap(log), Document("recap.png", picture(log))


def chronicle(db: Database, destination: Destination, campaign: Campaign) -> Document:
    return destination.write("faithkeeper-chronicle.md", exports.markdown(_chronicle(db, campaign)))


def _chronicle(db: Database, campaign: Campaign) -> Iterator[str]:
    yield f"# {plain(campaign.name)}"
    if standings := campaigns.standings(db, campaign):
        rows = (f"| {plain(s.name)} | {s.played} | {s.won} | {s.drawn} | {s.lost} |" for s in standings)
        yield "\n".join(["| Player | Played | Won | Drawn | Lost |", "|---|--:|--:|--:|--:|", *rows])
    for game_id in campaigns.finished(db, campaign):
        try:
            yield from exports.report(games.load(db, game_id), "##")
        except games.Damaged:
            yield "## A game whose record is damaged"
