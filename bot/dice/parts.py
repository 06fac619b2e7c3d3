"""The kinds of roll that a player can ask for. `str` of each is its notation."""

from fractions import Fraction

from bot.dice.chain import Chain, Shots, Stage
from bot.dice.terms import COMPARISONS, Arithmetic, Pool, Term
from bot.values import Value, copy_with

# What the faces 1 to 6 of an ordinary die stand for.
SCATTER_HITS = (5, 6)
MISFIRE = 0
ARTILLERY_FACES = (2, 4, 6, 8, 10, MISFIRE)
CLOCK = 12


class TotalTest(Value):
    term: Term
    comparison: str
    target: int

    def __str__(self) -> str:
        term = str(self.term)
        # "3d6!>4" is refused, because other bots explode on it.
        gap = " " if term.endswith("!") and len(self.comparison) == 1 else ""
        return f"{term}{gap}{self.comparison}{self.target}"

    def passes(self, total: int) -> bool:
        return COMPARISONS[self.comparison](total, self.target)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.term.pools


class Versus(Value):
    """Two totals, to see which is higher."""

    first: Term
    second: Term

    def __str__(self) -> str:
        return f"{self.first} vs {self.second}"

    @property
    def margin(self) -> Term:
        return Arithmetic(self.first, "-", self.second)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.margin.pools


class Count(Value):
    """How many of a pool's dice reach `need`, or with `at_most` do not pass it, with `modifier` added to each.

    With `shots`, the number of dice is rolled first, and the pool has the most that it can be.
    """

    pool: Pool
    need: int
    modifier: int = 0
    at_most: bool = False
    shots: Shots | None = None

    def __str__(self) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        if self.shots:
            return f"{self.shots} shots {self.stage}"
        if self.at_most or self.pool.until_clear:
            return f"{self.pool}{modifier} {self.need}{'-' if self.at_most else '+'}"
        return f"{copy_with(self.pool, rerolls=())}{modifier} {self.need}+{self.stage.write_rerolls(self.pool.sides)}"

    @property
    def stage(self) -> Stage:
        return Stage(self.need, self.pool.rerolls, self.modifier)

    @property
    def successes(self) -> range:
        """The faces that count."""
        face = self.need - self.modifier
        return range(1, face + 1) if self.at_most else range(face, self.pool.sides + 1)

    @property
    def chance(self) -> Fraction:
        """The chance that one die counts."""
        return self.pool.chance_of(self.successes)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.shots.pool, self.pool) if self.shots else (self.pool,)


class Guided(Value):
    """A chain under Divine Guidance: a natural 6 to wound allows no save."""

    chain: Chain

    def __str__(self) -> str:
        return f"{self.chain} guidance"

    @property
    def chance(self) -> Fraction:
        """The chance that one die hits, wounds and is not saved."""
        chain = self.chain
        six = Pool(1, rerolls=chain.wound.rerolls).chance_of([6])
        would_be_saved = chain.save.chance if chain.save else 0
        return chain.chance + chain.hit.chance * six * would_be_saved

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.chain.pools


class Scatter(Value):
    distance: Term | None = None

    def __str__(self) -> str:
        return f"scatter {self.distance}" if self.distance else "scatter"

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (Pool(1), Pool(1, CLOCK), *(self.distance.pools if self.distance else ()))


class Artillery(Value):
    def __str__(self) -> str:
        return "artillery"

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (Pool(1),)


# A bare term is a sum.
Part = Term | TotalTest | Versus | Count | Chain | Guided | Scatter | Artillery
