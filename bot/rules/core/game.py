"""A game, and the entries of the log that it is made from.

Events are the stored truth, so their kinds and fields only ever grow. Each holds its outcome and the names that
it needs, so replaying one asks no rule and telling it needs no state. Players appear only as numbers: who they
are is stored apart, so that one can be forgotten.
"""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, TypeVar

from bot.dice.cup import Roll
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.table import SIDES, Table
from bot.rules.core.writer import Lines, Writer
from bot.values import Value, copy_with


class Thrown(NamedTuple):
    """Some dice, the side whose luck they are, if any, and what they were for."""

    side: int | None
    roll: Roll
    purpose: str


class Heading(Value):
    """What an entry is about. Where several of its events have one, the highest rank names it."""

    title: str
    rank: int = 1
    good: bool | None = None  # whether the dice went well, where that is the point


class Event(Value, tag_field="kind"):
    """Something that happened. One that is only an `Event` changes nothing, and stands in the log as a remark.

    Each gives the kind under which it is stored as its tag: `class Scored(TableEvent, tag="scored")`.
    """

    paragraph: ClassVar[str] = ""  # in an attack's message, a blank line goes where this changes
    counts_as_play: ClassVar[bool] = True  # whether an entry that starts with it gives its author a stake in the result

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def as_stored(self) -> "Event":
        return self

    @abstractmethod
    def tell(self, write: Writer, entry: "Entry") -> Lines: ...

    def heading(self, entry: "Entry") -> Heading | None:
        return None

    def thrown(self, own_side: int | None, entry: "Entry") -> Iterable[Thrown]:
        """Its dice, in the order drawn. `own_side` is that of the entry's author."""
        return ()


class TableEvent(Event):
    """An entry with one of these is a move, which an undo can take back."""

    begins_play: ClassVar[bool] = False  # once play has begun, the first turn cannot change hands

    @abstractmethod
    def apply(self, table: Table) -> Table: ...


class GameEvent(Event):
    """A change that no undo takes back."""

    @abstractmethod
    def apply(self, game: "Game", entry: "Entry") -> "Game": ...


class ByMaster(GameEvent, tag="by_master"):
    """Ends every entry that a moderator makes as the game's master, without a seat."""

    def apply(self, game: "Game", entry: "Entry") -> "Game":
        return copy_with(game, masters=game.masters | {entry.author}, masters_dice=game.masters_dice + entry.dice)

    def heading(self, entry: "Entry") -> Heading:
        return Heading("🎩 Game master", rank=0)

    def tell(self, write: Writer, entry: "Entry") -> Lines:
        name = write.plain(write.player(entry.author))
        yield f"🎩 {name} is a master of this game." if len(entry.events) == 1 else f"🎩 By {name}, as game master."


E = TypeVar("E")


class Entry(Value):
    """One action's events, which commit and undo together."""

    number: int
    interaction: int
    author: int
    at: int  # Unix seconds
    step: int  # this and the next three are where the game stood once it was done
    turn: int
    phase: Phase
    active: int
    events: tuple[Event, ...]
    text: str = ""  # the author's own words: a game's name, a note, a label or a reason

    def find(self, kind: type[E]) -> E | None:
        for event in self.events:
            if isinstance(event, kind):
                return event
        return None

    @property
    def is_move(self) -> bool:
        return any(isinstance(event, TableEvent) for event in self.events)

    @property
    def lead(self) -> tuple[Event, Heading]:
        """The event that the entry is about, and its heading."""
        lead = None
        for event in self.events:
            heading = event.heading(self)
            if heading and (lead is None or heading.rank > lead[1].rank):
                lead = event, heading
        assert lead, "some event has a heading"
        return lead

    def thrown(self, own_side: int | None = None) -> list[Thrown]:
        """Its dice. What a game master rolls is neither side's luck."""
        dice = [thrown for event in self.events for thrown in event.thrown(own_side, self)]
        return [thrown._replace(side=None) for thrown in dice] if dice and self.by_master else dice

    @property
    def dice(self) -> int:
        return sum(len(thrown.roll.faces) for thrown in self.thrown())

    @property
    def by_master(self) -> bool:
        return self.find(ByMaster) is not None


