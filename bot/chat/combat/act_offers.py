"""The Acts of Faith that would change an attack, each with its chance and what it would give."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.chat.combat.numbers import outlook
from bot.dice.chance import percent
from bot.rules.combat.volleys import Matchup, blows, shots
from bot.rules.core.pieces import Piece
from bot.rules.core.table import Table
from bot.rules.faith.acts import ACTS, Act, Gear, effect_of
from bot.rules.faith.eligibility import FaithTester, default_gear, may_attempt, testers_in


class Offer(NamedTuple):
    who: FaithTester
    act: Act
    using: Gear | None
    gives: str

    @property
    def chance(self) -> str:
        return "Litanies" if self.using is Gear.LITANIES else percent(self.who.chance(self.act, self.using))

    @property
    def label(self) -> str:
        return f"{ACTS[self.act].name} · {self.chance}"

    @property
    def line(self) -> str:
        return f"🙏 {ACTS[self.act].name} ({self.chance}): {self.gives}"


def offers(table: Table, step: int, member: Piece, gives: Callable[[Table, Act], str | None]) -> list[Offer]:
    """The Acts open to the member's unit at that step. `gives` says how one helps, once it is passed."""
    then, using, found = table._replace(step=step), default_gear(table, member.side), []
    for who in testers_in(table.unit_of(member)):
        for act in Act:
            if may_attempt(then, who, act, using) and (benefit := gives(_with_act(table, step, who, act), act)):
                found.append(Offer(who, act, using, benefit))
    return found


def _with_act(table: Table, step: int, who: FaithTester, act: Act) -> Table:
    effect = effect_of(act, step + 1)
    return table.with_pieces(piece._replace(effects=(*piece.effects, effect)) for piece in who.covers)


def on_table(matchup: Matchup, table: Table) -> Matchup:
    attackers, targets = ([table.pieces[piece.id] for piece in side] for side in (matchup.attackers, matchup.targets))
    return replace(matchup, table=table, attackers=attackers, targets=targets)


def shooting_offers(matchup: Matchup, within: int) -> list[Offer]:
    def value(of: Matchup) -> str:
        return outlook(of, shots(of, within))

    def gives(table: Table, act: Act) -> str | None:
        better = value(on_table(matchup, table))
        return f"{better}, tested after the hits" if better != value(matchup) else None

    return offers(matchup.table, matchup.step, matchup.attackers[0], gives)


class _Prospects(NamedTuple):
    caused: str
    suffered: str
    initiative: int
    strikes_before: tuple[int, ...]  # for each pair of volleys: 1 if ours is first, 0 if at once, -1 if theirs is

    @classmethod
    def of(cls, own: Matchup, enemys: Matchup, *, charging: bool, charged: bool) -> "_Prospects":
        ours, theirs = blows(own, charging=charging), blows(enemys, charging=charged)
        return cls(
            outlook(own, ours),
            outlook(enemys, theirs),
            max((volley.initiative for volley in ours), default=0),
            tuple(max(min(a.initiative - b.initiative, 1), -1) for a in ours for b in theirs),
        )

    def gains_over(self, before: "_Prospects") -> Iterator[str]:
        if self.caused != before.caused:
            yield self.caused
        if self.suffered != before.suffered:
            yield f"the enemy's blows: {self.suffered}"
        if sum(self.strikes_before) > sum(before.strikes_before):
            yield f"strikes sooner, at I{self.initiative}"


def assault_offers(own: Matchup, enemys: Matchup, *, charging: bool = False, charged: bool = False) -> list[Offer]:
    def prospects(table: Table) -> _Prospects:
        return _Prospects.of(on_table(own, table), on_table(enemys, table), charging=charging, charged=charged)

    without_an_act = prospects(own.table)

    def gives(table: Table, act: Act) -> str | None:
        gains = ", ".join(prospects(table).gains_over(without_an_act))
        if gains and ACTS[act].modifiers.strikes_last:
            return f"{gains}, but strikes at I1"
        return f"{gains}, tested after the hits" if gains and act is Act.GUIDANCE else gains

    return offers(own.table, own.step, own.attackers[0], gives)
