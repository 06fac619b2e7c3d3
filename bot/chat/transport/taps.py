"""What a button does: a tap runs its own code, and a move goes to the referee."""

from abc import ABC, abstractmethod
from typing import ClassVar

from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Form, Reply, Style
from bot.referee import Match
from bot.rules.core.ruling import ButtonAction
from bot.rules.rulebook import fingerprint


class Tap(ABC):
    """A frozen dataclass, listed in its feature's `taps`. Buttons hold its fields in order, so add new ones last."""

    verb: ClassVar[str]

    @abstractmethod
    async def answer(self, context: Context) -> Reply | Form: ...


class GameTap(ABC):
    """The same, for a tap that belongs to the game in which its button was made."""

    verb: ClassVar[str]

    @abstractmethod
    async def answer(self, context: Context, match: Match) -> Reply | Form: ...


def button(label: str, tap: Tap, style: Style = Style.PLAIN) -> Button:
    return Button(label, ButtonId(tap), style)


def game_button(label: str, match: Match, tap: GameTap, style: Style = Style.PLAIN) -> Button:
    return Button(label, ButtonId(tap, match.id), style)


def move_button(label: str, match: Match, action: ButtonAction, style: Style = Style.PLAIN, flags: str = "") -> Button:
    return Button(label, ButtonId(action, match.id, fingerprint(match.game, action), flags), style)
