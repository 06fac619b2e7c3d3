"""Tests of Faith: A3 to A14, A18, A20 and A21."""

from fractions import Fraction
from typing import NamedTuple

from bot.phrasing import listed
from bot.refusal import Refusal
from bot.rules.actions import Attempt
from bot.rules.core.profiles import Kind, Phase
from bot.rules.events import Figure, Tested
from bot.rules.five_acts import ACTS, Act, Gear, Need, chance_of
from bot.rules.forces import resize
from bot.rules.phases import move_on, steps_that_fit
from bot.rules.ruling import Ruling
from bot.rules.state import Piece, Table, Unit
from bot.rules.turns import phase_at, player_turn_at, steps_after


class Supplicant(NamedTuple):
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
        return Fraction(1) if using is Gear.LITANIES else chance_of(self.need(act), _dice(using))

    def can_use(self, gear: Gear | None) -> bool:
        return gear is None or self.bearer(gear) is not None

    def bearer(self, gear: Gear | None) -> Piece | None:
        """Who carries that gear; of Litanies, a copy that is still unspent."""
        if gear is Gear.LITANIES:
            return next((p for p in self.covers if p.profile.litanies and not p.litanies_spent), None)
        return next((p for p in self.covers if p.profile.simulacrum), None) if gear else None


def _dice(using: Gear | None) -> int:
    return {None: 2, Gear.SIMULACRUM: 3, Gear.LITANIES: 0}[using]


def supplicant(unit: Unit, named: Piece) -> Supplicant:
    head = unit.head
    if head.is_sororitas_squad:
        return Supplicant(head, unit, unit.members, on_leadership=False)
    named = named if named.profile.kind is Kind.CHARACTER else head
    if named.is_squad or not named.profile.faithful:
        return Supplicant(named, unit, unit.members, on_leadership=False)
    # A12, A13: she tests on Leadership, and covers her company only if it is all characters of the faith.
    among_faithful = not head.is_squad and not _unbelievers(unit)
    return Supplicant(named, unit, unit.members if among_faithful else (named,), on_leadership=True)


def supplicants(table: Table, sides: tuple[int, ...]) -> list[Supplicant]:
    """Everyone on those sides for whom Acts of Faith mean anything."""
    found = []
    for unit in table.units():
        if unit.head.side not in sides:
            continue
        if unit.head.is_sororitas_squad:
            found.append(supplicant(unit, unit.head))
        else:
            found += [supplicant(unit, p) for p in unit.members if p.is_faithful_character]
    return found


def _unbelievers(unit: Unit) -> list[Piece]:
    return [p for p in unit.members if p.profile.kind is Kind.CHARACTER and not p.profile.faithful]


def faithlessness(who: Supplicant, step: int) -> str | None:
    """A3 to A5: why it may attempt no Act at all."""
    piece, unit = who.piece, who.unit
    if who.on_leadership:
        return None
    if not piece.is_sororitas_squad:
        own = [p.name for p in unit.joined if p.is_faithful_character]
        hint = f" Name {listed(own, 'or')} for an Act that covers only her." if own else ""
        lacks = "Sororitas, which /unit edit can add" if piece.profile.faithful else "Faithful"
        return f"{piece.name} is not {lacks}. Acts are for Sororitas units and Faithful characters.{hint}"
    if unbelievers := _unbelievers(unit):
        return f"{unbelievers[0].name} is not Faithful, and stops the Acts of {piece.name} while with them."
    if piece.faithful_at != step and not any(p.profile.faithful for p in unit.members):
        return f"{piece.name} is not Faithful: it has no Veteran Superior or Faithful character with it."
    return None


def fits_phase(table: Table, side: int, act: Act) -> bool:
    return table.phase in (ACTS[act].own_turn if table.active == side else ACTS[act].enemy_turn)


def when(act: Act) -> str:
    """The phases of an Act, as a phrase."""
    rule = ACTS[act]
    whose = {(True, True): "either", (True, False): "your own", (False, True): "the enemy's"}
    fits = ((phase, (phase in rule.own_turn, phase in rule.enemy_turn)) for phase in Phase)
    return listed([f"{whose[turns]} {phase.title()} phase" for phase, turns in fits if any(turns)], "or")


