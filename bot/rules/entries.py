"""One action's events, which commit and undo together."""

from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.dice.cup import Roll
from bot.rules.events import AttackRolled, Event, Resisted, Rolled, RolledOff, SaintFell, Tested

E = TypeVar("E")

EVENTS = TypeAdapter(tuple[Event, ...])


class Entry(NamedTuple):
    number: int
    interaction: int
    author: int
    at: int  # Unix seconds
    step: int  # the step, and the side to play, once it is done
    active: int
    events: tuple[Event, ...]
    text: str = ""  # the author's own words: a game's name, a note, a label or a reason

    def find(self, kind: type[E]) -> E | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    @property
    def rolls(self) -> list[Roll]:
        """Every handful of dice in it, in the order drawn."""
        rolls: list[Roll] = []
        for event in self.events:
            if isinstance(event, (Rolled, RolledOff, AttackRolled)):
                rolls += event.rolls
            elif isinstance(event, (Tested, Resisted, SaintFell)) and event.roll:
                rolls.append(event.roll)
        return rolls
