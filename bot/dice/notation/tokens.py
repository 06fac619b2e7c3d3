"""The numbers in the grammar's tokens, and mistakes that point at a token."""

import re
from collections.abc import Iterable

from lark import Token

from bot.dice.limits import MAX_NUMBER
from bot.dice.notation.mistakes import Mistake

_DIGITS = re.compile(r"\d+")


def mistake_at(token: Token, message: str) -> Mistake:
    return Mistake(message, token.start_pos or 0, len(token))


def number_in(token: Token) -> int:
    """The 5 of `save 5+`."""
    value = int(_DIGITS.findall(token)[0])
    if value > MAX_NUMBER:
        raise mistake_at(token, f"Numbers go up to {MAX_NUMBER:,}. Use a smaller one.")
    return value


def sum_of(tokens: Iterable[Token]) -> int:
    """The total of signed numbers, such as `9`, `+2` and `- 1`."""
    return sum(-number_in(token) if token.startswith("-") else number_in(token) for token in tokens)
