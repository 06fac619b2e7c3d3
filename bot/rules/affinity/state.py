"""An opposed roll that waits for an answer, and who can give it: F3, F6, F9, F10 and F12."""

from bot.rules.core.pieces import Piece
from bot.rules.core.table import Exchange, Table
from bot.rules.core.writer import Writer

_MOST_HEROES_SHOWN = 3


class OpposedRoll(Exchange, kw_only=True):
    caster: int
    side: int  # the caster's
    power: str
    target: int
    hero: int | None = None  # who resists; set once the dice are rolled
    faith_total: int = 0
    affinity_total: int = 0

    locks = True

    @property
    def name(self) -> str:
        return f"the opposed roll over {self.power}"

    @property
    def negated(self) -> bool:
        """F6: a tie goes to the caster."""
        return self.faith_total > self.affinity_total

    @property
    def awaited(self) -> int:
        return self.side if self.negated else 1 - self.side

    @property
    def destiny_needed(self) -> int:
        gap = abs(self.faith_total - self.affinity_total)
        return gap if self.negated else gap + 1

    def loser(self, table: Table) -> Piece:
        """The rolling piece that is behind."""
        assert self.hero is not None
        return table.pieces[self.caster if self.negated else self.hero]

    def question(self, table: Table, write: Writer) -> str:
        if self.hero is None:
            return f"resist {write.bold(self.power)}, or decline?"
        piece = self.loser(table)
        return f"turn the roll with {self.destiny_needed} Destiny from {write.bold(piece.name)}, or let it stand?"

    def stakes(self, table: Table) -> list[str]:
        caster = table.pieces[self.caster]
        heroes = resisters(table, table.pieces[self.target]) if self.hero is None else [table.pieces[self.hero]]
        lines = [f"{hero.name}: Faith {hero.faith}, Destiny {hero.destiny}" for hero in heroes[:_MOST_HEROES_SHOWN]]
        return [*lines, f"{caster.name}: Destiny {caster.destiny}"]

    def holds(self, table: Table, piece: Piece) -> bool:
        return any(piece in table.unit_of(table.pieces[rolling]).members for rolling in (self.caster, self.target))


def opposed_roll(table: Table) -> OpposedRoll | None:
    """F12: at most one is open."""
    return next((exchange for exchange in table.exchanges.values() if isinstance(exchange, OpposedRoll)), None)


def may_pool(table: Table, hero: Piece) -> bool:
    return hero.profile.pools_faith or (hero.unit is not None and table.pieces[hero.unit].profile.pools_faith)


def donors(table: Table, hero: Piece) -> list[Piece]:
    """F10: the friends whose Faith the hero may pool."""
    if not may_pool(table, hero):
        return []
    return [piece for piece in table.army(hero.side) if piece.on_table and piece.faith and piece.id != hero.id]


def resisters(table: Table, target: Piece) -> list[Piece]:
    """F3, F9: who in the target's unit has Faith, or failing that can pool some. The target comes first."""
    members = sorted(table.unit_of(target).members, key=lambda piece: piece.id != target.id)
    return [piece for piece in members if piece.faith] or [piece for piece in members if donors(table, piece)]
