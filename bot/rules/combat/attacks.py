"""Beginning an attack: shooting, an assault, or dice that the player typed."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from bot.dice.chain import Chain
from bot.dice.notation import read_chain
from bot.rules.combat.changes import EVERY_ROW, Change, Changes, Setting, value_of
from bot.rules.combat.figures import check_can_be_hurt, check_can_fight, check_can_shoot, fights
from bot.rules.combat.hits import roll_hits
from bot.rules.combat.progress import AttackBegan
from bot.rules.combat.stages import roll_on, waiting
from bot.rules.combat.state import Attack, CombatState, Mode, Volley, Wait, attacks
from bot.rules.combat.volleys import FACINGS, Matchup, blows, shots
from bot.rules.core.game import Game
from bot.rules.core.marks import State
from bot.rules.core.phases import move_on
from bot.rules.core.pieces import Piece
from bot.rules.core.profiles import NO_SAVE, Phase
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.turns import phase_at, steps_after
from bot.rules.core.weapons import WeaponRule
from bot.values import copy_with

MAX_WAITING = 100
MAX_DICE = 2000

_HOLD_BACK = {
    Mode.SHOOTING: (State.IN_RESERVE, State.PINNED, State.SHAKEN, State.STUNNED),
    Mode.ASSAULT: (State.IN_RESERVE, State.PINNED, State.STUNNED, State.FALLING_BACK),
    Mode.TYPED: (State.IN_RESERVE, State.PINNED, State.STUNNED),
}


def step_for(table: Table, side: int, mode: Mode, changes: Changes = ()) -> int:
    """When the attack happens: now if this phase fits it, and otherwise in that side's next phase that does."""
    phase = Phase.ASSAULT if mode is Mode.ASSAULT else Phase.SHOOTING
    if value_of(changes, Setting.KEEP_PHASE) or (mode is Mode.ASSAULT and table.phase is phase):
        return table.step
    steps = (table.step, *steps_after(table.step))
    return next(step for step in steps if phase_at(step) is phase and table.active_at(step) == side)


def objections(table: Table, unit: Piece, target: Piece | None, mode: Mode, step: int) -> list[str]:
    """C14: the marks that would still hold the attack back at that step."""
    marked = [(unit, state) for state in _HOLD_BACK[mode]] + ([(target, State.IN_RESERVE)] if target else [])
    return [
        f"Still marked {state}: {piece.name}."
        for piece, state in marked
        for text, until in table.unit_of(piece).head.marks
        if text == state and (until is None or step < until)
    ]


def uncounted_templates(matchup: Matchup, within: int) -> list[Volley]:
    templates = [volley for volley in shots(matchup, within) if WeaponRule.TEMPLATE in volley.rules]
    return [volley for volley in templates if value_of(matchup.changes, Setting.COVERED, volley.name) is None]


def lacks_a_need(matchup: Matchup) -> bool:
    """C11: against a vehicle with no Weapon Skill, the player picks what hits."""
    return not fights(matchup.targets[0]) and value_of(matchup.changes, Setting.HIT) is None


def remembered(table: Table, unit: Piece, target: Piece) -> Changes:
    """The unit's last choices. Against another target, only those that are about the unit itself."""
    last = table.state(CombatState).last_attacks.get(table.unit_of(unit).head.id)
    if last is None:
        return ()
    kept = {Setting.MODELS, Setting.DICE, Setting.STRENGTH, Setting.REROLL_HITS, Setting.REROLL_WOUNDS, Setting.SCATTER}
    if last.target == target.id:
        kept |= {Setting.HIT, Setting.WOUND, Setting.SAVE, Setting.INITIATIVE, Setting.FACING}
    if last.mode is Mode.ASSAULT and not fights(target):
        kept.discard(Setting.HIT)  # C11: that need is picked afresh, since it depends on how the vehicle moved
    shoots_next = step_for(table, unit.side, Mode.SHOOTING) < step_for(table, unit.side, Mode.ASSAULT)
    # A change to every weapon was meant for that kind of attack, and would reach the other kind too.
    same_kind = shoots_next == (last.mode is Mode.SHOOTING)
    return tuple(change for change in last.changes if change.setting in kept and (same_kind or change.row != EVERY_ROW))


