"""Reads that go on to heavy work, for a worker process to run."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.reports import exports
from bot.reports.markdown import plain
from bot.reports.recap import recap
from bot.storage import campaigns, games, privacy
from bot.storage.campaigns import Campaign


class Document(NamedTuple):
    name: str
    content: bytes

    def within(self, limit: int) -> "Document":
        """As it is if Discord will take it, and otherwise zipped."""
        if len(self.content) <= limit:
            return self
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(self.name, self.content)
        if packed.tell() > limit:
            raise Refusal("Even zipped, that is more than this server lets a bot upload. Export one game at a time.")
        return Document(f"{self.name}.zip", packed.getvalue())


def game_export(db: Database, game_id: int, extension: str, limit: int) -> Document:
    write = exports.WRITERS[extension]
    return Document(f"faithkeeper-{game_id}.{extension}", write(games.load(db, game_id))).within(limit)


def user_export(db: Database, user: int, limit: int) -> Document:
    return Document("faithkeeper-your-data.json", privacy.export(db, user)).within(limit)


def illustrated_recap(db: Database, game_id: int) -> tuple[list[str], Document]:
    from bot.reports.chart import picture  # matplotlib is large, and most workers never draw

    log = games.load(db, game_id)
    return recap(log), Document("recap.png", picture(log))


def chronicle(db: Database, campaign: Campaign, limit: int) -> Document:
    return Document("faithkeeper-chronicle.md", exports.markdown(_chronicle(db, campaign))).within(limit)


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
