"""The taps that take a waiting attack on to its next stage."""

from collections.abc import Hashable

from bot.rules.combat.hits import BlastCounted
from bot.rules.combat.progress import attack_in
from bot.rules.combat.stages import roll_on, roll_saves, waiting
from bot.rules.combat.state import Attack, CombatState, Hits, Mode, Wait
from bot.rules.core.exchanges import stage_of
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class _Answer(ButtonAction):
    attack: int

    stale = "that stage of the attack is over"

    def relies_on(self, game: Game) -> Hashable:
        return stage_of(game, self.attack)

    def resume(self, ruling: Ruling, *waits: Wait) -> tuple[Attack, int]:
        """The attack, no longer waiting, and the side that answers."""
        attack = attack_in(ruling.table, self.attack)
        side = attack.answering
        if side is None or attack.wait not in waits:
            raise RuleRefusal("That stage of the attack is over.")
        whose = "The attacker" if side == attack.side else "The defender"
        ruling.acts_for(side, f"That tap is the other side's. {whose} has to {attack.task()}.")
        return waiting(attack, None, None), side


class RollOn(_Answer):
    """Go on, with whatever Acts have been taken."""

    verb = "roll-on"

    def decide(self, ruling: Ruling) -> None:
        after_hits = attack_in(ruling.table, self.attack).wait is Wait.WOUNDS
        attack, side = self.resume(ruling, Wait.ACTS, Wait.WOUNDS)
        if after_hits:
            attack = copy_with(attack, may_pause=tuple(other for other in attack.may_pause if other != side))
        roll_on(ruling, attack)


class CountBlast(_Answer):
    models: int

    verb = "blast"

    def decide(self, ruling: Ruling) -> None:
        attack, _ = self.resume(ruling, Wait.BLAST)
        blast, *others = attack.blasts
        ruling.record(BlastCounted(blast.volley.name, self.models))
        hits = (*attack.hits, Hits(blast.volley, self.models)) if self.models else attack.hits
        roll_on(ruling, copy_with(attack, blasts=tuple(others), hits=hits))


class RollSaves(_Answer):
    """In an assault, this also rolls that side's saves against the later blows, by the defaults of C7."""

    cover: int | None = None
    first: int | None = None  # who takes the first wounds

    verb = "saves"

    def decide(self, ruling: Ruling) -> None:
        attack, side = self.resume(ruling, Wait.SAVES)
        if attack.mode is Mode.ASSAULT:
            attack = copy_with(attack, saves_at_once=(*attack.saves_at_once, side))
        roll_on(ruling, roll_saves(ruling, attack, side, self.cover, self.first))


class SavesAtOnceSet(TableEvent, tag="saves_at_once_set"):
    side: int
    on: bool

    def apply(self, table: Table) -> Table:
        state = table.state(CombatState)
        sides = state.saves_at_once | {self.side} if self.on else state.saves_at_once - {self.side}
        return table.with_state(copy_with(state, saves_at_once=sides))

    def heading(self, entry: Entry) -> Heading:
        return Heading("🛡️ Saves")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        how = "rolled at once, with no cover and the rank and file hurt first" if self.on else "left for their tap"
        yield f"From now on the saves of {write.bold(write.side(self.side))} are {how}."


class SetSavesAtOnce(ButtonAction):
    """For play by post: the other side's attacks need not wait."""

    side: int
    on: bool

    verb = "saves-at-once"
    stale = "that has been changed since"

    def relies_on(self, game: Game) -> Hashable:
        return self.side in game.table.state(CombatState).saves_at_once

    def decide(self, ruling: Ruling) -> None:
        ruling.acts_for(self.side)
        ruling.record(SavesAtOnceSet(self.side, self.on))
