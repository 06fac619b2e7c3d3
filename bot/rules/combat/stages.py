"""Rolling an attack on, stage by stage, until it is over or a player has something to decide."""

from bot.rules.combat.figures import MissingFigures, Stat, check_known
from bot.rules.combat.hits import roll_hits
from bot.rules.combat.morale import Check, check_morale, decide_assault, note_shooting_losses, why_fearless
from bot.rules.combat.progress import AttackStands
from bot.rules.combat.saves import take_wounds
from bot.rules.combat.state import Attack, CombatState, Mode, Volley, Wait
from bot.rules.combat.vehicles import roll_penetration, take_damage
from bot.rules.combat.volleys import Matchup, blows
from bot.rules.combat.wounds import roll_wounds
from bot.rules.core.losses import casualty_order
from bot.rules.core.pieces import Piece
from bot.rules.core.profiles import Kind, Phase
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import Table, with_side
from bot.rules.core.turns import phase_at
from bot.values import copy_with

_MOST_MOVABLE = 30


def roll_on(ruling: Ruling, attack: Attack) -> None:
    """Take every stage that needs no player, then record where the attack stands."""
    while attack.wait is None and (further := _next_stage(ruling, attack)):
        attack = further
    if attack.wait is None and attack.mode is Mode.ASSAULT:
        attack = with_morale(ruling, attack, decide_assault(ruling, attack))
    ruling.record(AttackStands(attack))


def waiting(attack: Attack, wait: Wait | None, side: int | None) -> Attack:
    return copy_with(attack, wait=wait, answering=side)


def _next_stage(ruling: Ruling, attack: Attack) -> Attack | None:
    if attack.blasts:
        return waiting(attack, Wait.BLAST, attack.side)
    if attack.hits:
        return _wound_stage(ruling, attack)
    if attack.wounds:
        return _save_stage(ruling, attack)
    if attack.mode is Mode.ASSAULT and (volleys := _next_blows(ruling.table, attack)):
        attack = copy_with(attack, struck=(*attack.struck, *(volley.name for volley in volleys)))
        for volley in volleys:
            attack = roll_hits(ruling, attack, volley)
        return attack
    return None


def _next_blows(table: Table, assault: Attack) -> list[Volley]:
    """C10: both sides' blows at the next Initiative, from those who are still alive."""
    attackers, targets = assault.members(table, assault.side), assault.members(table, 1 - assault.side)
    if not (attackers and targets):
        return []
    matchup = Matchup(table, assault.step, attackers, targets, assault.changes)
    everyone = blows(matchup, charging=assault.charging) + blows(matchup.reverse, charging=False)
    to_come = [volley for volley in everyone if volley.name not in assault.struck]
    highest = max((volley.initiative for volley in to_come), default=0)
    return [volley for volley in to_come if volley.initiative == highest]


def _wound_stage(ruling: Ruling, attack: Attack) -> Attack:
    for side in attack.may_pause:
        if _could_gain_sixes(ruling, attack, side):
            return waiting(attack, Wait.WOUNDS, side)
    wounds = list(attack.wounds)
    for hits in attack.hits:
        wounds += roll_penetration(ruling, hits) if hits.volley.armour else roll_wounds(ruling, attack.step, hits)
    return copy_with(attack, hits=(), wounds=tuple(wounds))


def step_for_acts(attack: Attack) -> int:
    """Its own step, however late it is answered. Nobody attacks in Movement, so there the bot's phase was behind."""
    return attack.step + 1 if phase_at(attack.step) is Phase.MOVEMENT else attack.step


def _could_gain_sixes(ruling: Ruling, attack: Attack, side: int) -> bool:
    """C17: whether Divine Guidance is open to that side's unit, and has hits to work on."""
    table, members = ruling.table, attack.members(ruling.table, side)
    if not members or not any(hits.volley.side == side and hits.volley.wound for hits in attack.hits):
        return False
    if side != attack.side and side in table.state(CombatState).saves_at_once:
        return False
    open_effects = ruling.open_effects(copy_with(table, step=step_for_acts(attack)), table.unit_of(members[0]))
    return any(effect.modifiers.sixes_ignore_armour for effect in open_effects)


def _save_stage(ruling: Ruling, attack: Attack) -> Attack:
    side = 1 - attack.wounds[0].volley.side
    if attack.target is None and not any(wounds.volley.save for wounds in attack.wounds):
        return roll_saves(ruling, attack, side)  # with no target and no save, there is nothing to decide
    if attack.target and not attack.members(ruling.table, side):
        return copy_with(attack, wounds=tuple(attack.wounds_on(1 - side)))
    at_once = side in attack.saves_at_once or side in ruling.table.state(CombatState).saves_at_once
    if at_once and _can_take_wounds(ruling.table, attack, side):
        return roll_saves(ruling, attack, side)
    return waiting(attack, Wait.SAVES, side)


def _can_take_wounds(table: Table, attack: Attack, side: int) -> bool:
    members = attack.members(table, side)
    try:
        _check_wounds_known(members)
    except MissingFigures:
        return False
    return not (table.locked_by and any(table.locked_by.holds(table, piece) for piece in members))


def _check_wounds_known(pieces: list[Piece]) -> None:
    """Typed dice ask for no figure. But a model that stands alone may well have several Wounds."""
    for piece in pieces:
        alone = piece.is_character or (piece.profile.kind is Kind.SQUAD and piece.profile.models == 1)
        if alone and not piece.profile.vehicle:
            check_known(piece, [Stat.WOUNDS])


def roll_saves(ruling: Ruling, attack: Attack, side: int, cover: int | None = None, first: int | None = None) -> Attack:
    """That side saves against all that it owes, and takes the losses."""
    members, owed = attack.members(ruling.table, side), attack.wounds_on(side)
    rest = tuple(attack.wounds_on(1 - side))
    if owed[0].volley.armour:
        return copy_with(take_damage(ruling, attack, side, cover), wounds=rest)
    _check_wounds_known(members)
    if first is None and attack.target and side != attack.side and ruling.table.pieces[attack.target.id].unit:
        first = attack.target.id  # the attack was aimed at one model of the unit
    # Wounds aimed at someone who has joined a vehicle do not go on to it.
    victims = [piece for piece in members if not piece.profile.vehicle or piece.ref == attack.target]
    taken = take_wounds(ruling, attack.step, side, casualty_order(victims, first), owed, cover)
    caused = taken.wounds_lost if attack.mode is Mode.ASSAULT else taken.unsaved
    attack = copy_with(
        attack,
        wounds=rest,
        caused=with_side(attack.caused, 1 - side, attack.caused[1 - side] + caused),
        movable=(*attack.movable, *taken.on_rank_and_file)[:_MOST_MOVABLE],
    )
    size, survivors = sum(piece.models for piece in members), attack.members(ruling.table, side)
    if attack.is_shooting and note_shooting_losses(ruling, attack.step, size, survivors):
        return with_morale(ruling, attack, side)
    return attack


def with_morale(ruling: Ruling, attack: Attack, side: int | None) -> Attack:
    """The attack waits for that side's check, unless the unit needs no dice for it."""
    if side is None:
        return attack
    unit = ruling.table.unit_of(attack.members(ruling.table, side)[0])
    if unit.head.profile.vehicle:
        return attack
    if why_fearless(ruling.table, unit.head):
        check_morale(ruling, unit, Check.MORALE, attack)
        return attack
    return waiting(attack, Wait.MORALE, side)
