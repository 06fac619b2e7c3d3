"""Exact odds, worked out with icepool."""

import functools
import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import icepool
from icepool import Die

from bot.dice.chain import Chain
from bot.dice.chance import Odds
from bot.dice.odds import chart, cost
from bot.dice.odds.explosions import UNSUPPORTED, Exploding, split
from bot.dice.parts import ARTILLERY_FACES, SCATTER_HITS, Artillery, Count, Part, Scatter, TotalTest
from bot.dice.reading import Reading, size_of
from bot.dice.terms import SIGNS, Arithmetic, Number, Pool, Term, faces_of
from bot.refusal import Refusal

_QUICK_DICE, _QUICK_STEPS = 200, 10_000


def odds(reading: Reading) -> tuple[Odds, ...]:
    """The odds of each distinct part, in order. Raises `Refusal`, before any work, if they are out of reach."""
    parts = dict.fromkeys(reading.parts)
    if sum(map(_steps, parts)) > cost.MAX_STEPS:
        raise Refusal("Exact odds for that would take too long. Use fewer dice or sides, or count successes: 500d6 4+.")
    return tuple(map(_odds, parts))


def is_quick(reading: Reading) -> bool:
    """Whether its odds take a few milliseconds at most."""
    parts = tuple(dict.fromkeys(reading.parts))
    return size_of(parts) <= _QUICK_DICE and sum(map(_steps, parts)) <= _QUICK_STEPS


def describe(reading: Reading) -> str:
    """The whole reply to /odds, in Discord markdown."""
    return chart.write(dict(zip(dict.fromkeys(reading.parts), odds(reading), strict=True)))


@dataclass(frozen=True, slots=True)
class _Sum:
    """A finite term plus exploding pools, whose odds are exact up to `reach` above the least total."""

    finite: Term
    pools: list[Exploding]
    reach: int

    @classmethod
    def of(cls, term: Term, target: int | None = None) -> Self:
        finite, pools = split(term)
        least, most = finite.bounds
        if target is None:
            return cls(finite, pools, most - least + sum(pool.reach for pool in pools))
        return cls(finite, pools, max(1, target + 1 - least - sum(pool.least for pool in pools)))

    @classmethod
    def of_successes(cls, count: Count) -> Self:
        lowest = count.stage.lowest_success
        pool = Exploding.of(count.pool, lambda face: int(face >= lowest))
        return cls(Number(0), [pool], pool.reach)

    @property
    def steps(self) -> float:
        costs = (cost.exploding(pool, pool.depth(self.reach)) for pool in self.pools)
        return functools.reduce(cost.added, costs, cost.total(self.finite)).steps

    def odds(self) -> Odds:
        die = _total(self.finite)
        if not self.pools:
            return _finite(die)
        mean = die.mean() + sum(pool.mean for pool in self.pools)
        for pool in self.pools:
            die += _exploding(pool, pool.depth(self.reach))
        return Odds(Fraction(mean), tuple(die.keys()), tuple(die.quantities(">=")), die.min_outcome() + self.reach)


def _steps(part: Part) -> float:
    match part:
        case Pool() | Arithmetic() | Number():
            return _Sum.of(part).steps
        case TotalTest(term, _, target):
            return _Sum.of(term, target).steps
        case Count(pool) if pool.explodes:
            return _Sum.of_successes(part).steps
        case Scatter(distance) if distance:
            if any(pool.explodes for pool in distance.pools):
                raise Refusal(UNSUPPORTED)
            return cost.added(cost.total(distance), cost.total(Pool(1))).steps
    # The rest are binomial or smaller: quick for as many dice as can be rolled.
    return 0


def _odds(part: Part) -> Odds:
    match part:
        case Pool() | Arithmetic() | Number():
            return _Sum.of(part).odds()
        case TotalTest():
            return _finite(_binomial(1, _chance_to_pass(part)))
        case Count():
            return _Sum.of_successes(part).odds() if part.pool.explodes else _finite(_successes(part))
        case Chain():
            return _finite(_wounds(part))
        case Scatter(distance):
            hit_die = Die([int(face in SCATTER_HITS) for face in faces_of(6)])
            return _finite((1 - hit_die) * _total(distance).clip(0, None) if distance else hit_die)
        case Artillery():
            return _finite(Die(ARTILLERY_FACES))


def _finite(die: Die) -> Odds:
    return Odds(Fraction(die.mean()), tuple(die.keys()), tuple(die.quantities(">=")))


def _total(term: Term) -> Die:
    match term:
        case Number(value):
            return Die([value])
        case Arithmetic(left, sign, right):
            return SIGNS[sign].apply(_total(left), _total(right))
        case Pool(count, keep=keep):
            die = Die(term.weights)
            if keep is None:
                return _summed(count, die)
            kept = keep.kept(count)
            if kept == 1:
                return die.highest(count) if keep.keeps_highest else die.lowest(count)
            pool = die.pool(count)
            # icepool's shared evaluator and its cache of pools would hold on to every answer for good.
            icepool.Pool.clear_cache()
            evaluator = icepool.evaluator.SumEvaluator()
            return evaluator.evaluate(pool.highest(kept) if keep.keeps_highest else pool.lowest(kept))


def _summed(count: int, die: Die) -> Die:
    # `count @ die` recurses once for each die.
    return functools.reduce(operator.add, [die] * count)


def _exploding(pool: Exploding, depth: int) -> Die:
    explosions = Die(pool.explosions(depth))
    return _summed(pool.count, Die(pool.ending)) + explosions @ Die(pool.exploding).simplify()


def _wounds(chain: Chain) -> Die:
    chance = chain.hit.chance * chain.wound.chance
    if chain.save:
        chance *= 1 - chain.save.chance
    if chain.shots is None:
        return _binomial(chain.count, chance)
    shots = (_total(chain.shots.pool) + chain.shots.plus).clip(0, None)
    return shots.map(lambda count: _binomial(count, chance))


def _chance_to_pass(test: TotalTest) -> Fraction:
    totals = _Sum.of(test.term, test.target).odds()
    under, over = 1 - totals.at_least(test.target), totals.at_least(test.target + 1)
    shares = {test.target - 1: under, test.target: 1 - under - over, test.target + 1: over}
    return sum((share for total, share in shares.items() if test.passes(total)), Fraction())


def _successes(count: Count) -> Die:
    pool = count.pool
    successes = _binomial(pool.count, pool.chance_of_at_least(count.stage.lowest_success))
    if pool.keep is None:
        return successes
    # The successes are the highest dice, so they are kept first or dropped first.
    kept = pool.keep.kept(pool.count)
    return successes.clip(None, kept) if pool.keep.keeps_highest else (successes - (pool.count - kept)).clip(0, None)


def _binomial(count: int, chance: Fraction) -> Die:
    """Each weight follows from the last, where adding the dice one by one would take quadratic time."""
    win, lose = chance.numerator, chance.denominator - chance.numerator
    if not lose:
        return Die([count])
    weights = [lose**count]
    for wins in range(count):
        weights.append(weights[-1] * (count - wins) * win // ((wins + 1) * lose))
    return Die({wins: weight for wins, weight in enumerate(weights) if weight})