class Player(Value):
    side: int  # it never changes
    seated: bool = True
    played: bool = False  # until then, a player who was named is only invited
    seen: int = 0  # when they last did anything
    entries: int = 0
    dice: int = 0
    d6: tuple[int, ...] = (0,) * 6  # how often the bot has rolled them each face, undone or not


class Result(Value):
    winner: int | None
    abandoned: bool
    counts: bool  # whether it belongs in the standings


class Move(Value):
    """An entry that can be undone, and the table that it found."""

    entry: Entry
    before: Table


class Game(Value):
    table: Table = Table()
    players: Mapping[int, Player] = {}
    seated: tuple[tuple[int, ...], ...] = ((), ())  # by side, as `players` has them
    table_dice: bool = False
    past: tuple[Move, ...] = ()  # only the latest few
    checkpoints: tuple[Table, ...] = (Table(),)  # earlier tables, from which the log gives the moves before those
    entries: int = 0
    last_dice: int = 0  # the latest entry that showed any, undone or not
    last_undo: int = 0  # the number of its entry
    last_undo_at: int = 0  # Unix seconds
    last_piece: int = 0  # ids outlive an undo, so an old button never meets a new piece
    departures: int = 0
    result: Result | None = None
    masters: frozenset[int] = frozenset()  # whoever has acted as one
    masters_dice: int = 0
    earlier_armies: tuple[int, ...] = ()  # in a rematch, the sides that had an army in the game before

    @property
    def last_change(self) -> int:
        """The latest entry that changed the table, whether a move or an undo."""
        return max(self.table.entry, self.last_undo)

    @property
    def dice(self) -> int:
        return self.masters_dice + sum([player.dice for player in self.players.values()])

    @property
    def counts(self) -> bool:
        return self.result is not None and self.result.counts

    def check_in_play(self) -> None:
        if self.result:
            raise RuleRefusal("This game has ended.", Remedy.NEW_GAME)

    def side_of(self, player: int | None) -> int | None:
        known = None if player is None else self.players.get(player)
        return known.side if known and known.seated else None

    def holders(self, side: int) -> list[int]:
        return list(self.seated[side])

    def who_played(self, side: int) -> list[int]:
        return [number for number, player in self.players.items() if player.played and player.side == side]

    @property
    def invited(self) -> list[int]:
        return [number for number, player in self.players.items() if player.seated and not player.played]

    def credited(self, side: int) -> list[int]:
        """The players whose records get that side's result. Leaving removes it only if a team-mate plays on."""
        played = self.who_played(side)
        stayed = [number for number in played if self.players[number].seated]
        return stayed or played or self.holders(side)

    def outcome_for(self, player: int) -> str | None:
        """Won, drawn or lost; None where the game counts in no standings."""
        side, result = self.players[player].side, self.result
        if not (result and result.counts and player in self.credited(side)):
            return None
        if result.winner is None:
            return "drawn"
        return "won" if result.winner == side else "lost"

    def may_master(self, player: int | None, *, moderator: bool) -> bool:
        """A moderator may, unless they have ever had a seat in this game: leaving gives no power over an opponent."""
        return moderator and player not in self.players

    def sides_for(self, player: int | None, *, moderator: bool = False) -> tuple[int, ...]:
        """A player acts for their own side, and for one that nobody holds. A game master acts for both."""
        if self.may_master(player, moderator=moderator):
            return SIDES
        own = self.side_of(player)
        if own is None:
            return ()
        return (own,) if self.seated[1 - own] else (own, 1 - own)

    def with_player(self, player: int, **changes: Any) -> "Game":
        return self.with_players({**self.players, player: copy_with(self.players[player], **changes)})

    def with_players(self, players: Mapping[int, Player]) -> "Game":
        present = {number: player.side for number, player in players.items() if player.seated}
        seated = tuple(tuple(number for number in present if present[number] == side) for side in SIDES)
        return copy_with(self, players=players, seated=seated)
