"""Sealed rolls and notes. Each is decided when it is sealed, and enters the log only when it is revealed.

So nothing that reads the log has a secret to keep. The entry carries the interaction that sealed it, from which its
dice were drawn, and so they are checked like any others.
"""

from collections.abc import Iterable

from bot.rules.core.game import Entry, Event, Game
from bot.rules.core.log import Person
from bot.rules.core.profiles import Phase
from bot.rules.core.rolls import Rolled
from bot.rules.core.writer import Lines, Writer
from bot.values import Value, copy_with


class Secret(Value):
    id: int  # the interaction that sealed it
    author: Person
    reader: int | None  # the one user who may look at it and reveal it, until they ask to be forgotten
    text: str  # the note, or the roll's label
    events: tuple[Event, ...] = ()
    game: int | None = None
    revealed: bool = False


class WasSealed(Event, tag="was_sealed"):
    """Where the game stood when the entry's roll was made, or its note written."""

    turn: int
    phase: Phase
    after_entry: int

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"🔓 It was sealed in turn {self.turn}, in the {self.phase.title()} phase."


def sealed_events(entry: Entry) -> tuple[Event, ...]:
    """What is kept of an entry that is held back from the log."""
    return (*entry.events, WasSealed(entry.turn, entry.phase, entry.number - 1))


def with_sealed_dice(game: Game, secrets: Iterable[Secret]) -> Game:
    """Somebody can look at a sealed roll, so undoing a move from before it takes consent, as with any other dice."""
    rolls = [secret for secret in secrets if isinstance(secret.events[0], Rolled)]
    sealed_after = [event.after_entry for roll in rolls for event in roll.events if isinstance(event, WasSealed)]
    return copy_with(game, last_dice=max([game.last_dice, *sealed_after]))


def revealed_entry(game: Game, secret: Secret, author: int, at: int) -> Entry:
    table = game.table
    return Entry(
        game.entries + 1, secret.id, author, at, table.step, table.turn, table.phase, table.active,
        secret.events, secret.text,
    )  # fmt: skip
