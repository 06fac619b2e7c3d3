"""What exact odds would cost, estimated before any is worked out, so that a hopeless question is refused at once.

A distribution gives each outcome a whole-number weight. Combining two takes a step for each pair of outcomes,
and more as the weights grow long. A step is about a third of a microsecond. The figures below are timings of
icepool, good to within a few times, and each estimate follows the way that `exact.py` does the work.
"""

import math
from typing import NamedTuple

from bot.dice.chain import Shots
from bot.dice.odds.explosions import Exploding
from bot.dice.terms import Arithmetic, Number, Pool, Term, faces_of

MAX_STEPS = 2_000_000  # about a second
QUICK_STEPS = 10_000  # a few milliseconds

_STEPS_TO_STORE = 12  # for each outcome of a new distribution
_BITS_ADDED_IN_A_STEP = 1_500  # adding takes time in proportion to a weight's length
_BIT_PAIRS_MULTIPLIED_IN_A_STEP = 200_000  # and multiplying to the product of two lengths
_DICE_KEPT_TO_DOUBLE = 50  # keeping this many dice makes each move of a keep twice as slow

# icepool recurses once for each side in a keep and each die in a sum, and never frees a pool's binomial tables.
_MOST_SIDES_KEPT = 150
_MOST_DICE_KEPT = 100
_MOST_EXPLOSIONS = 300


class Cost(NamedTuple):
    """The size of a distribution, and the steps that it takes to build."""

    outcomes: int
    bits: float  # in the largest weight
    steps: float


def total(term: Term) -> Cost:
    least, most = term.bounds
    outcomes = most - least + 1
    match term:
        case Number():
            return Cost(1, 0, 0)
        case Arithmetic(left, _, right):
            return _paired(total(left), total(right), outcomes)
        case Pool(count, keep=keep):
            die = _die(term)
            if keep is None:
                return _summed(count, die)
            bits = count * die.bits
            return Cost(outcomes, bits, die.steps + _steps_to_keep(term, keep.kept(count), bits))


def successes(count: int, denominator: int, shots: Shots | None) -> Cost:
    """Counting up to `count` dice, whose chance is a fraction with this denominator."""
    bits = count * math.log2(denominator)
    if shots is None:
        # One short product for each outcome: quick for as many dice as can be rolled.
        return Cost(count + 1, bits, 0)
    # Each possible number of shots has a distribution of its own, on average half as large as the largest.
    rolled = total(shots.pool)
    each = (count / 2 + 1) * (_STEPS_TO_STORE * _steps_to_add(bits) + _steps_to_multiply(bits / 2, bits / 2))
    return Cost(count + 1, bits + rolled.bits, rolled.steps + rolled.outcomes * each)


def exploding(pool: Exploding, depth: int) -> Cost:
    """The dice that end the pool's explosions, plus a mixture of sums of 0 to `depth` dice that explode."""
    if depth > _MOST_EXPLOSIONS:
        return Cost(1, 0, math.inf)
    die_bits = math.log2(pool.ending.total() + pool.exploding.total())
    ending_die = Cost(max(pool.ending) - min(pool.ending) + 1, die_bits, 0)
    exploding_die = Cost(max(pool.exploding) - min(pool.exploding) + 1, die_bits, 0)
    endings, longest = _summed(pool.count, ending_die), _summed(depth, exploding_die)

    outcomes = depth * min(longest.outcomes, max(pool.exploding)) + 1
    bits = (pool.count + 2 * depth) * die_bits
    mixing = depth * (longest.outcomes + _STEPS_TO_STORE) * _STEPS_TO_STORE * _steps_to_add(bits)
    explosions = Cost(outcomes, bits, longest.steps + mixing)
    return _paired(endings, explosions, endings.outcomes + depth * max(pool.exploding))


def combined(left: Cost, right: Cost) -> Cost:
    """Adding or multiplying totals that may have gaps between them, so that every pair could differ."""
    return _paired(left, right, left.outcomes * right.outcomes)


def added(left: Cost, right: Cost) -> Cost:
    """Adding totals that have no gaps."""
    return _paired(left, right, left.outcomes + right.outcomes - 1)


def _paired(left: Cost, right: Cost, most_outcomes: int) -> Cost:
    pairs, bits = left.outcomes * right.outcomes, left.bits + right.bits
    outcomes = min(pairs, most_outcomes)
    pairing = pairs * (_steps_to_add(bits) + _steps_to_multiply(left.bits, right.bits))
    storing = outcomes * _STEPS_TO_STORE * _steps_to_add(bits)
    return Cost(outcomes, bits, left.steps + right.steps + pairing + storing)


def _die(pool: Pool) -> Cost:
    faces = faces_of(pool.sides)
    throws = 2 if pool.rerolls else 1
    return Cost(faces[-1] - faces[0] + 1, throws * math.log2(len(faces)), len(faces) * _STEPS_TO_STORE)


def _summed(count: int, die: Cost) -> Cost:
    """Adding the dice one by one, to a running total that is on average half its final size."""
    outcomes, bits = count * (die.outcomes - 1) + 1, count * die.bits
    # Storing each new total costs about as much as pairing it with two more faces.
    each_die = (outcomes / 2 + _STEPS_TO_STORE) * (die.outcomes + 2) * _steps_to_add(bits)
    return Cost(outcomes, bits, die.steps + (count - 1) * each_die)


def _steps_to_keep(pool: Pool, kept: int, bits: float) -> float:
    if kept == 1:
        # One power for each face, which is mostly the squaring of a weight half as long.
        return pool.sides * (_STEPS_TO_STORE + _steps_to_multiply(bits, bits / 2))
    if pool.sides > _MOST_SIDES_KEPT or pool.count > _MOST_DICE_KEPT:
        return math.inf
    # For each face, icepool moves from every total so far by every number of dice that could show it: two steps each.
    moves = pool.sides * (pool.sides * kept) * pool.count
    return 2 * moves * (1 + kept / _DICE_KEPT_TO_DOUBLE) * _steps_to_add(bits)


def _steps_to_add(bits: float) -> float:
    return 1 + bits / _BITS_ADDED_IN_A_STEP


def _steps_to_multiply(left_bits: float, right_bits: float) -> float:
    return left_bits * right_bits / _BIT_PAIRS_MULTIPLIED_IN_A_STEP
