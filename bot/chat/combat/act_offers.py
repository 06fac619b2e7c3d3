"""The Acts of Faith that would change an attack, each with its chance and what it would give."""

from collections.abc import Callable, Iterator, Sequence

from bot.chat.combat.numbers import likely_result, outlook
from bot.dice.chance import percent
from bot.rules.combat.forecast import Fighter
from bot.rules.combat.state import Volley
from bot.rules.combat.volleys import Matchup
from bot.rules.core.pieces import Piece
from bot.rules.core.table import Table
from bot.rules.faith.acts import ACTS, Act, Gear, effect_of
from bot.rules.faith.eligibility import FaithTester, default_gear, may_attempt, testers_in, timely_acts
from bot.values import Value, copy_with


class Offer(Value):
    who: FaithTester
    act: Act
    using: Gear | None
    gives: str = ""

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
    """The Acts that would help the member's unit at that step. `gives` says how one does, once it is passed."""
    found = [copy_with(offer, gives=gives(passed, offer.act) or "") for offer, passed in _open(table, step, member)]
    return [offer for offer in found if offer.gives]


def _open(table: Table, step: int, member: Piece) -> Iterator[tuple[Offer, Table]]:
    """Each Act that the unit may attempt, and the table once it is passed."""
    then, using = copy_with(table, step=step), default_gear(table, member.side)
    for who in testers_in(table.unit_of(member)):
        for act in timely_acts(then, member.side):
            if may_attempt(then, who, act, using):
                yield Offer(who, act, using), _with_act(table, step, who, act)


def _with_act(table: Table, step: int, who: FaithTester, act: Act) -> Table:
    effect = effect_of(act, step, step + 1)
    return table.with_pieces(copy_with(piece, effects=(*piece.effects, effect)) for piece in who.covers)


class ShootingOffers:
    """No Act changes the shots themselves, only what they come to. So the Acts are found once, for every range."""

    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        acts = _open(matchup.table, matchup.step, matchup.attackers[0])
        self._if_passed = [(offer, matchup.on(table)) for offer, table in acts]

    def for_volleys(self, volleys: Sequence[Volley]) -> Iterator[Offer]:
        before = outlook(self._matchup, volleys)
        for offer, matchup in self._if_passed:
            if (after := outlook(matchup, volleys)) != before:
                yield copy_with(offer, gives=f"{after}, tested after the hits")


class _Prospects(Value):
    caused: str
    suffered: str
    order: int  # of the pairs of volleys, how many more have ours first than theirs
    initiative: int

    @classmethod
    def of(cls, own: Fighter, enemy: Fighter) -> "_Prospects":
        ours, theirs = own.volleys, enemy.volleys
        sooner = sum(a.initiative > b.initiative for a in ours for b in theirs)
        later = sum(a.initiative < b.initiative for a in ours for b in theirs)
        initiative = max((volley.initiative for volley in ours), default=0)
        caused, suffered = outlook(own.matchup, ours), outlook(enemy.matchup, theirs)
        return cls(caused, suffered, sooner - later, initiative)

    def gains_over(self, before: "_Prospects") -> Iterator[str]:
        if self.caused != before.caused:
            yield self.caused
        if self.suffered != before.suffered:
            yield f"the enemy's blows: {self.suffered}"
        if self.order > before.order:
            yield f"strikes sooner, at I{self.initiative}"


def assault_offers(own: Fighter, enemy: Fighter) -> list[Offer]:
    matchup, before = own.matchup, _Prospects.of(own, enemy)

    def gives(table: Table, act: Act) -> str | None:
        fighters = own.on(table), enemy.on(table)
        gains = ", ".join(_Prospects.of(*fighters).gains_over(before))
        if not gains:
            return None
        if ACTS[act].modifiers.strikes_last:
            gains += ", but strikes at I1"
        if act is Act.GUIDANCE:
            gains += ", tested after the hits"
        result = likely_result(*fighters)
        return f"{gains}. Likely {result}" if result else gains

    return offers(matchup.table, matchup.step, matchup.attackers[0], gives)
