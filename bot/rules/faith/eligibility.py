"""Who may attempt which Act, and on what number: A3 to A13, A18, A20 and A21."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from bot.phrasing import listed
from bot.rules.core.pieces import Effect, Piece, Unit
from bot.rules.core.profiles import Phase
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.table import Table
from bot.rules.core.turns import phase_at, player_turn_at, steps_after
from bot.rules.faith.acts import ACTS, Act, Gear, Need, chance_of, effect_of
from bot.rules.faith.state import FaithState
from bot.values import Value

DICE_WITH = {None: 2, Gear.SIMULACRUM: 3, Gear.LITANIES: 0}


class FaithTester(Value):
    """Who takes a Test of Faith, and whom it covers."""

    piece: Piece
    unit: Unit
    covers: tuple[Piece, ...]
    on_leadership: bool

    def need(self, act: Act) -> Need:
        if self.on_leadership:
            return Need(self.piece.profile.leadership or 0, under=True)
        return Need.by_size(act, self.unit.size)

    def chance(self, act: Act, using: Gear | None = None) -> Fraction:
        return Fraction(1) if using is Gear.LITANIES else chance_of(self.need(act), DICE_WITH[using])

    def bearer(self, table: Table, gear: Gear | None) -> Piece | None:
        """Who carries that gear; of Litanies, a copy that is still unspent."""
        if gear is Gear.LITANIES:
            spent = table.state(FaithState).litanies_spent
            return next((p for p in self.covers if p.profile.litanies and p.id not in spent), None)
        if gear is Gear.SIMULACRUM:
            return next((p for p in self.covers if p.profile.simulacrum), None)
        return None


def _unbelievers(unit: Unit) -> list[Piece]:
    return [piece for piece in unit.members if piece.is_character and not piece.profile.faithful]


def tester(unit: Unit, named: Piece) -> FaithTester:
    """Who tests when that member of the unit is named."""
    head = unit.head
    if head.is_sororitas_squad:
        return FaithTester(head, unit, unit.members, on_leadership=False)
    named = named if named.is_character else head
    if named.is_squad or not named.profile.faithful:
        return FaithTester(named, unit, unit.members, on_leadership=False)
    # A12, A13: she tests on Leadership, and covers the others only if they are all Faithful characters or Priests.
    among_faithful = not head.is_squad and not _unbelievers(unit)
    return FaithTester(named, unit, unit.members if among_faithful else (named,), on_leadership=True)


def testers_in(unit: Unit) -> list[FaithTester]:
    if unit.head.is_sororitas_squad:
        return [tester(unit, unit.head)]
    return [tester(unit, piece) for piece in unit.members if piece.is_faithful_character]


def testers(table: Table, sides: tuple[int, ...]) -> Iterator[FaithTester]:
    """Everyone on those sides for whom Acts of Faith mean anything."""
    for head in table.on_table(sides):
        if head.unit is None:
            yield from testers_in(table.unit_of(head))


def why_not_faithful(who: FaithTester, step: int) -> str | None:
    """A3 to A5: why it may attempt no Act at all."""
    piece, unit = who.piece, who.unit
    if who.on_leadership:
        return None
    if not piece.is_sororitas_squad:
        own = [p.name for p in unit.joined if p.is_faithful_character]
        hint = f" Name {listed(own, 'or')} for an Act that covers only her." if own else ""
        lacks = "Sororitas" if piece.profile.faithful else "Faithful"
        return f"No Acts for {piece.name}: not {lacks}. Acts are for Sororitas units and Faithful characters.{hint}"
    if unbelievers := _unbelievers(unit):
        return f"{unbelievers[0].name} is not Faithful, and stops the Acts of {piece.name} while with them."
    if piece.faithful_at != step and not any(p.profile.faithful for p in unit.members):
        return f"No Acts for {piece.name}: not Faithful, with no Veteran Superior or Faithful character."
    return None


def faithless_squads(table: Table) -> dict[int, str]:
    """The Sororitas squads that may attempt no Act, by id, each with the reason."""
    squads = [tester(unit, unit.head) for unit in table.units() if unit.head.is_sororitas_squad]
    return {who.piece.id: reason for who in squads if (reason := why_not_faithful(who, table.step))}


def may_catch_up(table: Table, who: FaithTester) -> bool:
    """A5: whether it lost its Faithful character in what may really be a later phase than the one on record.

    Players need not keep the phase up to date. An attack does, so a loss to one is where it belongs.
    """
    piece = who.piece
    if piece.faithful_at != table.step or not why_not_faithful(who, table.step + 1):
        return False
    attacked = any(exchange.holds(table, piece) for exchange in table.exchanges.values())
    return not attacked and (piece.id, table.step) not in table.state(FaithState).caught_up


def timely_acts(table: Table, side: int) -> Sequence[Act]:
    """Those that fit the phase."""
    return _acts_for(table.phase, table.active == side)


@cache
def _acts_for(phase: Phase, own_turn: bool) -> Sequence[Act]:
    return tuple(act for act, rule in ACTS.items() if phase in (rule.own_turn if own_turn else rule.enemy_turn))


def when(act: Act) -> str:
    """The phases of an Act, as a phrase."""
    rule, phrases = ACTS[act], []
    for phase in Phase:
        if phase in rule.own_turn and phase in rule.enemy_turn:
            phrases.append(f"either {phase.title()} phase")
        elif phase in rule.own_turn:
            phrases.append(f"your own {phase.title()} phase")
        elif phase in rule.enemy_turn:
            phrases.append(f"the enemy's {phase.title()} phase")
    return listed(phrases, "or")


def _obstacles(table: Table, who: FaithTester, act: Act, using: Gear | None) -> Iterator[tuple[str, str]]:
    """Each in a few words, and in full."""
    rule, step, name = ACTS[act], table.step, who.piece.name
    if reason := why_not_faithful(who, step):
        yield "Not Faithful.", reason
    if not who.chance(act, using):
        yield "Cannot pass.", f"{name} cannot pass {rule.name}: it needs {who.need(act)} on two dice."
    if act not in timely_acts(table, who.piece.side):
        whose = "your" if table.active == who.piece.side else "the enemy's"
        yield f"For {when(act)}.", f"{rule.name} is for {when(act)}, and this is {whose} {table.phase.title()} phase."
    attempts = table.state(FaithState).attempts
    if tried := [p.name for p in who.covers if (p.id, act, step) in attempts]:
        yield "Tried in this phase.", f"{tried[0]} attempted {rule.name} in this phase, and each Act gets one try."
    if rule.excludes and any(p.has(rule.excludes, step) for p in who.covers):
        other = ACTS[rule.excludes].name
        yield f"Not with {other}.", f"{other} is in effect for {name}, and cannot share a phase with {rule.name}."
    if using is Gear.SIMULACRUM and (reason := simulacrum_objection(table, who)):
        yield "Not with the Simulacrum.", reason


def objections(table: Table, who: FaithTester, act: Act, using: Gear | None = None) -> list[str]:
    """Every rule against the attempt that Overrule can pass."""
    return [in_full for _, in_full in _obstacles(table, who, act, using)]


def why_not_now(table: Table, who: FaithTester, act: Act, using: Gear | None) -> str:
    """The chief objection, in a few words."""
    return next((in_short for in_short, _ in _obstacles(table, who, act, using)), "")


def simulacrum_objection(table: Table, who: FaithTester) -> str | None:
    bearer = who.bearer(table, Gear.SIMULACRUM)
    if who.on_leadership:
        return "A Simulacrum does not help a Leadership test."
    if not bearer:
        return f"There is no Simulacrum with {who.piece.name}."
    if (bearer.id, player_turn_at(table.step)) in table.state(FaithState).simulacrum_uses:
        return f"{who.piece.name} used the Simulacrum in this player turn."
    return None


def lack_of_means(table: Table, who: FaithTester, using: Gear | None) -> RuleRefusal | None:
    """What the attempt lacks that no Overrule can supply."""
    name, litanies = who.piece.name, who.bearer(table, Gear.LITANIES)
    if using is Gear.LITANIES:
        if not litanies:
            return RuleRefusal(f"There are no unspent Litanies of Faith with {name}: they work once a game.")
    elif not table.faith_points[who.piece.side]:
        way_out = "Use the Litanies, which need none." if litanies else "Martyrdom returns some."
        return RuleRefusal(f"An Act costs 1 Faith Point, and the pool is empty. {way_out}")
    elif who.on_leadership and not who.piece.profile.leadership:
        return RuleRefusal(f"{name} tests on Leadership, and has none listed, such as ld 9.", Remedy.EDIT)
    return None


def may_attempt(table: Table, who: FaithTester, act: Act, using: Gear | None) -> bool:
    """The one answer to "can I?", for panels, suggestions and attacks."""
    return not lack_of_means(table, who, using) and not any(_obstacles(table, who, act, using))


def default_gear(table: Table, side: int) -> Gear | None:
    """A20: with an empty pool, only Litanies allow an Act."""
    return None if table.faith_points[side] else Gear.LITANIES


def open_acts(table: Table, side: int) -> list[Act]:
    """The Acts that someone on the side could attempt now."""
    timely = closed = timely_acts(table, side)
    using, candidates = default_gear(table, side), testers(table, (side,))
    while closed and (who := next(candidates, None)):
        closed = [act for act in closed if not may_attempt(table, who, act, using)]
    return [act for act in timely if act not in closed]


def open_effects(table: Table, unit: Unit) -> list[Effect]:
    """What the unit could gain from an Act now."""
    side = unit.head.side
    using = default_gear(table, side)
    return [
        effect_of(act, table.step, end_of(table, side, act))
        for who in testers_in(unit)
        for act in timely_acts(table, side)
        if may_attempt(table, who, act, using)
    ]


def end_of(table: Table, side: int, act: Act) -> int:
    """The step at which an Act that is passed now has ended."""
    if not ACTS[act].until_own_movement:
        return table.step + 1
    return next(s for s in steps_after(table.step) if phase_at(s) is Phase.MOVEMENT and table.active_at(s) == side)
