"""The ways in which the rules say no. They give the cause, and leave it to chat to offer the way forward."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.refusal import Refusal


class Remedy(Enum):
    """What the player can do about a refusal."""

    JOIN_GAME = auto()
    END_GAME = auto()
    NEW_GAME = auto()
    CHANGE_PHASE = auto()
    EDIT = auto()
    ADJUST = auto()
    RETURN = auto()
    JOIN_UNIT = auto()
    CASUALTY = auto()
    ANSWER = auto()


class RuleRefusal(Refusal):
    def __init__(self, cause: str, remedy: Remedy | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy


class Objection(Refusal):
    """A game rule says no, and the player may overrule it. At the steps in `fits`, no rule would."""

    def __init__(self, objections: Sequence[str], fits: Sequence[int] = ()) -> None:
        super().__init__(" ".join(objections))
        self.fits = fits


class StillWaiting(Refusal):
    """The phase would move on while an exchange waits for its answer. The player may confirm that."""


class NotYetMaster(Refusal):
    """A moderator who was only watching has tapped one of the players' buttons."""

    def __init__(self) -> None:
        super().__init__("You are only watching this game, so that tap did nothing.")


class NeedsConsent(Refusal):
    """One of these players has to agree first. `about` is the side that the request is made for."""

    def __init__(self, players: Sequence[int], about: int) -> None:
        super().__init__("That needs a tap from another player.")
        self.players, self.about = players, about


def not_playing() -> RuleRefusal:
    return RuleRefusal("You are not playing in this game.", Remedy.JOIN_GAME)


def not_your_tap() -> RuleRefusal:
    return RuleRefusal("That tap is not yours to give. It waits for the player who was asked.")
