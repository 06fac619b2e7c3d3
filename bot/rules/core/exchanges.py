"""Adding to an exchange that waits, and dropping one."""

from collections.abc import Hashable

from bot.rules.core.game import Entry, Game, Heading, TableEvent
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Ruling
from bot.rules.core.table import Table
from bot.rules.core.writer import Lines, Writer


def stage_of(game: Game, exchange_id: int | None) -> Hashable:
    """For `relies_on`: a fact that changes with every entry of the exchange, and when it is gone."""
    exchange = None if exchange_id is None else game.table.exchanges.get(exchange_id)
    return exchange.entries[-1] if exchange else 0


class Continued(TableEvent, tag="continued"):
    """The entry is part of an exchange, as a Test of Faith in the middle of an attack is."""

    exchange: int

    def apply(self, table: Table) -> Table:
        return table.with_exchange(table.exchanges[self.exchange])

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield from ()


class Dropped(TableEvent, tag="dropped"):
    exchange: int
    name: str

    def apply(self, table: Table) -> Table:
        return table.without_exchange(self.exchange)

    def heading(self, entry: Entry) -> Heading:
        return Heading("✋ Dropped", rank=0)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"Dropped unfinished: {write.plain(self.name)}."


class Drop(ButtonAction):
    """Dice that have been shown stand, unless both sides let them go."""

    exchange: int

    verb = "drop"
    stale = "that attack has moved on since"

    def relies_on(self, game: Game) -> Hashable:
        return stage_of(game, self.exchange)

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        exchange = ruling.table.exchanges.get(self.exchange)
        if exchange is None or exchange.awaited is None or exchange.locks:
            raise RuleRefusal("That is not waiting to be dropped.")
        ruling.needs_other_side(master_stands_for=exchange.awaited)
        ruling.record(Dropped(exchange.id, exchange.name))
