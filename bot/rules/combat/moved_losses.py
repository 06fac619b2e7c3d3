"""C7: after the saves, the defender may move a loss to another model."""

from collections.abc import Hashable

from bot.rules.combat.loadouts import WeaponLost, special_weapons
from bot.rules.combat.morale import has_lost_a_quarter, note_shooting_losses
from bot.rules.combat.progress import AttackStands, attack_in
from bot.rules.combat.saves import is_instant_death
from bot.rules.combat.stages import waiting, with_morale
from bot.rules.combat.state import Attack, Loss, Wait
from bot.rules.core.corrections import resize
from bot.rules.core.exchanges import stage_of
from bot.rules.core.game import Entry, Event, Game
from bot.rules.core.losses import Casualties, Wounded
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class LossMoved(Event, tag="loss_moved"):
    to: Ref

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.plain(write.player(entry.author))} moves a wound to {write.bold(self.to.name)}."


def movable_loss(table: Table, attack: Attack, side: int) -> Loss | None:
    """The weakest wound that side's rank and file took, if their squad still stands and has someone else to take it."""
    squads = {piece.id: piece for piece in attack.members(table, side)}
    losses = [loss for loss in attack.movable if loss.squad in squads]
    if not losses or not (len(squads) > 1 or weapons_to_lose(table, squads[losses[0].squad])):
        return None
    return min(losses, key=lambda loss: loss.strength or 0)


def weapons_to_lose(table: Table, squad: Piece) -> list[str]:
    return [weapon.name for weapon in special_weapons(table, squad)] if squad.models < squad.profile.models else []


class MoveLoss(ButtonAction):
    """To another piece of the unit, or, where `to` is the squad itself, to the model with that special weapon."""

    attack: int
    to: int
    weapon: str = ""

    verb = "move-loss"
    stale = "that attack's losses have changed since"

    def relies_on(self, game: Game) -> Hashable:
        return stage_of(game, self.attack)

    def decide(self, ruling: Ruling) -> None:
        attack, to = attack_in(ruling.table, self.attack), ruling.free_piece(self.to)
        loss = movable_loss(ruling.table, attack, to.side)
        if loss is None or to not in attack.members(ruling.table, to.side):
            raise RuleRefusal("That attack has no loss left that can be moved there.")
        squad = ruling.table.pieces[loss.squad]
        if to is not squad:
            size = ruling.table.unit_of(squad).size
            ruling.record(LossMoved(to.ref))
            _give_back(ruling, squad, loss)
            casualties = Casualties([to])
            casualties.wound(instant_death=is_instant_death(loss.strength, to))
            casualties.record(ruling)
            if attack.is_shooting:
                attack = _recount_for_morale(ruling, attack, to.side, size)
        elif self.weapon in weapons_to_lose(ruling.table, squad):
            ruling.record(WeaponLost(squad.ref, self.weapon))
        else:
            raise RuleRefusal(f"There is no such weapon left to lose in {squad.name}.")
        movable = list(attack.movable)
        movable.remove(loss)
        ruling.record(AttackStands(copy_with(attack, movable=tuple(movable))))


def _recount_for_morale(ruling: Ruling, attack: Attack, side: int, size_before: int) -> Attack:
    """C13: a wound that is moved can slay one model more, or one fewer."""
    survivors = attack.members(ruling.table, side)
    if note_shooting_losses(ruling, attack.step, size_before, survivors):
        return with_morale(ruling, attack, side)
    if attack.wait is Wait.MORALE and not has_lost_a_quarter(ruling.table, attack.step, survivors[0]):
        return waiting(attack, None, None)
    return attack


def _give_back(ruling: Ruling, squad: Piece, loss: Loss) -> None:
    """One Wound, or the whole model where the loss was Instant Death."""
    whole_model = is_instant_death(loss.strength, squad)
    if squad.wounds_lost and not whole_model:
        ruling.record(Wounded(squad.ref, squad.wounds, squad.wounds + 1, squad.full_wounds))
        return
    unit = ruling.table.unit_of(squad)
    resize(ruling, unit, unit.size + 1)
    if squad.full_wounds > 1 and not whole_model:
        ruling.record(Wounded(squad.ref, 0, 1, squad.full_wounds))
