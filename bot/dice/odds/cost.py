"""What exact odds would cost, estimated before any is worked out.

A step is icepool pairing two outcomes with small weights, about a third of a microsecond.
Each estimate follows the way that `odds.py` does the work.
"""

import math
from typing import NamedTuple

from bot.dice.odds.explosions import Exploding
from bot.dice.terms import Arithmetic, Number, Pool, Term, faces_of

MAX_STEPS = 2_000_000
_STEPS_TO_STORE = 12
# icepool recurses once for each side in a keep and each die in a sum, and never frees a pool's binomial tables.
_MOST_SIDES_KEPT = 150
_MOST_DICE_KEPT = 100
_MOST_EXPLOSIONS = 300


class Cost(NamedTuple):
    outcomes: int
    bits: float  # in the largest weight
    steps: float


def total(term: Term) -> Cost:
    least, most = term.bounds
    match term:
        case Number():
            return Cost(1, 0, 0)
        case Arithmetic(left, _, right):
            return _paired(total(left), total(right), most - least + 1)
        case Pool(count, sides, keep=keep):
            die = _die(term)
            if keep is None:
                return _summed(count, die)
            kept, bits = keep.kept(count), count * die.bits
            if kept == 1:
                steps = sides * (_STEPS_TO_STORE + bits**2 / 500_000)
            elif sides > _MOST_SIDES_KEPT or count > _MOST_DICE_KEPT:
                steps = math.inf
            else:
                steps = 2 * sides**2 * count * kept * (1 + kept / 50) * _heft(bits)
            return Cost(most - least + 1, bits, die.steps + steps)


def exploding(pool: Exploding, depth: int) -> Cost:
    if depth > _MOST_EXPLOSIONS:
        return Cost(1, 0, math.inf)
    bits = math.log2(pool.ending.total() + pool.exploding.total())
    ending, again = (Cost(max(scores) - min(scores) + 1, bits, 0) for scores in (pool.ending, pool.exploding))
    deepest = _summed(depth, again)
    outcomes = depth * min(deepest.outcomes, max(pool.exploding)) + 1
    weight = (pool.count + 2 * depth) * bits
    mixing = depth * (deepest.outcomes + _STEPS_TO_STORE) * _STEPS_TO_STORE * _heft(weight)
    extra = Cost(outcomes, weight, deepest.steps + mixing)
    endings = _summed(pool.count, ending)
    return _paired(endings, extra, endings.outcomes + depth * max(pool.exploding))


def added(left: Cost, right: Cost) -> Cost:
    # Totals may have gaps between them, so as many as every pair could differ.
    return _paired(left, right, left.outcomes * right.outcomes)


def _paired(left: Cost, right: Cost, most_outcomes: int) -> Cost:
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    outcomes = min(pairs, most_outcomes)
    steps = pairs * (_heft(bits) + left.bits * right.bits / 200_000) + outcomes * _STEPS_TO_STORE * _heft(bits)
    return Cost(outcomes, bits, left.steps + right.steps + steps)


def _die(pool: Pool) -> Cost:
    faces = faces_of(pool.sides)
    bits = math.log2(len(faces)) * (2 if pool.rerolls else 1)
    return Cost(faces[-1] - faces[0] + 1, bits, len(faces) * _STEPS_TO_STORE)


def _summed(count: int, die: Cost) -> Cost:
    outcomes, bits = count * (die.outcomes - 1) + 1, count * die.bits
    steps = (count - 1) * (outcomes / 2 + _STEPS_TO_STORE) * (die.outcomes + 2) * _heft(bits)
    return Cost(outcomes, bits, die.steps + steps)


def _heft(bits: float) -> float:
    """How much slower a step is with weights this long."""
    return 1 + bits / 1_500
