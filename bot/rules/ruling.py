"""What every rule works with: who asks, the table as it changes, the dice, and the ways to say no."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.cup import Cup, Roll
from bot.refusal import Refusal
from bot.rules.actions import Action, Faces
from bot.rules.events import Agreed, AttackDropped, Changed, Event, Overruled, Store
from bot.rules.fold import apply
from bot.rules.state import Game, Piece

NOT_PLAYING = "You are not playing in this game. Ask for a seat with /game join."
NOT_YOUR_TAP = "That tap is not yours to give. It waits for the player who was asked."


class Actor(NamedTuple):
    player: int
    moderator: bool = False


class Request(NamedTuple):
    action: Action
    actor: Actor
    at: int = 0  # Unix seconds
    overrule: bool = False
    agreed_by: Actor | None = None


class Objection(Refusal):
    """A game rule says no, and the player may overrule it. At the steps in `fits`, no rule would."""

    def __init__(self, objections: Sequence[str], fits: Sequence[int] = ()) -> None:
        super().__init__(" ".join(objections))
        self.fits = fits


class NeedsConsent(Refusal):
    """One of these players has to agree first. `about` is the side that the request is made for."""

    def __init__(self, players: Sequence[int], about: int) -> None:
        super().__init__("That needs a tap from another player.")
        self.players, self.about = players, about


class Ruling:
    """One request being decided. Events take effect on `table` as they are recorded."""

    def __init__(self, game: Game, request: Request, cup: Cup) -> None:
        self.game, self.request, self.cup = game, request, cup
        self.table = game.table
        self.player = request.actor.player
        self.events: list[Event] = []
        self.remarks: list[Agreed | Overruled] = []

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.table = apply(self.table, event)

    def change(self, store: Store, piece: Piece, by: int) -> None:
        if by:
            before = getattr(self.table.pieces[piece.id], store.value)
            self.record(Changed(store, piece.side, piece.ref, before, before + by))

    def change_pool(self, side: int, by: int) -> None:
        if by:
            before = self.table.faith_points[side]
            self.record(Changed(Store.FAITH_POINTS, side, None, before, before + by))

    def drop_attack(self, side: int) -> None:
        if attack := self.table.attacks[side]:
            self.record(AttackDropped(attack.unit, side))

    def own_side(self) -> int:
        side = self.game.side_of(self.player)
        if side is None:
            raise Refusal(NOT_PLAYING)
        return side

    def acts_for(self, side: int, refusal: str = "That is for the other side's player to do.") -> None:
        if side != self.own_side() and self.game.holders(side):
            raise Refusal(refusal)

    def own_piece(self, piece_id: int, *, on_table: bool = True) -> Piece:
        piece = self.table.present(piece_id) if on_table else self.table.piece(piece_id)
        self.acts_for(piece.side, f"{piece.name} is the other side's piece, so its player has to do that.")
        return piece

    def free_piece(self, piece_id: int, *, on_table: bool = True) -> Piece:
        """One's own piece, about to be changed. F12: not while it is in an opposed roll."""
        piece = self.own_piece(piece_id, on_table=on_table)
        if contest := self.table.contest:
            rolling = (self.table.unit_of(self.table.pieces[i]) for i in (contest.caster, contest.target))
            if any(piece in unit.members for unit in rolling):
                raise Refusal(f"{piece.name} is in the opposed roll over {contest.power}. Settle that first.")
        return piece

    def object_if(self, objections: Sequence[str], fits: Sequence[int] = ()) -> None:
        if objections and not self.request.overrule:
            raise Objection(objections, fits)
        if objections:
            self.remarks.append(Overruled(tuple(objections)))

    def needs_consent(self, players: Sequence[int], about: int, *, or_moderator: bool = False) -> None:
        agreed_by = self.request.agreed_by
        if not players:
            return
        if agreed_by is None:
            raise NeedsConsent(players, about)
        if agreed_by.player not in players and not (or_moderator and agreed_by.moderator):
            raise Refusal(NOT_YOUR_TAP)
        self.remarks.append(Agreed(agreed_by.player))

    def check_faces(self, faces: Faces, count: int) -> None:
        if not faces:
            return
        if not self.game.table_dice:
            raise Refusal("The bot rolls in this game, so leave out dice. Table dice are chosen at /game start.")
        if not count:
            raise Refusal("Nothing is rolled for that, so leave out dice.")
        if wrong := [face for face in faces if not 1 <= face <= 6]:
            raise Refusal(f"A D6 has no {wrong[0]}. Give each face from 1 to 6, such as 4 3.")
        if len(faces) != count:
            raise Refusal(f"That roll is {count}D6, and you gave {len(faces)}. Give one face for each die.")

    def roll(self, faces: Faces, count: int) -> Roll:
        return Roll(6, faces, table=True) if faces else self.cup.roll(count)
