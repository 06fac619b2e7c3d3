"""A vehicle's player may put another result in place of the damage that was rolled, as a special rule may ask."""

from collections.abc import Hashable

from bot.rules.combat.charts import Damage
from bot.rules.combat.progress import AttackStands, attack_in
from bot.rules.combat.vehicles import suffer
from bot.rules.core.exchanges import stage_of
from bot.rules.core.game import Entry, Event, Game
from bot.rules.core.marks import unmark
from bot.rules.core.pieces import Ref
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.returns import Returned
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class DamagePicked(Event, tag="damage_picked"):
    vehicle: Ref
    result: Damage | None

    def tell(self, write: Writer, entry: Entry) -> Lines:
        who, result = write.plain(write.player(entry.author)), write.bold(self.result or "no damage")
        yield f"{who} picks another result for {write.plain(self.vehicle.name)}: {result}."


class PickDamage(ButtonAction):
    attack: int
    result: Damage | None = None

    verb = "damage"
    stale = "that attack's damage has changed since"

    def relies_on(self, game: Game) -> Hashable:
        return stage_of(game, self.attack)

    def decide(self, ruling: Ruling) -> None:
        attack = attack_in(ruling.table, self.attack)
        if attack.damaged is None:
            raise RuleRefusal("That attack damaged no vehicle.")
        vehicle = ruling.free_piece(attack.damaged, on_table=False)
        wrecks = attack.damage.count(Damage.DESTROYED)
        if not (vehicle.on_table or wrecks):
            raise RuleRefusal(f"{vehicle.name} has left the table since that attack.")
        ruling.record(DamagePicked(vehicle.ref, self.result))
        if wrecks:
            ruling.record(Returned(vehicle.ref, wrecks + (vehicle.models if vehicle.on_table else 0), None))
        for text in attack.damage:
            unmark(ruling, vehicle, text)
        damage = suffer(ruling, ruling.table.pieces[vehicle.id], [self.result] if self.result else [])
        ruling.record(AttackStands(copy_with(attack, damage=damage)))
