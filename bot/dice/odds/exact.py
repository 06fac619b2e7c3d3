"""Exact odds, worked out with icepool."""

import functools
import operator
from fractions import Fraction
from typing import Self

import icepool
from icepool import Die

from bot.dice.chain import Chain, Shots
from bot.dice.chance import Odds
from bot.dice.odds import chart, cost
from bot.dice.odds.explosions import UNSUPPORTED, Exploding, split
from bot.dice.parts import ARTILLERY_FACES, SCATTER_HITS, Artillery, Count, Guided, Part, Scatter, TotalTest, Versus
from bot.dice.reading import Reading, size_of
from bot.dice.terms import SIGNS, Arithmetic, Number, Pool, Term, faces_of
from bot.refusal import Refusal
from bot.values import Value

_QUICK_DICE = 200

_Attack = Count | Chain | Guided


def odds(reading: Reading) -> tuple[Odds, ...]:
    """The odds of each distinct part, in order. Raises `Refusal`, before any work, if they are out of reach."""
    parts = dict.fromkeys(reading.parts)
    if sum(map(_steps, parts)) > cost.MAX_STEPS:
        raise Refusal("Exact odds for that would take too long. Use fewer dice or sides, or count successes: 500d6 4+.")
    return tuple(map(_odds, parts))


def is_quick(reading: Reading) -> bool:
    """Whether its odds take a few milliseconds at most."""
    parts = tuple(dict.fromkeys(reading.parts))
    if size_of(reading.parts) > _QUICK_DICE:
        return False
    return sum(map(_steps, parts)) + _steps_to_add_up(_attacks_in(reading)) <= cost.QUICK_STEPS


def describe(reading: Reading) -> str:
    """The whole reply to /odds, in Discord markdown."""
    each = dict(zip(dict.fromkeys(reading.parts), odds(reading), strict=True))
    attacks = _attacks_in(reading)
    if attacks and _steps_to_add_up(attacks) > cost.MAX_STEPS:
        return chart.write(each, together=sum((each[attack].mean for attack in attacks), Fraction()))
    return chart.write(each, _finite(_added_up(attacks)) if attacks else None)


def _attacks_in(reading: Reading) -> list[_Attack]:
    """Its parts, if they are several chains or several counts, whose results a player would add up."""
    chains: list[_Attack] = [part for part in reading.parts if isinstance(part, Chain | Guided)]
    counts: list[_Attack] = [part for part in reading.parts if isinstance(part, Count) and not part.pool.explodes]
    attacks = chains or counts
    return attacks if len(attacks) == len(reading.parts) > 1 else []


def _steps_to_add_up(attacks: list[_Attack]) -> float:
    return functools.reduce(cost.added, map(_cost_of_successes, attacks), cost.total(Number(0))).steps


def _added_up(attacks: list[_Attack]) -> Die:
    return functools.reduce(operator.add, map(_successes, attacks))


class _Sum(Value):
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
        pool = Exploding.of(count.pool, lambda face: int(face in count.successes))
        return cls(Number(0), [pool], pool.reach)

    @property
    def steps(self) -> float:
        costs = (cost.exploding(pool, pool.depth(self.reach)) for pool in self.pools)
        return functools.reduce(cost.combined, costs, cost.total(self.finite)).steps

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
        case Versus():
            return _Sum.of(part.margin, 0).steps
        case Count(pool) if pool.explodes:
            return _Sum.of_successes(part).steps
        case Count() | Chain() | Guided():
            return _cost_of_successes(part).steps
        case Scatter(distance) if distance:
            if any(pool.explodes for pool in distance.pools):
                raise Refusal(UNSUPPORTED)
            return cost.combined(cost.total(distance), cost.total(Pool(1))).steps
    # The rest are a single die.
    return 0


def _odds(part: Part) -> Odds:
    match part:
        case Pool() | Arithmetic() | Number():
            return _Sum.of(part).odds()
        case TotalTest():
            return _finite(_binomial(1, _chance_to_pass(part)))
        case Versus():
            return _Sum.of(part.margin, 0).odds()
        case Count(pool) if pool.explodes:
            return _Sum.of_successes(part).odds()
        case Count() | Chain() | Guided():
            return _finite(_successes(part))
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


def _chance_to_pass(test: TotalTest) -> Fraction:
    totals = _Sum.of(test.term, test.target).odds()
    under, over = 1 - totals.at_least(test.target), totals.at_least(test.target + 1)
    shares = {test.target - 1: under, test.target: 1 - under - over, test.target + 1: over}
    return sum((share for total, share in shares.items() if test.passes(total)), Fraction())


def _dice_of(part: _Attack) -> tuple[int, Shots | None]:
    """The most dice that it starts with, and what is rolled for their number."""
    match part:
        case Count():
            return part.pool.count, part.shots
        case Chain():
            return part.count, part.shots
        case Guided():
            return _dice_of(part.chain)


def _cost_of_successes(part: _Attack) -> cost.Cost:
    count, shots = _dice_of(part)
    return cost.successes(count, part.chance.denominator, shots)


def _successes(part: _Attack) -> Die:
    count, shots = _dice_of(part)
    chance = part.chance
    if shots:
        numbers = (_total(shots.pool) + shots.plus).clip(0, None)
        return numbers.map(lambda number: _binomial(number, chance))
    successes = _binomial(count, chance)
    if not (isinstance(part, Count) and part.pool.keep):
        return successes
    # The successes are all at one end of the sorted dice, so they are kept first or dropped first.
    keep = part.pool.keep
    kept = keep.kept(count)
    kept_first = not keep.keeps_highest if part.at_most else keep.keeps_highest
    return successes.clip(None, kept) if kept_first else (successes - (count - kept)).clip(0, None)


def _binomial(count: int, chance: Fraction) -> Die:
    """Each weight follows from the last, where adding the dice one by one would take quadratic time."""
    win, lose = chance.numerator, chance.denominator - chance.numerator
    if not lose:
        return Die([count])
    weights = [lose**count]
    for wins in range(count):
        weights.append(weights[-1] * (count - wins) * win // ((wins + 1) * lose))
    return Die({wins: weight for wins, weight in enumerate(weights) if weight})
