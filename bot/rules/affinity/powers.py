"""Casting a power, and a hero's Faith actions: F1 to F3, and F11."""

from collections.abc import Hashable

from bot.names import UnknownName, find, name_key
from bot.rules.affinity.outcomes import Settled, take_effect
from bot.rules.affinity.state import OpposedRoll, opposed_roll, resisters
from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.phases import PhasedAction, move_on, steps_that_fit
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import MAX_NAME, Power
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import Ruling
from bot.rules.core.stores import Store, change_for_piece
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer


class PowerCast(TableEvent, tag="power_cast"):
    caster: Ref
    side: int
    power: str
    target: Ref | None
    opposed: bool

    begins_play = True

    def apply(self, table: Table) -> Table:
        if not (self.opposed and self.target):
            return table
        return table.with_exchange(
            OpposedRoll(id=table.entry, caster=self.caster.id, side=self.side, power=self.power, target=self.target.id)
        )

    def heading(self, entry: Entry) -> Heading:
        return Heading("🔮 A power is cast")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        at = f" at {write.bold(self.target.name)}" if self.target else ""
        yield f"{write.bold(self.caster.name)} cast {write.bold(self.power)}{at}."


class Invoked(TableEvent, tag="invoked"):
    hero: Ref
    action: str

    begins_play = True

    def apply(self, table: Table) -> Table:
        return table

    def heading(self, entry: Entry) -> Heading:
        return Heading("✨ Faith action", good=True)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(self.hero.name)} invoked {write.bold(self.action)}."


def _phase_and_points(game: Game, piece_id: int) -> Hashable:
    piece = game.table.pieces.get(piece_id)
    return piece and (game.table.step, piece.affinity, piece.faith)


class Cast(PhasedAction):
    power: str
    target: int | None = None
    cost: int | None = None
    move_to: int | None = None

    verb = "cast"
    doing = "cast"
    stale = "the phase, or that piece's points, have changed"

    def relies_on(self, game: Game) -> Hashable:
        return _phase_and_points(game, self.piece)

    def decide(self, ruling: Ruling) -> None:
        caster = ruling.own_piece(self.piece)
        target = None if self.target is None else ruling.table.present(self.target)
        if roll := opposed_roll(ruling.table):
            raise RuleRefusal(f"The opposed roll over {roll.power} is still open. Settle that first.", Remedy.ANSWER)
        move_on(ruling, self.move_to)
        power = _priced(ruling, caster, Store.AFFINITY, self.power, self.cost)
        opposed = bool(target and target.side != caster.side and resisters(ruling.table, target))
        ruling.record(PowerCast(caster.ref, caster.side, power.name, target.ref if target else None, opposed))
        change_for_piece(ruling, Store.AFFINITY, caster, -power.cost)
        if not opposed:
            ruling.record(Settled(power.name, caster.side, negated=False, how="unopposed"))
            take_effect(ruling, caster, caster.profile.powers, power.name, target)


class Invoke(PhasedAction):
    action: str
    cost: int | None = None
    move_to: int | None = None

    verb = "invoke"
    doing = "invoke"
    stale = Cast.stale

    def relies_on(self, game: Game) -> Hashable:
        return _phase_and_points(game, self.piece)

    def decide(self, ruling: Ruling) -> None:
        hero = ruling.free_piece(self.piece)
        move_on(ruling, self.move_to)
        action = _priced(ruling, hero, Store.FAITH, self.action, self.cost)
        ruling.record(Invoked(hero.ref, action.name))
        change_for_piece(ruling, Store.FAITH, hero, -action.cost)
        take_effect(ruling, hero, hero.profile.actions, action.name, None)


def paid_with(piece: Piece, store: Store) -> tuple[Power, ...]:
    """A piece's powers, which cost Affinity, or its actions, which cost Faith."""
    return piece.profile.powers if store is Store.AFFINITY else piece.profile.actions


def timing_objections(table: Table, power: Power) -> list[str]:
    if power.phase is None or power.phase is table.phase:
        return []
    return [f"{power.name} is for the {power.phase.title()} phase, and this is {table.phase.title()}."]


def affordable(piece: Piece, power: Power, store: Store) -> bool:
    held: int = getattr(piece, store)
    return power.cost <= held


def too_dear(piece: Piece, name: str, price: int, store: Store) -> str:
    return f"{name} costs {price} {store.label}, with {getattr(piece, store)} left to {piece.name}."


def usable(table: Table, piece: Piece, power: Power, store: Store) -> bool:
    return affordable(piece, power, store) and not timing_objections(table, power)


def _priced(ruling: Ruling, piece: Piece, store: Store, typed: str, cost: int | None) -> Power:
    """Check a power, or a Faith action, against the profile. Returns it at the price to be paid."""
    what = "power" if store is Store.AFFINITY else "Faith action"
    if not name_key(typed) or len(typed) > MAX_NAME or (cost is not None and cost < 1):
        raise RuleRefusal(f"A {what} has a name of up to {MAX_NAME} characters, and costs at least 1.")
    try:
        known = ((power.name, power) for power in paid_with(piece, store))
        power = find(typed, known, f"{what} on the profile of {piece.name}")
        unlisted = [] if cost in (None, power.cost) else [f"{power.name} costs {power.cost}, not {cost}."]
    except UnknownName as unknown:
        power = Power(typed, cost or 1)
        unlisted = [f"{unknown} Overruled, it costs {power.cost}."]
    price = cost or power.cost
    if not affordable(piece, Power(power.name, price), store):
        raise RuleRefusal(too_dear(piece, power.name, price, store), Remedy.ADJUST)

    def objections(table: Table) -> list[str]:
        return unlisted + timing_objections(table, power)

    if against := objections(ruling.table):
        ruling.object_if(against, steps_that_fit(ruling.game.table, objections))
    return Power(power.name, price)