def objections(table: Table, who: Supplicant, act: Act, using: Gear | None = None) -> list[str]:
    """Every rule against the attempt. Panels and autocomplete ask this too, so they offer what will be allowed."""
    rule, step, name = ACTS[act], table.step, who.piece.name
    found = []
    if reason := faithlessness(who, step):
        found.append(reason)
    if not fits_phase(table, who.piece.side, act):
        whose = "your" if table.active == who.piece.side else "the enemy's"
        found.append(f"{rule.name} is for {when(act)}, and this is {whose} {table.phase.title()} phase.")
    if tried := [p for p in who.covers if (act, step) in p.attempts]:
        found.append(f"{tried[0].name} has attempted {rule.name} in this phase, and each Act gets one try.")
    if rule.excludes and any(p.has(rule.excludes, step) for p in who.covers):
        found.append(f"{name} has {ACTS[rule.excludes].name}, which cannot share a phase with {rule.name}.")
    if not who.chance(act, using):
        found.append(f"{name} cannot pass {rule.name}: it needs {who.need(act)} on two dice.")
    if using is Gear.SIMULACRUM and (reason := simulacrum_objection(who, step)):
        found.append(reason)
    return found


def simulacrum_objection(who: Supplicant, step: int) -> str | None:
    bearer = who.bearer(Gear.SIMULACRUM)
    if who.on_leadership:
        return "A Simulacrum does not help a Leadership test."
    if not bearer:
        return f"{who.piece.name} has no Simulacrum. /unit edit adds one."
    if bearer.simulacrum_turn == player_turn_at(step):
        return f"{who.piece.name} has used its Simulacrum in this player turn."
    return None


def last_resort(table: Table, side: int) -> Gear | None:
    """A20: with an empty pool, only Litanies allow an Act."""
    return None if table.faith_points[side] else Gear.LITANIES


def open_acts(table: Table, side: int) -> list[Act]:
    """The Acts that someone on the side could attempt now."""
    timely = [act for act in Act if fits_phase(table, side, act)]
    able = supplicants(table, (side,)) if timely else []
    using = last_resort(table, side)
    able = [who for who in able if who.can_use(using)]
    return [act for act in timely if any(not objections(table, who, act, using) for who in able)]


def guides_an_attack(table: Table, side: int, act: Act) -> bool:
    attack = table.attacks[side]
    return act is Act.GUIDANCE and attack is not None and attack.wounds is None


def attempt(ruling: Ruling, action: Attempt) -> None:
    act, using = action.act, action.using
    named = ruling.own_piece(action.piece)
    defending = act is Act.SPIRIT and bool(ruling.table.attacks[1 - named.side])
    move_on(ruling, action.move_to, mid_attack=defending or guides_an_attack(ruling.table, named.side, act))
    if action.size is not None:
        resize(ruling, ruling.table.unit_of(named), action.size)
    table = ruling.table
    who = supplicant(table.unit_of(named), table.pieces[named.id])
    bearer = who.bearer(using)

    _check_means(table, who, using)
    ruling.check_faces(action.faces, _dice(using))
    if against := objections(table, who, act, using):
        ruling.object_if(against, steps_that_fit(ruling.game.table, lambda later: objections(later, who, act, using)))

    roll = None if using is Gear.LITANIES else ruling.roll(action.faces, _dice(using))
    passed = roll is None or who.need(act).met_by(roll.faces)
    tested = Tested(
        unit=who.piece.ref,
        side=named.side,
        act=act,
        size=who.unit.size,
        leadership=who.piece.profile.leadership if who.on_leadership else None,
        using=using,
        bearer=bearer.id if bearer else None,
        roll=roll,
        chance=float(who.chance(act, using)),
        passed=passed,
        covers=tuple(piece.id for piece in who.covers),
        until=_until(table, named.side, act),
        figures=_figures(who, act) if passed else (),
    )
    ruling.record(tested)
    ruling.change_pool(named.side, -1 if roll else 0)


def _check_means(table: Table, who: Supplicant, using: Gear | None) -> None:
    """What no Overrule can supply."""
    name = who.piece.name
    if using is Gear.LITANIES:
        if not who.bearer(using):
            raise Refusal(f"{name} has no unspent Litanies of Faith: they work once a game. Test without them.")
    elif not table.faith_points[who.piece.side]:
        way_out = "Use the Litanies, which need none." if who.bearer(Gear.LITANIES) else "Martyrdom returns some."
        raise Refusal(f"An Act costs 1 Faith Point, and the pool is empty. {way_out}")
    elif who.on_leadership and not who.piece.profile.leadership:
        raise Refusal(f"{name} tests on Leadership, and has none listed. Give it with /unit edit, such as ld 9.")


def _until(table: Table, side: int, act: Act) -> int:
    if not ACTS[act].until_own_movement:
        return table.step + 1
    return next(s for s in steps_after(table.step) if phase_at(s) is Phase.MOVEMENT and table.active_at(s) == side)


def _figures(who: Supplicant, act: Act) -> tuple[Figure, ...]:
    """The figure of whoever tested, then of anyone with them whose figure differs."""
    figure = ACTS[act].figure
    own = figure(who.piece.profile)
    shown = [who.piece, *(p for p in who.covers if figure(p.profile) != own)]
    return tuple(Figure(p.name, value) for p in shown if (value := figure(p.profile)))
