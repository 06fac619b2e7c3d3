"""What every rule works with: an action, who asks for it, the table as it changes, and the dice."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar

from bot.dice.cup import Cup, Roll
from bot.rules.core.game import ByMaster, Entry, Event, Game, GameEvent
from bot.rules.core.pieces import Effect, Piece, Unit
from bot.rules.core.refusals import (
    NeedsConsent,
    NotYetMaster,
    Objection,
    Remedy,
    RuleRefusal,
    not_playing,
    not_your_tap,
)
from bot.rules.core.replay import apply
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer
from bot.values import Value, copy_with

Faces = tuple[int, ...]  # as rolled on the table; empty when the bot rolls


class Actor(Value):
    player: int
    moderator: bool = False


class Request(Value):
    """Who asks for an action, when, and what they or others have confirmed."""

    actor: Actor
    at: int = 0  # Unix seconds
    overrule: bool = False
    keep_waiting: bool = False  # the phase may move on although an exchange waits
    agreed_by: Actor | None = None
    tapped: bool = False  # unlike a typed command, a tap can be a slip


class Action(Value):
    """What a player can ask for. A slash command and a button build the same action."""

    allowed_when_full: ClassVar[bool] = False
    allowed_after_end: ClassVar[bool] = False

    @abstractmethod
    def decide(self, ruling: "Ruling") -> None:
        """Record what happens, or raise a Refusal."""


class ButtonAction(Action):
    """An action that a button can carry. The button holds its verb, then its fields in order: add new ones last."""

    verb: ClassVar[str]
    stale: ClassVar[str]  # why the button no longer works, once what it relies on has changed

    @abstractmethod
    def relies_on(self, game: Game) -> Hashable:
        """The facts that the button takes for granted, as numbers and text. Doing the action must change them.

        A double tap arrives as two presses, and a button can be pressed days late. Other moves should not spoil it.
        """


# By the kind of event. Each sees one as it is recorded, and may add events of its own.
Answers = Mapping[type[Event], Callable[["Ruling", Any], None]]


class RuleSet(Value):
    actions: Sequence[type[ButtonAction]]
    events: Sequence[type[Event]]
    answers: Answers = {}  # noqa: RUF012, since each Value gets its own
    open_effects: Callable[[Table, Unit], Sequence[Effect]] = lambda table, unit: ()  # what a unit could gain now


class Agreed(GameEvent, tag="agreed"):
    player: int

    def apply(self, game: Game, entry: Entry) -> Game:
        # Agreeing to the result gives a player a stake in it.
        return game.with_player(self.player, played=True) if game.counts else game

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.plain(write.player(self.player))} agreed."


class Overruled(Event, tag="overruled"):
    objections: tuple[str, ...]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        who = write.plain(write.player(entry.author))
        yield f"⚠️ {write.bold('Overruled')} by {who}: {write.plain(' '.join(self.objections))}"


class Ruling:
    """One action being decided. Events take effect on `table` as they are recorded."""

    def __init__(self, game: Game, request: Request, cup: Cup, rule_sets: Sequence[RuleSet]) -> None:
        self.game, self.request, self.cup, self._rule_sets = game, request, cup, rule_sets
        self.table = copy_with(game.table, entry=game.entries + 1, at=request.at)
        self.player = request.actor.player
        self._events: list[Event] = []
        self._remarks: list[Agreed | Overruled] = []
        self._as_master = False
        self._table_faces: Faces = ()
        self._faces_used = 0

    def record(self, event: Event) -> None:
        self._events.append(event)
        self.table = apply(self.table, event)
        for rule_set in self._rule_sets:
            if type(event) in rule_set.answers:
                rule_set.answers[type(event)](self, event)

    def finish(self) -> tuple[Event, ...]:
        if self._faces_used != len(self._table_faces):
            raise self._wrong_number_of_faces()
        events = (*self._events, *self._remarks)
        return (*events, ByMaster()) if self._as_master else events

    def open_effects(self, table: Table, unit: Unit) -> list[Effect]:
        """What the unit could still gain on that table, under any rule set."""
        return [effect for rule_set in self._rule_sets for effect in rule_set.open_effects(table, unit)]

    def as_master(self) -> bool:
        """Whether the asker acts as the game's master. If so, the entry will say so."""
        request = self.request
        if not self.game.may_master(self.player, moderator=request.actor.moderator):
            return False
        if request.tapped and self.player not in self.game.masters:
            raise NotYetMaster
        self._as_master = True
        return True

    def check_takes_part(self) -> None:
        """For what any player may do, and a game master too."""
        if not self.as_master():
            self.own_side()

    def own_side(self) -> int:
        """For what only a player may do."""
        side = self.game.side_of(self.player)
        if side is None:
            raise not_playing()
        return side

    def acts_for(self, side: int, refusal: str = "That is for the other side's player to do.") -> None:
        self.check_takes_part()
        if side not in self.game.sides_for(self.player, moderator=self.request.actor.moderator):
            raise RuleRefusal(refusal)

    def own_piece(self, piece_id: int, *, on_table: bool = True) -> Piece:
        piece = self.table.present(piece_id) if on_table else self.table.piece(piece_id)
        self.acts_for(piece.side, f"That is the other side's piece ({piece.name}), so its player has to do it.")
        return piece

    def free_piece(self, piece_id: int, *, on_table: bool = True) -> Piece:
        """One's own piece, about to be changed."""
        piece = self.own_piece(piece_id, on_table=on_table)
        self.check_unlocked(piece)
        return piece

    def check_unlocked(self, piece: Piece) -> None:
        """F12: a piece in an opposed roll cannot be changed."""
        exchange = self.table.locked_by
        if exchange and exchange.holds(self.table, piece):
            raise RuleRefusal(f"{piece.name} cannot change during {exchange.name}. Settle that first.", Remedy.ANSWER)

    def object_if_waiting(self, piece: Piece) -> None:
        """Losses recorded by hand while an attack waits could dodge its wounds, or be taken twice."""
        for exchange in self.table.waiting:
            if exchange.holds(self.table, piece):
                self.object_if([f"Answer {exchange.name} first: it is unfinished, and involves {piece.name}."])
                return

    def object_if(self, objections: Sequence[str], fits: Sequence[int] = ()) -> None:
        if objections and not self.request.overrule:
            raise Objection(objections, fits)
        if objections:
            self._remarks.append(Overruled(tuple(objections)))

    def needs_consent(self, players: Sequence[int], about: int, *, or_moderator: bool = False) -> None:
        agreed_by = self.request.agreed_by
        if not players:
            return
        if agreed_by is None:
            raise NeedsConsent(players, about)
        if agreed_by.player not in players and not (or_moderator and agreed_by.moderator):
            raise not_your_tap()
        self._remarks.append(Agreed(agreed_by.player))

    def needs_other_side(self, master_stands_for: int) -> None:
        """The consent of the asker's opponent. A game master has none, and so asks in one side's place."""
        side = master_stands_for if self.as_master() else self.own_side()
        self.needs_consent(self.game.holders(1 - side), side)

    def use_table_dice(self, faces: Faces) -> None:
        """Faces that the player rolled, for `roll` to hand out."""
        if faces and not self.game.table_dice:
            raise RuleRefusal("The bot rolls in this game, so leave out dice. Table dice are chosen as a game starts.")
        if wrong := [face for face in faces if not 1 <= face <= 6]:
            raise RuleRefusal(f"A D6 has no {wrong[0]}. Give each face from 1 to 6, such as 4 3.")
        self._table_faces = faces

    def roll(self, count: int) -> Roll:
        if not self._table_faces:
            return self.cup.roll(count)
        start = self._faces_used
        self._faces_used += count
        if self._faces_used > len(self._table_faces):
            raise self._wrong_number_of_faces()
        return Roll(6, self._table_faces[start : self._faces_used], table=True)

    def _wrong_number_of_faces(self) -> RuleRefusal:
        if not self._faces_used:
            return RuleRefusal("Nothing is rolled for that, so leave out dice.")
        given = len(self._table_faces)
        return RuleRefusal(f"That roll is {self._faces_used}D6, and you gave {given}. Give one face for each die.")
