"""Exploding dice, cut to a finite size without losing exactness.

Every die in the pool ends on a face that does not explode, after some that do. So the pool's score is `count`
ending faces plus a number of exploding faces, and that number is negative binomial. Stopping it at `depth` changes
only results of `depth` explosions or more, so each chance of "at least n" below those stays exact.
"""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Self

from bot.dice.terms import Arithmetic, Number, Pool, Term
from bot.refusal import Refusal
from bot.values import Value

UNSUPPORTED = (
    "Exploding dice have exact odds only when they are added up, or counted with every explosion a success. "
    "Try the likes of 3d6!+2 or 10d6! 4+."
)


class Exploding(Value):
    """`ending` and `exploding` give the weight of each score among the faces of that kind."""

    count: int
    ending: Counter[int]
    exploding: Counter[int]

    @classmethod
    def of(cls, pool: Pool, score: Callable[[int], int] = int) -> Self:
        ending: Counter[int] = Counter()
        exploding: Counter[int] = Counter()
        explodes = set(pool.explodes)
        for face, weight in pool.weights.items():
            (exploding if face in explodes else ending)[score(face)] += weight
        if pool.keep or 0 in exploding:
            raise Refusal(UNSUPPORTED)
        return cls(pool.count, ending, exploding)

    @property
    def least(self) -> int:
        return self.count * min(self.ending)

    @property
    def mean(self) -> Fraction:
        scored = sum(score * weight for score, weight in (self.ending + self.exploding).items())
        return Fraction(self.count * scored, self.ending.total())

    @property
    def reach(self) -> int:
        """A distance above `least` that takes in all but the rarest results."""
        return math.ceil(3 * (self.mean - self.least)) + 3 * max(self.exploding)

    def depth(self, reach: int) -> int:
        """How many explosions are sure to score `reach` above the least."""
        return math.ceil(reach / min(self.exploding))

    def explosions(self, depth: int) -> dict[int, int]:
        """The weight of each number of explosions, where `depth` stands for that many or more."""
        again, stop = self.exploding.total(), self.ending.total()
        faces = again + stop
        weights = {
            times: math.comb(self.count + times - 1, times) * stop**self.count * again**times * faces ** (depth - times)
            for times in range(depth)
        }
        return weights | {depth: faces ** (self.count + depth) - sum(weights.values())}


def split(term: Term) -> tuple[Term, list[Exploding]]:
    """The term with its exploding pools taken out, and those pools, which must only be added to it."""
    if not any(pool.explodes for pool in term.pools):
        return term, []
    if isinstance(term, Pool):
        return Number(0), [Exploding.of(term)]
    if isinstance(term, Arithmetic) and term.sign in "+-":
        (left, added), (right, also_added) = split(term.left), split(term.right)
        if term.sign == "+" or not also_added:
            return Arithmetic(left, term.sign, right), added + also_added
    raise Refusal(UNSUPPORTED)
