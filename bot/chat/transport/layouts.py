"""discord.py's views, which are slow to build. So each is filled in again for later messages of the same shape."""

from functools import lru_cache
from typing import Any

import discord
from discord import ui

from bot.values import Value

_SHAPES_KEPT = 32
_KEPT_OF_EACH = 100


class Shape(Value):
    """A box that holds the body, any lines, any file and any footer. Then rows of buttons."""

    lines: tuple[bool, ...]  # whether each has a button beside it
    file_name: str | None
    has_footer: bool
    rows: tuple[int, ...]  # how many buttons each has


class Layout(ui.LayoutView):
    """`texts` and `buttons` are its blanks, from top to bottom. Whoever takes it must fill in every one."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(timeout=None)
        self.shape = shape
        self.texts: list[ui.TextDisplay[Any]] = []
        self.buttons: list[ui.Button[Any]] = []
        self.box: ui.Container[Any] = ui.Container(self._text())
        for has_button in shape.lines:
            self.box.add_item(ui.Section(self._text(), accessory=self._button()) if has_button else self._text())
        if shape.file_name:
            self.box.add_item(_attached(shape.file_name))
        if shape.has_footer:
            self.box.add_item(self._text())
        self.add_item(self.box)
        for width in shape.rows:
            self.add_item(ui.ActionRow(*[self._button() for _ in range(width)]))
        self.shown: list[object] = [None] * len(self.buttons)  # what each button was last filled in from
        self.stop()  # so that discord.py does not keep it: all that a press needs is in its button's id

    @classmethod
    def take(cls, shape: Shape) -> "Layout":
        """No other message can have it until it is put back."""
        spare = _spare_layouts(shape)
        return spare.pop() if spare else cls(shape)

    def put_back(self) -> None:
        """Once its message is sent. One that is not put back is only built again."""
        spare = _spare_layouts(self.shape)
        if len(spare) < _KEPT_OF_EACH:
            spare.append(self)

    def _text(self) -> ui.TextDisplay[Any]:
        self.texts.append(ui.TextDisplay(""))
        return self.texts[-1]

    def _button(self) -> ui.Button[Any]:
        self.buttons.append(ui.Button(custom_id=""))
        return self.buttons[-1]


@lru_cache(maxsize=_SHAPES_KEPT)
def _spare_layouts(shape: Shape) -> list[Layout]:
    return []


def _attached(file_name: str) -> ui.Item[Any]:
    address = f"attachment://{file_name}"
    return ui.MediaGallery(discord.MediaGalleryItem(address)) if file_name.endswith(".png") else ui.File(address)
