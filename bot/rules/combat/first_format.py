"""The attack events in logs that release 1.0.0 wrote. No rule records them, and they export as they were stored."""

from collections.abc import Iterable
from typing import Literal

from bot.dice.chain import Chain
from bot.dice.cup import Roll
from bot.phrasing import counted
from bot.rules.combat.attacks import typed_volley
from bot.rules.combat.state import Attack, Harm, Hits, Mode, Wait, Wounds
from bot.rules.core.game import Entry, Heading, TableEvent, Thrown
from bot.rules.core.pieces import Ref
from bot.rules.core.rolls import faces_in, label_of
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer
from bot.values import Value


def _exchange_id(side: int) -> int:
    """Each side had one attack open at a time. No entry has a number below 1."""
    return -side


class AttackSoFar(Value):
    """A count of None is yet to be rolled."""

    unit: Ref
    side: int
    target: Ref | None
    chain: Chain
    hits: int
    wounds: int | None = None
    sixes: int = 0  # of the wounds, those that allow no armour save
    unsaved: int | None = None

    def as_attack(self, table: Table, entries: tuple[int, ...]) -> Attack:
        volley = typed_volley(self.unit.name, self.side, self.unit.id, self.chain)
        targets = table.still_present([self.target.id] if self.target else [])
        wounds = (Wounds(volley, (self.wounds or 0) - self.sixes), Wounds(volley, self.sixes, Harm.PAST_ARMOUR))
        return Attack(
            id=_exchange_id(self.side),
            entries=entries,
            mode=Mode.TYPED,
            side=self.side,
            step=table.step,
            unit=self.unit,
            target=self.target,
            attackers=(self.unit.id,),
            targets=tuple(piece.id for target in targets for piece in table.unit_of(target).members),
            wait=Wait.WOUNDS if self.wounds is None else Wait.SAVES,
            answering=self.side if self.wounds is None else 1 - self.side,
            hits=(Hits(volley, self.hits),) if self.wounds is None else (),
            wounds=tuple(each for each in wounds if each.count),
        )


class AttackRolled(TableEvent, tag="attack_rolled"):
    stage: Literal["hit", "wound", "save"]
    attack: AttackSoFar
    needs: str
    rolls: tuple[Roll, ...]

    begins_play = True

    def apply(self, table: Table) -> Table:
        exchange_id = _exchange_id(self.attack.side)
        if self.attack.unsaved is not None:
            return table.without_exchange(exchange_id)
        earlier = table.exchanges.get(exchange_id)
        return table.with_exchange(self.attack.as_attack(table, earlier.entries if earlier else ()))

    def heading(self, entry: Entry) -> Heading:
        return Heading("🎯 Attack")

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        side = 1 - self.attack.side if self.stage == "save" else self.attack.side
        return [Thrown(side, roll, f"{self.attack.unit.name}: {self.stage}") for roll in self.rolls]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        attack = self.attack
        scored, rolled = {
            "hit": (counted(attack.hits, "hit"), attack.chain.count),
            "wound": (counted(attack.wounds or 0, "wound"), attack.hits),
            "save": (counted(attack.unsaved or 0, "unsaved wound"), attack.wounds),
        }[self.stage]
        on = f" on {write.bold(attack.target.name)}" if attack.target else ""
        yield f"{write.bold(attack.unit.name)}{label_of(entry, write)} scores {write.bold(scored)}{on}."
        yield f"{rolled} to {self.stage} on {self.needs}{faces_in(self.rolls)}."
        if self.stage == "wound" and attack.sixes:
            yield f"Divine Guidance: no armour save against {write.bold(counted(attack.sixes, 'wounding 6'))}."


class AttackDropped(TableEvent, tag="attack_dropped"):
    unit: Ref
    side: int

    def apply(self, table: Table) -> Table:
        return table.without_exchange(_exchange_id(self.side))

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"The unfinished attack by {write.plain(self.unit.name)} is dropped."


class LossesTaken(TableEvent, tag="toll_taken"):
    """The losses beside it are those of an attack."""

    target: int
    wounds: int

    def apply(self, table: Table) -> Table:
        return table

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield from ()
