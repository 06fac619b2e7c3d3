"""Resisting a power, and turning the roll with Destiny: F4 to F10, and F12."""

from collections import Counter
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

from bot.dice.chance import percent
from bot.dice.cup import Roll
from bot.phrasing import listed
from bot.rules.affinity.outcomes import How, Settled, take_effect
from bot.rules.affinity.state import OpposedRoll, donors, may_pool, opposed_roll, resisters
from bot.rules.core.game import Entry, Game, Heading, TableEvent, Thrown
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import ButtonAction, Faces, Ruling
from bot.rules.core.stores import Store, change_for_piece
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer, source_of
from bot.values import copy_with

ABSENT_AFTER = 48 * 60 * 60  # F12: seconds before the waiting player may answer for the other
MOST_USEFUL_FAITH = 7  # more cannot improve the roll
_TIE = "A tie goes to the caster."


@lru_cache(maxsize=64)
def chance_to_negate(faith: int) -> Fraction:
    """F4 to F6, before any Destiny."""
    return Fraction(sum(own + faith - 1 > other for own in range(1, 7) for other in range(1, 7)), 36)


def _open_roll(table: Table) -> OpposedRoll:
    roll = opposed_roll(table)
    if roll is None:
        raise RuleRefusal("No opposed roll is waiting for an answer. One opens when a power is cast at an enemy.")
    return roll


class Resisted(TableEvent, tag="resisted"):
    hero: Ref
    side: int
    power: str
    faith: int
    chance: float
    roll: Roll  # the resister's die, then the caster's
    faith_total: int
    affinity_total: int

    def apply(self, table: Table) -> Table:
        roll = _open_roll(table)
        return table.with_exchange(
            copy_with(roll, hero=self.hero.id, faith_total=self.faith_total, affinity_total=self.affinity_total)
        )

    def heading(self, entry: Entry) -> Heading:
        return Heading("🔮 Opposed roll")

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        resisters_die, casters_die = (Roll(6, (face,), self.roll.table) for face in self.roll.faces)
        purpose = f"{self.hero.name}: {self.power}"
        return [Thrown(self.side, resisters_die, purpose), Thrown(1 - self.side, casters_die, purpose)]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        hero, power = write.bold(self.hero.name), write.bold(self.power)
        yield f"{hero} tried to resist {power} with {self.faith} Faith ({percent(self.chance)})."
        bonus = f"{self.roll.faces[0]} + {self.faith - 1} = " if self.faith > 1 else ""
        faith, affinity = write.bold(self.faith_total), write.bold(self.affinity_total)
        yield f"Faith rolls {bonus}{faith}, Affinity {affinity}{source_of(self.roll)}."
        if self.faith_total == self.affinity_total:
            yield _TIE


class DestinySpent(TableEvent, tag="destiny_spent"):
    piece: Ref
    points: int
    faith_total: int
    affinity_total: int

    def apply(self, table: Table) -> Table:
        roll = _open_roll(table)
        return table.with_exchange(copy_with(roll, faith_total=self.faith_total, affinity_total=self.affinity_total))

    def heading(self, entry: Entry) -> Heading:
        return Heading("🔮 Destiny turns the roll")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.piece.name)} spent {self.points} Destiny."
        yield f"Faith {write.bold(self.faith_total)}, Affinity {write.bold(self.affinity_total)}."
        if self.faith_total == self.affinity_total:
            yield _TIE


class _Answer(ButtonAction):
    stale = "that step of the opposed roll has been answered"

    def relies_on(self, game: Game) -> Hashable:
        roll = opposed_roll(game.table)
        return roll.entries[-1] if roll else 0


