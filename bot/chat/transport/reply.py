"""The one shape that every message has, and its form as Discord's Components V2."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ButtonStyle, ui

from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.layouts import Layout, Shape
from bot.phrasing import clip
from bot.reports.documents import Document
from bot.reports.markdown import as_typed, bold, fit, plain
from bot.values import Value

MAX_TEXT = 2900  # what is sure to fit beside a title, a byline and a footer
MAX_BYLINE = 256
MAX_ROWS = 5
ROW = 5
_MAX_MESSAGE = 4000  # Discord's limit on all of a message's text
_MAX_FOOTER = 700
_MAX_TITLE = 200
_MAX_LABEL = 80
_MAX_PINGS = 10
_SMALL = "-# "

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # how sending one can fail


class Tone(IntEnum):
    """The colour of a message. Its title always says the same in words."""

    PLAIN = 0xC9A227
    GOOD = 0x3BA55C
    BAD = 0xED4245
    WAITING = 0x5865F2
    QUIET = 0x80848E


class Style(Enum):
    PRIMARY = ButtonStyle.primary
    PLAIN = ButtonStyle.secondary
    GOOD = ButtonStyle.success
    DANGER = ButtonStyle.danger


class Audience(Enum):
    PRIVATE = auto()
    PANEL = auto()  # private, and takes the place of the private message that was pressed
    PUBLIC = auto()
    IN_PLACE = auto()  # rewrites the public message that was pressed


class Button(Value):
    label: str
    id: ButtonId
    style: Style = Style.PLAIN


Rows = Sequence[Sequence[Button]]


def in_rows(buttons: Sequence[Button], width: int = ROW) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


class Line(NamedTuple):
    """Markdown with a button beside it, which takes 3 of a message's 40 components."""

    text: str
    button: Button | None = None


class Footer(NamedTuple):
    """Plain text. A footer that is only a string is all small print."""

    in_bold: Sequence[str] = ()
    small_print: Sequence[str] = ()


@dataclass(slots=True)
class Reply:
    """`text` is Markdown, so users' words go into it escaped. The title, byline and footer are escaped here."""

    title: str
    text: str = ""
    rows: Rows = ()
    audience: Audience = Audience.PRIVATE
    tone: Tone = Tone.PLAIN
    byline: str = ""
    footer: Footer | str = ""
    ping: Sequence[int] = ()
    document: Document | None = None
    lines: Sequence[Line] = ()  # after the text

    @property
    def buttons(self) -> list[Button]:
        return [line.button for line in self.lines if line.button] + [button for row in self.rows for button in row]

    def parts(self) -> dict[str, Any]:
        """The arguments for any of discord.py's ways to send a message."""
        parts: dict[str, Any] = {"view": self._view()}
        if self.ping:
            parts["allowed_mentions"] = self.allowed_mentions
        if self.document:
            parts["file"] = discord.File(self.document.source(), self.document.name)
        return parts

    def edit_parts(self) -> dict[str, Any]:
        """The same for an edit, which must clear whatever the message had that Components V2 do not allow."""
        parts = self.parts()
        attachments = [parts.pop("file")] if self.document else []
        return {**parts, "content": None, "embeds": [], "attachments": attachments}

    @property
    def mentions(self) -> str:
        return " ".join(f"<@{user}>" for user in self.ping[:_MAX_PINGS])

    @property
    def allowed_mentions(self) -> discord.AllowedMentions:
        return discord.AllowedMentions(users=[discord.Object(user) for user in self.ping[:_MAX_PINGS]])

    def _view(self) -> Layout:
        footer, rows = self._footer(), tuple(map(len, filter(None, self.rows)))
        lines = tuple([line.button is not None for line in self.lines])
        layout = Layout.take(Shape(lines, self.document and self.document.name, bool(footer), rows))
        layout.box.accent_colour = int(self.tone)
        below = [line.text for line in self.lines] + ([footer] if footer else [])
        for blank, text in zip(layout.texts, [self._body(sum(map(len, below))), *below], strict=True):
            blank.content = text
        for place, button in enumerate(self.buttons):
            if layout.shown[place] != button:  # most results have the same few
                _fill_in(layout.buttons[place], button)
                layout.shown[place] = button
        return layout

    def _body(self, characters_below: int) -> str:
        heading = f"### {plain(clip(self.title, _MAX_TITLE))}"
        if self.byline:
            heading = f"{_SMALL}{plain(clip(self.byline, MAX_BYLINE))}\n{heading}"
        mentions = self.mentions
        room = _MAX_MESSAGE - len(heading) - len(mentions) - characters_below - 2
        return "\n".join(filter(None, [heading, fit(self.text.split("\n"), room), mentions]))

    def _footer(self) -> str:
        in_bold, small_print = Footer((), self.footer.splitlines()) if isinstance(self.footer, str) else self.footer
        return fit([*map(bold, in_bold), *[_SMALL + plain(line) for line in small_print]], _MAX_FOOTER)


def _fill_in(blank: ui.Button[Any], button: Button) -> None:
    blank.label = clip(button.label, _MAX_LABEL)
    blank.custom_id = str(button.id)
    blank.style = button.style.value


def byline_of(message: discord.Message) -> str:
    """A sent reply's byline, as it was given."""
    for box in message.components:
        if isinstance(box, discord.Container) and isinstance(text := box.children[0], discord.TextDisplay):
            first_line = text.content.partition("\n")[0]
            if first_line.startswith(_SMALL):
                return as_typed(first_line.removeprefix(_SMALL))
    return ""


class Form(ui.Modal):
    """A box to type in, routed by its id as buttons are, so that it outlives a restart."""

    def __init__(
        self, form_id: ButtonId, title: str, label: str, example: str, text: str, *, required: bool = True
    ) -> None:
        super().__init__(title=title, custom_id=str(form_id))
        box: ui.TextInput[Form] = ui.TextInput(
            custom_id="text", style=discord.TextStyle.long, placeholder=example, default=text or None, required=required
        )
        self.add_item(ui.Label(text=label, component=box))
        self.stop()  # so that discord.py does not keep it

    @staticmethod
    def text_in(submitted: discord.Interaction[Any]) -> str:
        data: Any = submitted.data
        field = data["components"][0]
        return str((field.get("component") or field["components"][0]).get("value") or "")  # a label, or an action row
