"""Faith against Affinity: F1 to F12."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from bot.names import UnknownName, find, name_key
from bot.phrasing import listed
from bot.refusal import Refusal
from bot.rules.actions import Cast, Invoke, Resist, SpendDestiny
from bot.rules.core.profiles import MAX_NAME, Power
from bot.rules.events import DestinySpent, Invoked, PowerCast, Resisted, Settled, Store
from bot.rules.forces import STORE_NAMES
from bot.rules.phases import move_on, steps_that_fit
from bot.rules.ruling import Ruling
from bot.rules.state import Contest, Piece, Table

PATIENCE = 48 * 60 * 60  # F12: seconds before the waiting player may answer for the absent one
CERTAIN = 7  # the Faith past which more cannot improve the roll


@lru_cache(maxsize=64)
def chance_to_negate(faith: int) -> Fraction:
    """F4 to F6, before any Destiny."""
    return Fraction(sum(own + faith - 1 > other for own in range(1, 7) for other in range(1, 7)), 36)


def timing_objections(table: Table, power: Power) -> list[str]:
    if power.phase in (None, table.phase):
        return []
    return [f"{power.name} is for the {str(power.phase).title()} phase, and this is {table.phase.title()}."]


def paid_with(piece: Piece, store: Store) -> tuple[Power, ...]:
    return piece.profile.powers if store is Store.AFFINITY else piece.profile.actions


def _pay_for(ruling: Ruling, piece: Piece, store: Store, typed: str, cost: int | None) -> Power:
    """F1, F11: check a power, or a Faith action, against the profile. Returns it at the price to be paid."""
    known = paid_with(piece, store)
    what = "power" if store is Store.AFFINITY else "Faith action"
    if not (name_key(typed) and len(typed) <= MAX_NAME) or (cost is not None and cost < 1):
        raise Refusal(f"A {what} has a name of up to {MAX_NAME} characters, and costs at least 1.")
    try:
        power = find(typed, ((power.name, power) for power in known), f"{what} on the profile of {piece.name}")
        unlisted = [] if cost in (None, power.cost) else [f"{power.name} costs {power.cost}, not {cost}."]
    except UnknownName as unknown:
        power = Power(typed, cost or 1)
        unlisted = [f"{unknown} Overruled, it costs {power.cost}."]
    price, held = cost or power.cost, getattr(piece, store)
    if price > held:
        name = STORE_NAMES[store]
        raise Refusal(f"{power.name} costs {price} {name}, and {piece.name} has {held}. /adjust corrects a store.")
    if against := unlisted + timing_objections(ruling.table, power):
        ruling.object_if(against, steps_that_fit(ruling.game.table, lambda t: unlisted + timing_objections(t, power)))
    return Power(power.name, price)


def cast(ruling: Ruling, action: Cast) -> None:
    caster = ruling.own_piece(action.caster)
    target = None if action.target is None else ruling.table.present(action.target)
    if contest := ruling.table.contest:
        raise Refusal(f"The opposed roll over {contest.power} is still open. Settle that first.")
    move_on(ruling, action.move_to)
    power = _pay_for(ruling, caster, Store.AFFINITY, action.power, action.cost)
    opposed = bool(target and target.side != caster.side and resisters(ruling.table, target))
    ruling.record(PowerCast(caster.ref, caster.side, power.name, target.ref if target else None, opposed))
    ruling.change(Store.AFFINITY, caster, -power.cost)
    if not opposed:
        ruling.record(Settled(power.name, caster.side, negated=False, how="unopposed"))


def invoke(ruling: Ruling, action: Invoke) -> None:
    hero = ruling.free_piece(action.hero)
    move_on(ruling, action.move_to)
    deed = _pay_for(ruling, hero, Store.FAITH, action.action, action.cost)
    ruling.record(Invoked(hero.ref, deed.name))
    ruling.change(Store.FAITH, hero, -deed.cost)


def _may_pool(table: Table, hero: Piece) -> bool:
    return hero.profile.pools_faith or (hero.unit is not None and table.pieces[hero.unit].profile.pools_faith)


def donors(table: Table, hero: Piece) -> list[Piece]:
    """F10: the friends whose Faith the hero may pool."""
    if not _may_pool(table, hero):
        return []
    return [piece for piece in table.army(hero.side) if piece.on_table and piece.faith and piece.id != hero.id]


def resisters(table: Table, target: Piece) -> list[Piece]:
    """F3, F9: who in the target's unit has Faith, or failing that can pool some. The target comes first."""
    members = sorted(table.unit_of(target).members, key=lambda piece: piece.id != target.id)
    return [piece for piece in members if piece.faith] or [piece for piece in members if donors(table, piece)]


