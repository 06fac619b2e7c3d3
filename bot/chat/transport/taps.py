"""What a button does: a tap runs its own code, and a move goes to the referee."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar

from bot.chat.transport.button_ids import ButtonId
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Button, Form, Reply, Style
from bot.match import Match
from bot.phrasing import clip
from bot.rules.core.ruling import ButtonAction
from bot.rules.rulebook import fingerprint
from bot.values import Value

_MAX_NAME_ON_BUTTON = 10


class Tap(Value):
    """Each is listed in its feature's `taps`. Buttons hold its fields in order, so add new ones last."""

    verb: ClassVar[str]

    @abstractmethod
    async def answer(self, context: Context) -> Reply | Form: ...


class GameTap(Value):
    """The same, for a tap that belongs to the game in which its button was made."""

    verb: ClassVar[str]
    in_any_game: ClassVar[bool] = False  # it names nothing of that game, so it serves the channel's latest instead

    @abstractmethod
    async def answer(self, context: Context, match: Match) -> Reply | Form: ...

    def useful_to(self, match: Match) -> Collection[int] | None:
        """The sides that it has anything to offer; no other is shown its button. None if it is for onlookers too."""
        return None

    def is_useful(self, match: Match, sides: Sequence[int]) -> bool:
        """To someone who acts for those sides."""
        served = self.useful_to(match)
        return served is None or any(side in served for side in sides)


def button(label: str, tap: Tap, style: Style = Style.PLAIN) -> Button:
    return Button(label, ButtonId(tap), style)


def game_button(label: str, match: Match, tap: GameTap, style: Style = Style.PLAIN) -> Button:
    for_the_latest_game = tap.in_any_game and not match.game.result  # a recap stays about its own game
    return Button(label, ButtonId(tap, None if for_the_latest_game else match.id), style)


def shared_button(label: str, match: Match, tap: GameTap, style: Style = Style.PLAIN) -> list[Button]:
    """For a message that both sides see: none if neither can use it, and with a name on it if only one can."""
    sides = () if match.game.result else tap.useful_to(match)
    assert sides is not None, "one that is for onlookers too needs only game_button"
    if len(sides) == 1 and all(match.game.seated):
        (only_side,) = sides
        label += f" ({clip(match.write.side(only_side), _MAX_NAME_ON_BUTTON)})"
    return [game_button(label, match, tap, style)] if sides else []


def move_button(label: str, match: Match, action: ButtonAction, style: Style = Style.PLAIN, flags: str = "") -> Button:
    return Button(label, ButtonId(action, match.id, fingerprint(match.game, action), flags), style)