def describe(change: Change) -> str:
    value = change.value
    what = {
        Setting.MODELS: f"{value} taking part" if value else "left out",
        Setting.DICE: f"{value} dice each",
        Setting.HIT: f"hits on {value}+" if value > 1 else "hits with no roll",
        Setting.STRENGTH: f"S{value}",
        Setting.WOUND: f"wounds on {value}+",
        Setting.SAVE: "no armour save" if value == NO_SAVE else f"armour saves on {value}+",
        Setting.INITIATIVE: f"I{value}",
        Setting.REROLL_HITS: "rerolls misses",
        Setting.REROLL_WOUNDS: "rerolls failed wounds",
        Setting.SCATTER: "scatters" if value else "rolls to hit",
        Setting.COVERED: f"{value} under the template",
        Setting.FACING: f"{FACINGS[value % len(FACINGS)]} armour",
        Setting.KEEP_PHASE: "in this phase",
    }[change.setting]
    return what if change.row == EVERY_ROW else f"{change.row} {what}"


def _enemies(ruling: Ruling, unit_id: int, target_id: int | None) -> tuple[Piece, Piece | None]:
    unit = ruling.own_piece(unit_id)
    target = None if target_id is None else ruling.table.present(target_id)
    if target and target.side == unit.side:
        raise RuleRefusal(f"{unit.name} and {target.name} are on the same side. Name an enemy, or no target.")
    if len(attacks(ruling.table)) >= MAX_WAITING:
        raise RuleRefusal(f"{MAX_WAITING} attacks are waiting, which is the limit.", Remedy.ANSWER)
    return unit, target


def _begin(ruling: Ruling, began: AttackBegan, volleys: Sequence[Volley], step: int) -> Attack:
    table = ruling.table
    unit, target = table.pieces[began.unit.id], table.pieces[began.target.id] if began.target else None
    if sum(volley.shots.most if volley.shots else volley.dice for volley in volleys) > MAX_DICE:
        raise RuleRefusal(f"An attack rolls at most {MAX_DICE:,} dice to hit. Leave some models out.")
    ruling.object_if(objections(table, unit, target, began.mode, step))
    ruling.object_if_waiting(unit)
    if target and began.mode is Mode.ASSAULT:
        ruling.object_if_waiting(target)  # its slain would not strike
    if step != table.step:
        move_on(ruling, step)
    ruling.record(began)
    return Attack(
        id=table.entry,
        mode=began.mode,
        side=unit.side,
        step=step,
        unit=began.unit,
        target=began.target,
        attackers=tuple(piece.id for piece in table.unit_of(unit).members),
        targets=tuple(piece.id for piece in table.unit_of(target).members) if target else (),
        changes=began.changes,
        charging=began.charging,
    )


def _shoot(ruling: Ruling, attack: Attack, volleys: Sequence[Volley]) -> None:
    for volley in volleys:
        attack = roll_hits(ruling, attack, volley)
    roll_on(ruling, attack)


