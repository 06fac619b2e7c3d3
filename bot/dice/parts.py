"""The kinds of roll that a player can ask for. `str` of each is its notation."""

from dataclasses import dataclass, replace

from bot.dice.chain import Chain, Stage
from bot.dice.terms import COMPARISONS, Pool, Term

# What the faces 1 to 6 of an ordinary die stand for.
SCATTER_HITS = (5, 6)
MISFIRE = 0
ARTILLERY_FACES = (2, 4, 6, 8, 10, MISFIRE)
CLOCK = 12


@dataclass(frozen=True, slots=True)
class TotalTest:
    term: Term
    comparison: str
    target: int

    def __str__(self) -> str:
        return f"{self.term}{self.comparison}{self.target}"

    def passes(self, total: int) -> bool:
        return COMPARISONS[self.comparison](total, self.target)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.term.pools


@dataclass(frozen=True, slots=True)
class Count:
    """How many of a pool's dice reach `need`, with `modifier` added to each."""

    pool: Pool
    need: int
    modifier: int = 0

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return f"{replace(self.pool, rerolls=())}{modifier} {self.need}+{self.stage.write_rerolls(self.pool.sides)}"

    @property
    def stage(self) -> Stage:
        return Stage(self.need, self.pool.rerolls, self.modifier)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.pool,)


@dataclass(frozen=True, slots=True)
class Scatter:
    distance: Term | None = None

    def __str__(self) -> str:
        return f"scatter {self.distance}" if self.distance else "scatter"

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (Pool(1), Pool(1, CLOCK), *(self.distance.pools if self.distance else ()))


@dataclass(frozen=True, slots=True)
class Artillery:
    def __str__(self) -> str:
        return "artillery"

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (Pool(1),)


# A bare term is a sum.
Part = Term | TotalTest | Count | Chain | Scatter | Artillery
