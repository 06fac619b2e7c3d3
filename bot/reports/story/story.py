"""The whole story: the result, the sides, their armies, and each player turn's moments."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from typing import NamedTuple

from bot.phrasing import counted
from bot.reports.story.attacks import ActTaken, AttackMade
from bot.reports.story.log_reader import timeline_of
from bot.reports.story.moments import Martyrdom, Moment, OtherLosses, SaintsFall, Scoring
from bot.reports.story.timeline import TurnRecord
from bot.rules.core.descriptions import traits
from bot.rules.core.ending import Ended, tell_result
from bot.rules.core.log import Log
from bot.rules.core.pieces import Piece, Ref, Status
from bot.rules.core.profiles import Kind
from bot.rules.core.stores import Store
from bot.rules.core.table import SIDES
from bot.rules.core.turns import PLAYER_TURN, turn_at
from bot.rules.core.writer import Writer


@dataclass
class Deeds:
    acts: int = 0  # those passed
    kills: int = 0  # models, which count for the unit as a whole
    martyrdoms: int = 0


class PieceRecord(NamedTuple):
    """A piece as it played: with its edits in, and what became of it."""

    piece: Piece
    size: int  # its own models at full strength, its Veteran among them
    left: int
    deeds: Deeds

    @property
    def about(self) -> str:
        size = [counted(self.size, "model")] if self.size > 1 else []
        return ", ".join(size + traits(self.piece.profile))

    @property
    def fate(self) -> str:
        if self.piece.status is Status.FLED:
            return "fled"
        if self.piece.status is Status.SLAIN:
            if self.size > 1 or self.piece.profile.vehicle:
                return "destroyed"
            return "martyred" if self.deeds.martyrdoms else "slain"
        return f"{self.left} left" if self.left < self.size else ""

    @property
    def summary(self) -> str:
        """Such as "12 kills, 2 Acts, 3 left"."""
        done = [counted(count, what) for count, what in ((self.deeds.kills, "kill"), (self.deeds.acts, "Act")) if count]
        return ", ".join(filter(None, [*done, self.fate]))


class PlayerTurn(NamedTuple):
    turn: int
    side: int
    moments: list[Moment]


def title_of(log: Log) -> str:
    return log.name or " against ".join(map(log.names.side, SIDES))


def day_at(seconds: int) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


class Story:
    def __init__(self, log: Log) -> None:
        self.log, self.table = log, log.game.table
        self.title, self.day = title_of(log), day_at(log.entries[0].at)
        self.sides = [log.names.side(side) for side in SIDES]
        timeline = timeline_of(log)
        self.turn_records, self.afterword, self._ending = timeline.player_turns, timeline.afterword, timeline.ending
        self.moments = [moment for each in self.turn_records for moment in each.moments]

    @property
    def score(self) -> str:
        """Nothing, if the players kept none."""
        points = self.table.victory_points
        return f"{points[0]}–{points[1]}" if any(points) else ""

    @property
    def slain(self) -> list[int]:
        """By each side."""
        return [sum(each.slain[side] for each in self.turn_records) for side in SIDES]

    def result(self, write: Writer) -> str:
        if self._ending is None or (ended := self._ending.find(Ended)) is None:
            return "Still in play."
        if ended.how in ("alone", "agreed"):
            return tell_result(ended.result, write)
        return " ".join(ended.tell(write, self._ending))

    @cached_property
    def armies(self) -> list[list[PieceRecord]]:
        pieces, deeds = self.table.pieces.values(), self._deeds()
        veterans = {piece.unit: piece for piece in pieces if piece.profile.kind is Kind.VETERAN}
        armies: list[list[PieceRecord]] = [[] for _ in SIDES]
        for piece in pieces:
            members = [piece, veterans[piece.id]] if piece.id in veterans else [piece]
            size = sum(member.profile.models for member in members)
            left = sum(member.models for member in members if member.on_table)
            armies[piece.side].append(PieceRecord(piece, size, left, deeds[piece.id]))
        return armies

    def _deeds(self) -> defaultdict[int, Deeds]:
        deeds: defaultdict[int, Deeds] = defaultdict(Deeds)
        for moment in self.moments:
            match moment:
                case AttackMade():
                    for side in SIDES:
                        if unit := moment.unit_on(side):
                            deeds[unit.id].kills += moment.slain[side]
                case ActTaken():
                    deeds[moment.tested.unit.id].acts += moment.tested.passed
                case Martyrdom():
                    deeds[moment.martyred.piece.id].martyrdoms += 1
                case SaintsFall() if saint := self.table.pieces.get(moment.fell.piece.id):
                    deeds[saint.id].martyrdoms += saint.status is not Status.FLED
        return deeds

    def player_turns(self) -> Iterator[PlayerTurn]:
        """Those in which something mattered."""
        score = [0, 0]
        for number, turn in enumerate(self.turn_records):
            moments = [moment for moment in turn.moments if moment.matters]
            if losses := _untold_losses(turn):
                moments.append(OtherLosses(None, losses))
            for side in SIDES:
                if points := turn.changes[Store.VICTORY_POINTS, side]:
                    score[side] += points
                    moments.append(Scoring(side, self.sides[side], points, (score[0], score[1])))
            if moments:
                step = number * PLAYER_TURN
                yield PlayerTurn(turn_at(step), self.table.active_at(step), moments)


def _untold_losses(turn: TurnRecord) -> Counter[Ref]:
    losses = turn.other_losses.copy()
    for moment in turn.moments:
        if isinstance(moment, AttackMade) and moment.is_routine:
            losses += moment.losses()
    return losses
