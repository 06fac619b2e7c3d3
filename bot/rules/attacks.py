"""An attack, rolled a stage at a time so that an Act can come between the hits and the wounds."""

from dataclasses import replace

from bot.dice.chain import Stage
from bot.dice.rolling import roll_stage
from bot.refusal import Refusal
from bot.rules.actions import RollSaves, RollToHit, RollToWound
from bot.rules.events import Attack, AttackRolled
from bot.rules.five_acts import Act
from bot.rules.ruling import Ruling
from bot.rules.state import Table


def roll_to_hit(ruling: Ruling, action: RollToHit) -> None:
    piece, chain = ruling.own_piece(action.piece), action.chain
    target = None if action.target is None else ruling.table.present(action.target)
    if target and target.side == piece.side:
        raise Refusal(f"{target.name} is on the same side as {piece.name}. Name an enemy, or no target.")
    ruling.drop_attack(piece.side)
    hits = roll_stage(chain.hit, chain.count, ruling.cup, f"{chain.count} to hit on {chain.hit}")
    attack = Attack(piece.ref, piece.side, target.ref if target else None, chain, hits.successes)
    attack = attack if attack.hits else replace(attack, wounds=0, unsaved=0)
    ruling.record(AttackRolled("hit", attack, str(chain.hit), tuple(ruling.cup.rolls), hits.working))


def roll_to_wound(ruling: Ruling, action: RollToWound) -> None:
    ruling.acts_for(action.side, "The attacker rolls to wound.")
    table, attack = ruling.table, ruling.table.attacks[action.side]
    if not attack or attack.wounds is not None:
        raise Refusal("No attack is waiting for its wounds. /attack starts one.")
    stage = attack.chain.wound
    wounds = roll_stage(stage, attack.hits, ruling.cup, f"{attack.hits} to wound on {stage}")
    guided = table.piece(attack.unit.id).has(Act.GUIDANCE, table.step)
    sixes = wounds.faces.count(6) if guided and wounds.successes else 0
    attack = replace(attack, wounds=wounds.successes, sixes=sixes)
    if not (attack.wounds and (attack.chain.save or sixes or spirit_save(table, attack))):
        attack = replace(attack, unsaved=attack.wounds)
    ruling.record(AttackRolled("wound", attack, str(stage), tuple(ruling.cup.rolls), wounds.working))


def spirit_save(table: Table, attack: Attack) -> int | None:
    """The invulnerable save that Spirit of the Martyr gives the target."""
    target = table.pieces.get(attack.target.id) if attack.target else None
    if not (target and target.has(Act.SPIRIT, table.step)):
        return None
    return target.profile.armour_save or (attack.chain.save.need if attack.chain.save else None)


def roll_saves(ruling: Ruling, action: RollSaves) -> None:
    ruling.acts_for(1 - action.side, "The defender rolls the saves.")
    attack = ruling.table.attacks[action.side]
    if not attack or attack.wounds is None:
        raise Refusal("No attack is waiting for its saves. /attack starts one.")
    need = spirit_save(ruling.table, attack) or action.special
    special = Stage(need) if need else None
    # One save a wound, so the better of the two.
    best = min(filter(None, (attack.chain.save, special)), key=lambda save: save.lowest_success, default=None)

    unsaved, needs, working = attack.wounds, [], []
    for count, save, what in ((attack.wounds - attack.sixes, best, ""), (attack.sixes, special, " against the 6s")):
        if count:
            needs.append(f"{save or 'none'}{what}")
        if count and save:
            saves = roll_stage(save, count, ruling.cup, f"{count} to save on {save}{what}")
            unsaved -= saves.successes
            working.append(saves.working)
    attack = replace(attack, unsaved=unsaved)
    ruling.record(AttackRolled("save", attack, ", ".join(needs), tuple(ruling.cup.rolls), "\n".join(working)))