class Resist(_Answer):
    faith: int
    hero: int | None = None
    pool: tuple[int, ...] = ()  # a friend's id for each point that it adds
    faces: Faces = ()

    verb = "resist"

    def decide(self, ruling: Ruling) -> None:
        faith, roll = self.faith + len(self.pool), _open_roll(ruling.table)
        for_absentee = _check_may_answer(ruling, roll, gives_up=not faith)
        if roll.hero is not None:
            raise RuleRefusal("The dice are rolled, and no Faith can follow them: only Destiny.", Remedy.ANSWER)
        ruling.use_table_dice(self.faces)
        if not faith:
            _settle(ruling, "declined", for_absentee=for_absentee)
            return
        hero = self._resister(ruling, roll)
        shares = self._shares(ruling, hero)

        dice = ruling.roll(2)
        own, other = dice.faces
        chance = float(chance_to_negate(faith))
        ruling.record(Resisted(hero.ref, hero.side, roll.power, faith, chance, dice, own + faith - 1, other))
        for piece, share in shares:
            change_for_piece(ruling, Store.FAITH, piece, -share)
        _settle_if_beyond_destiny(ruling)

    def _resister(self, ruling: Ruling, roll: OpposedRoll) -> Piece:
        able = resisters(ruling.table, ruling.table.pieces[roll.target])
        if not able:
            raise RuleRefusal("Nobody in the target unit has Faith to spend any more, so decline.", Remedy.ANSWER)
        if self.hero is None and (able[0].id == roll.target or len(able) == 1):
            return able[0]
        if hero := next((piece for piece in able if piece.id == self.hero), None):
            return hero
        names = listed([piece.name for piece in able], "or")
        raise RuleRefusal(
            f"One piece in the target unit that has Faith resists for all of it. Name {names} as the hero."
        )

    def _shares(self, ruling: Ruling, hero: Piece) -> list[tuple[Piece, int]]:
        pooled = [(ruling.table.present(friend), share) for friend, share in Counter(self.pool).items()]
        if pooled and not may_pool(ruling.table, hero):
            raise RuleRefusal(f"{hero.name} has no rule for pooling Faith, so resist without a pool.")
        able = donors(ruling.table, hero)
        for friend, _ in pooled:
            if friend not in able:
                raise RuleRefusal(
                    f"{friend.name} cannot add to the pool: it takes other friendly pieces that have Faith."
                )
        shares = [(hero, self.faith), *pooled]
        for piece, share in shares:
            if not 0 <= share <= piece.faith:
                raise RuleRefusal(f"{piece.name} has {piece.faith} Faith, so it cannot spend {share}.")
        return shares


class SpendDestiny(_Answer):
    points: int

    verb = "destiny"

    def decide(self, ruling: Ruling) -> None:
        roll = _open_roll(ruling.table)
        for_absentee = _check_may_answer(ruling, roll, gives_up=not self.points)
        if roll.hero is None:
            raise RuleRefusal("Destiny comes after the dice. Resist first, or decline.", Remedy.ANSWER)
        if not self.points:
            _settle(ruling, "conceded", for_absentee=for_absentee)
            return
        piece = roll.loser(ruling.table)
        if not roll.destiny_needed <= self.points <= piece.destiny:
            raise RuleRefusal(
                f"It takes {roll.destiny_needed} Destiny to turn the roll, and {piece.name} has {piece.destiny}. "
                "Spend enough of it, or 0 to let the roll stand."
            )
        if roll.negated:
            ruling.record(DestinySpent(piece.ref, self.points, roll.faith_total, roll.affinity_total + self.points))
        else:
            ruling.record(DestinySpent(piece.ref, self.points, roll.faith_total + self.points, roll.affinity_total))
        change_for_piece(ruling, Store.DESTINY, piece, -self.points)
        _settle_if_beyond_destiny(ruling)


def _check_may_answer(ruling: Ruling, roll: OpposedRoll, *, gives_up: bool) -> bool:
    """Returns whether the answer is given for an absent player."""
    game, request = ruling.game, ruling.request
    if roll.awaited in game.sides_for(ruling.player):
        return False
    is_playing = game.side_of(ruling.player) is not None
    waited = request.at - max(roll.since, game.last_undo_at)  # after an undo, they have the full time again
    if gives_up and is_playing and waited >= ABSENT_AFTER:
        return True
    if ruling.as_master():
        return gives_up
    ruling.own_side()
    refusal = "That answer is the other side's. After 48 hours you may decline for them, or let the roll stand."
    if gives_up and request.actor.moderator:
        # A moderator who is also the opponent has to mean it: a slip of the thumb must not win the roll.
        ruling.object_if([f"{refusal} As a moderator, you may overrule that now."])
        return True
    raise RuleRefusal(refusal)


def _settle_if_beyond_destiny(ruling: Ruling) -> None:
    roll = _open_roll(ruling.table)
    if roll.loser(ruling.table).destiny < roll.destiny_needed:
        _settle(ruling, "rolled")


def _settle(ruling: Ruling, how: How, *, for_absentee: bool = False) -> None:
    roll, pieces = _open_roll(ruling.table), ruling.table.pieces
    ruling.record(Settled(roll.power, roll.side, roll.negated, how, for_absentee))
    if not roll.negated:
        caster = pieces[roll.caster]
        take_effect(ruling, caster, caster.profile.powers, roll.power, pieces[roll.target])
