"""Turning what the grammar matched into parts, and refusing what is well formed but cannot be rolled.

Each rule of the grammar has a function of the same name, listed in `RULES`.
"""

from collections.abc import Callable
from typing import NamedTuple

from lark import Token

from bot.dice.limits import MAX_NUMBER, MAX_TOTAL
from bot.dice.notation.needs import at_most, shots, stage, stages
from bot.dice.notation.pools import pool
from bot.dice.notation.tokens import mistake_at, number_in, sum_of
from bot.dice.parts import Artillery, Part, Scatter, TotalTest, Versus
from bot.dice.terms import Arithmetic, Number, Pool, Term

_SAME_AS = {"×": "*", "x": "*", "≤": "<=", "≥": ">=", "==": "="}


class Written(NamedTuple):
    """A roll with what was typed around it: `3x 2d6 # charge`."""

    repeat: Token | None
    part: Part
    label: Token | None


def written(repeat: Token | None, part: Part, label: Token | None = None) -> Written:
    return Written(repeat, part, label)


def number(token: Token) -> Number:
    return Number(number_in(token))


def negative(minus: Token, term: Term) -> Term:
    return Number(-term.value) if isinstance(term, Number) else arithmetic(Number(0), minus, term)


def arithmetic(left: Term, token: Token, right: Term) -> Term:
    term = Arithmetic(left, _SAME_AS.get(token, token.value), right)
    least, most = right.bounds
    if term.sign == "/" and least <= 0 <= most:
        raise mistake_at(token, "That could divide by zero. Divide by something that is always 1 or more.")
    if max(map(abs, term.bounds)) > MAX_TOTAL:
        raise mistake_at(token, f"That could total over {MAX_TOTAL:,}. Use smaller numbers.")
    return term


def total_test(term: Term, token: Token, *target: Token) -> TotalTest:
    """`2d6<=9`, or `2d6<=9-1`"""
    return _checked(TotalTest(term, _SAME_AS.get(token, token.value), sum_of(target)), token)


def leadership(token: Token, *modifiers: Token) -> TotalTest:
    """`ld 9`, or `ld 9-1`"""
    return _checked(TotalTest(Pool(2), "<=", number_in(token) + sum_of(modifiers)), token)


def versus(first: Term, _word: Token, second: Term) -> Versus:
    return Versus(first, second)


def scatter(distance: Term | None) -> Scatter:
    return Scatter(distance)


def artillery() -> Artillery:
    return Artillery()


def _checked(test: TotalTest, token: Token) -> TotalTest:
    """Refuse a test whose result is known before the roll."""
    if abs(test.target) > MAX_NUMBER:
        raise mistake_at(token, f"A target goes up to {MAX_NUMBER:,}. Use a smaller one.")
    least, most = test.term.bounds
    nearest = min(max(test.target, least), most)
    outcomes = {test.passes(total) for total in (least, nearest, most)}
    if outcomes == {True, False}:
        return test
    never = "fail" if True in outcomes else "pass"
    problem = f"That tests the total, which is {least} to {most}, so it could never {never}."
    raise mistake_at(token, f"{problem} {_advice(test)}")


def _advice(test: TotalTest) -> str:
    """`10d6>=4` was probably meant as a count."""
    if len(test.term.pools) == 1 and test.comparison != "=":
        sides = test.term.pools[0].sides
        need = test.target + {">": 1, "<": -1}.get(test.comparison, 0)
        if ">" in test.comparison and 1 < need <= sides:
            return f"To count the dice that reach {need}, write {test.term} {need}+."
        if "<" in test.comparison and 1 <= need < sides:
            return f"To count the dice that show {need} or less, write {test.term} {need}-."
    return "Pick a target between those."


RULES: list[Callable[..., object]] = [
    *(written, number, negative, arithmetic, pool),
    *(stage, stages, shots, at_most),
    *(total_test, leadership, versus, scatter, artillery),
]