def _open_contest(ruling: Ruling, *, gives_up: bool) -> tuple[Contest, bool]:
    """The contest, if this player may answer it, and whether they do so for an absent one."""
    contest, request = ruling.table.contest, ruling.request
    if contest is None:
        raise Refusal("No opposed roll is waiting for an answer. One opens when a power is cast at an enemy.")
    if contest.awaited in ruling.game.sides_for(ruling.player):
        return contest, False
    waiting = ruling.game.side_of(ruling.player) is not None
    if gives_up and (request.at - contest.since >= PATIENCE if waiting else request.actor.moderator):
        return contest, True
    ruling.own_side()
    refusal = "That answer is the other side's. After 48 hours you may decline or concede for them."
    if gives_up and request.actor.moderator:
        # A moderator who is also the opponent has to mean it: a slip of the thumb must not win the roll.
        ruling.object_if([f"{refusal} As a moderator, you may overrule that now."])
        return contest, True
    raise Refusal(refusal)


def resist(ruling: Ruling, action: Resist) -> None:
    faith = action.faith + len(action.pool)
    contest, for_absentee = _open_contest(ruling, gives_up=not faith)
    if contest.hero is not None:
        raise Refusal("The dice are rolled, and no Faith can follow them. Answer with /destiny; 0 concedes.")
    ruling.check_faces(action.faces, 2 if faith else 0)
    if not faith:
        ruling.record(Settled(contest.power, contest.side, False, "declined", for_absentee))
        return
    hero = _resister(ruling, contest, action.hero)
    shares = _shares(ruling, hero, action)

    roll = ruling.roll(action.faces, 2)
    own, other = roll.faces
    chance = float(chance_to_negate(faith))
    ruling.record(Resisted(hero.ref, hero.side, contest.power, faith, chance, roll, own + faith - 1, other))
    for piece, share in shares:
        ruling.change(Store.FAITH, piece, -share)
    _settle_if_beyond_destiny(ruling)


def _resister(ruling: Ruling, contest: Contest, named: int | None) -> Piece:
    able = resisters(ruling.table, ruling.table.pieces[contest.target])
    if not able:
        raise Refusal("Nobody in the target unit has Faith to spend any more. /resist 0 declines.")
    if named is None and (able[0].id == contest.target or len(able) == 1):
        return able[0]
    if hero := next((piece for piece in able if piece.id == named), None):
        return hero
    names = listed([piece.name for piece in able], "or")
    raise Refusal(f"One piece in the target unit that has Faith resists for all of it. Name {names} as the hero.")


def _shares(ruling: Ruling, hero: Piece, action: Resist) -> list[tuple[Piece, int]]:
    shares = [(hero, action.faith), *((ruling.table.present(friend), n) for friend, n in Counter(action.pool).items())]
    if action.pool and not _may_pool(ruling.table, hero):
        raise Refusal(f"{hero.name} has no rule for pooling Faith, so resist without a pool.")
    able = donors(ruling.table, hero)
    for friend, _ in shares[1:]:
        if friend not in able:
            raise Refusal(f"{friend.name} cannot add to the pool: it takes other friendly pieces that have Faith.")
    for piece, share in shares:
        if not 0 <= share <= piece.faith:
            raise Refusal(f"{piece.name} has {piece.faith} Faith, so it cannot spend {share}.")
    return shares


def loser(table: Table, contest: Contest) -> Piece:
    """The rolling piece that is behind."""
    assert contest.hero is not None
    return table.pieces[contest.caster if contest.negated else contest.hero]


def spend_destiny(ruling: Ruling, action: SpendDestiny) -> None:
    contest, for_absentee = _open_contest(ruling, gives_up=not action.points)
    if contest.hero is None:
        raise Refusal("Destiny comes after the dice. Answer with /resist first; 0 declines.")
    if not action.points:
        ruling.record(Settled(contest.power, contest.side, contest.negated, "conceded", for_absentee))
        return
    piece, points = loser(ruling.table, contest), action.points
    if not contest.destiny_needed <= points <= piece.destiny:
        raise Refusal(
            f"It takes {contest.destiny_needed} Destiny to turn the roll, and {piece.name} has {piece.destiny}. "
            "Spend enough of it, or 0 to concede."
        )
    to_faith, to_affinity = (0, points) if contest.negated else (points, 0)
    ruling.record(DestinySpent(piece.ref, points, contest.faith_total + to_faith, contest.affinity_total + to_affinity))
    ruling.change(Store.DESTINY, piece, -points)
    _settle_if_beyond_destiny(ruling)


def _settle_if_beyond_destiny(ruling: Ruling) -> None:
    contest = ruling.table.contest
    assert contest
    if loser(ruling.table, contest).destiny < contest.destiny_needed:
        ruling.record(Settled(contest.power, contest.side, contest.negated, "rolled"))