class _PanelAttack(ButtonAction):
    unit: int
    target: int

    stale = "that unit has attacked, or the numbers have changed, since its panel was drawn"

    def relies_on(self, game: Game) -> Hashable:
        table = game.table
        last = table.state(CombatState).last_attacks.get(self.unit)
        units = [table.unit_of(piece) for piece in table.still_present([self.unit, self.target])]
        members = tuple(piece.id for unit in units for piece in unit.members)
        # Not the target's size, which changes as earlier attacks are answered, and changes none of the needs.
        return table.step, last and last.entry, table.size_with(self.unit), members

    def prepare(self, ruling: Ruling, mode: Mode, written: str) -> tuple[Matchup, AttackBegan]:
        unit, target = _enemies(ruling, self.unit, self.target)
        assert target
        matchup = Matchup.between(ruling.table, ruling.table.step, unit, target).with_changes(written)
        changes = matchup.changes
        matchup = replace(matchup, step=step_for(ruling.table, unit.side, mode, changes))
        rows = {EVERY_ROW, *(matchup.melee_rows() if mode is Mode.ASSAULT else matchup.gun_rows())}
        changed = tuple(describe(c) for c in changes if c.row in rows and c.setting is not Setting.COVERED)
        return matchup, AttackBegan(
            matchup.attackers[0].ref, unit.side, target.ref, mode, changes=changes, changed=changed
        )


class Fire(_PanelAttack):
    within: int
    changes: str = ""

    verb = "fire"

    def decide(self, ruling: Ruling) -> None:
        matchup, began = self.prepare(ruling, Mode.SHOOTING, self.changes)
        check_can_shoot(matchup.attackers)
        check_can_be_hurt(matchup.targets)
        volleys = shots(matchup, self.within)
        if not volleys:
            raise RuleRefusal(f"No gun of {began.unit.name} fires at that range.")
        if uncounted := uncounted_templates(matchup, self.within):
            raise RuleRefusal(f"Say how many models are under the template of the {uncounted[0].name}.")
        _shoot(ruling, _begin(ruling, copy_with(began, within=self.within), volleys, matchup.step), volleys)


class Fight(_PanelAttack):
    charging: bool
    changes: str = ""

    verb = "fight"

    def decide(self, ruling: Ruling) -> None:
        matchup, began = self.prepare(ruling, Mode.ASSAULT, self.changes)
        check_can_fight([*matchup.attackers, *matchup.targets])
        volleys = blows(matchup, charging=self.charging)
        if not volleys:
            raise RuleRefusal(f"No model of {began.unit.name} can strike.")
        if lacks_a_need(matchup):
            raise RuleRefusal(f"{matchup.targets[0].name} has no Weapon Skill, so say what hits it.")
        volleys += blows(matchup.reverse, charging=False)
        assault = _begin(ruling, copy_with(began, charging=self.charging), volleys, matchup.step)
        table, defender = ruling.table, 1 - assault.side
        could_act = ruling.open_effects(table, table.unit_of(matchup.targets[0]))
        if could_act and defender not in table.state(CombatState).saves_at_once:
            assault = waiting(assault, Wait.ACTS, defender)
        roll_on(ruling, assault)


class TypedAttack(ButtonAction):
    """For any other game: the player gives the dice and their needs, and the phase stays as it is."""

    unit: int
    dice: str  # a chain, in dice notation
    target: int | None = None

    verb = "typed"
    stale = "that unit has attacked since"

    def relies_on(self, game: Game) -> Hashable:
        last = game.table.state(CombatState).last_attacks.get(self.unit)
        return last and last.entry

    def decide(self, ruling: Ruling) -> None:
        unit, target = _enemies(ruling, self.unit, self.target)
        if target and target.profile.vehicle:
            ruling.object_if(
                [f"{target.name} is a vehicle, and has no Wounds: leave out the dice to roll penetration."]
            )
        began = AttackBegan(unit.ref, unit.side, target.ref if target else None, Mode.TYPED)
        volleys = [typed_volley(unit.name, unit.side, unit.id, read_chain(self.dice)[0])]
        _shoot(ruling, _begin(ruling, began, volleys, ruling.table.step), volleys)


def typed_volley(name: str, side: int, piece: int, chain: Chain) -> Volley:
    return Volley(
        name=name,
        side=side,
        piece=piece,
        models=1,
        dice=chain.count,
        shots=chain.shots,
        hit=chain.hit,
        wound=chain.wound,
        save=chain.save,
        no_save=chain.no_save,
    )
