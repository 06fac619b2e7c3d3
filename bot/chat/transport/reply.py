"""The one shape that every message has."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any

import aiohttp
import discord

from bot.phrasing import clip
from bot.reports.documents import Document

# An embed holds 6,000 characters in all.
MAX_TEXT = 3900
MAX_FOOTER = 900
MAX_HEADING = 256
MAX_ROWS = 5
ROW = 5
_MAX_PINGS = 50

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # how sending one can fail

Button = dict[str, Any]
Rows = Sequence[Sequence[Button]]


class Tone(IntEnum):
    """The colour of a message. Its title always says the same in words."""

    PLAIN = 0xC9A227
    GOOD = 0x3BA55C
    BAD = 0xED4245
    WAITING = 0x5865F2
    QUIET = 0x80848E


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4


class Audience(Enum):
    PRIVATE = auto()
    PANEL = auto()  # private, and takes the place of the private message that was pressed
    PUBLIC = auto()
    IN_PLACE = auto()  # rewrites the public message that was pressed


@dataclass(slots=True)
class Reply:
    """`text` is Markdown. Users' words go there escaped, or in `byline` and `footer`, which Discord leaves plain."""

    title: str
    text: str = ""
    rows: Rows = ()
    audience: Audience = Audience.PRIVATE
    tone: Tone = Tone.PLAIN
    byline: str = ""
    footer: str = ""
    ping: Sequence[int] = ()
    document: Document | None = None
    kept: bool = False  # the bot will edit it later, so it needs the message's id

    def payload(self) -> dict[str, Any]:
        """The message as Discord's JSON, without its document."""
        embed: dict[str, Any] = {"title": clip(self.title, MAX_HEADING), "color": int(self.tone)}
        if self.text:
            embed["description"] = self.text
        if self.byline:
            embed["author"] = {"name": clip(self.byline, MAX_HEADING)}
        if self.footer:
            embed["footer"] = {"text": clip(self.footer, MAX_FOOTER)}
        if self.document and self.document.name.endswith(".png"):
            embed["image"] = {"url": f"attachment://{self.document.name}"}
        rows = [{"type": 1, "components": list(row)} for row in self.rows if row]
        payload: dict[str, Any] = {"embeds": [embed], "components": rows, "allowed_mentions": {"parse": []}}
        if ping := self.ping[:_MAX_PINGS]:
            payload["content"] = " ".join(f"<@{user}>" for user in ping)
            payload["allowed_mentions"]["users"] = list(map(str, ping))
        return payload

    def parts(self) -> dict[str, Any]:
        """The same, with its document, as arguments for any of discord.py's ways to send one."""
        payload = self.payload()
        parts = {"embed": discord.Embed.from_dict(payload["embeds"][0]), "view": _Buttons(payload["components"])}
        if self.ping:
            users = [discord.Object(user) for user in payload["allowed_mentions"]["users"]]
            parts |= {"content": payload["content"], "allowed_mentions": discord.AllowedMentions(users=users)}
        if self.document:
            parts["file"] = discord.File(self.document.source(), self.document.name)
        return parts


def button(label: str, custom_id: str, style: Style = Style.PLAIN) -> Button:
    return {"type": 2, "style": int(style), "label": clip(label, 80), "custom_id": custom_id}


def in_rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    return [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]


class _Buttons(discord.ui.View):
    """Buttons that discord.py sends and never tracks: each press is routed by its id, so none ever lapses."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def is_finished(self) -> bool:
        return True


class Form(discord.ui.Modal):
    """A box to type in, routed by its id as buttons are, so that it outlives a restart."""

    def __init__(self, custom_id: str, title: str, label: str, example: str, text: str) -> None:
        super().__init__(title=title, custom_id=custom_id)
        box: discord.ui.TextInput[Form] = discord.ui.TextInput(
            custom_id="text", style=discord.TextStyle.long, placeholder=example, default=text or None
        )
        self.add_item(discord.ui.Label(text=label, component=box))

    @staticmethod
    def text_in(submitted: discord.Interaction[Any]) -> str:
        data: Any = submitted.data
        (field,) = data["components"]
        return str((field.get("component") or field["components"][0])["value"])  # a label, or an action row

    def is_finished(self) -> bool:
        return True
