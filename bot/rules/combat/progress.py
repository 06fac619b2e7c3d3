"""The two events that hold an attack's place: that it began, and where each entry left it."""

from bot.phrasing import counted, listed
from bot.rules.combat.changes import Changes
from bot.rules.combat.state import Attack, CombatState, LastAttack, Mode
from bot.rules.core.game import Entry, Heading, TableEvent
from bot.rules.core.pieces import Ref
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.rolls import label_of
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Progress, Writer
from bot.values import copy_with

_FINISHED_KEPT = 12  # in one phase, so that their losses can still be moved
_TITLES = {Mode.SHOOTING: "🎯 Shooting", Mode.ASSAULT: "⚔️ Assault", Mode.TYPED: "🎯 Attack"}


class AttackBegan(TableEvent, tag="attack_began"):
    unit: Ref
    side: int
    target: Ref | None
    mode: Mode
    within: int = 0  # inches
    charging: bool = False
    changes: Changes = ()
    changed: tuple[str, ...] = ()  # the same, as they are told

    begins_play = True

    def apply(self, table: Table) -> Table:
        state = table.state(CombatState)
        target = self.target.id if self.target else None
        last = LastAttack(table.entry, table.step, self.mode, target, self.changes)
        return table.with_state(copy_with(state, last_attacks={**state.last_attacks, self.unit.id: last}))

    def tell(self, write: Writer, entry: Entry) -> Lines:
        unit = write.bold(self.unit.name) + label_of(entry, write)
        target = f" against {write.bold(self.target.name)}" if self.target else ", with no target"
        how = ", charging" if self.charging else f", within {self.within}″" if self.within else ""
        yield f"{unit}{target}{how}."
        if self.changed:
            yield f"Changed by {write.plain(write.player(entry.author))}: {write.plain('; '.join(self.changed))}."


class AttackStands(TableEvent, tag="attack_stands"):
    attack: Attack

    def apply(self, table: Table) -> Table:
        table = table.with_exchange(self.attack)
        finished = [exchange.id for exchange in table.exchanges.values() if exchange.awaited is None]
        return table.without_exchange(finished[0]) if len(finished) > _FINISHED_KEPT else table

    def heading(self, entry: Entry) -> Heading:
        return Heading(_TITLES[self.attack.mode], rank=3)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        attack = self.attack
        name = write.plain(attack.name[0].upper() + attack.name[1:])
        if attack.answering is not None:
            yield Progress(f"{name} was left for {write.plain(write.side(attack.answering))} to {attack.task()}.")
        else:
            yield Progress(f"{name}: {write.bold(_outcome(attack))}.")


def _outcome(attack: Attack) -> str:
    caused, suffered = attack.caused[attack.side], attack.caused[1 - attack.side]
    if attack.damage and attack.target and attack.damaged == attack.target.id:
        return listed(list(dict.fromkeys(attack.damage)))
    if not (caused or suffered):
        return "no harm done"
    if attack.mode is Mode.ASSAULT:
        return f"{counted(caused, 'wound')} to {suffered}"
    return "no further damage" if attack.damaged is not None else counted(caused, "unsaved wound")


def attack_in(table: Table, attack_id: int) -> Attack:
    attack = table.exchanges.get(attack_id)
    if not isinstance(attack, Attack) or attack.is_moot(table):
        raise RuleRefusal("That attack is over.")
    return attack
