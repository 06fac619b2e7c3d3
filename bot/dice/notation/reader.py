"""Reading what a player typed. Every word of it is used, or the text is refused."""

import string
from dataclasses import replace
from functools import cache, lru_cache
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from bot.dice.chain import Chain
from bot.dice.limits import MAX_CHARACTERS, MAX_DICE, MAX_ROLLS
from bot.dice.notation import builder
from bot.dice.notation.mistakes import Mistake, check_label, explain
from bot.dice.parts import Count, Part, Scatter, TotalTest
from bot.dice.reading import Reading, notation_of, size_of
from bot.dice.terms import Arithmetic, Pool, Term
from bot.refusal import Refusal

# One character for one, unlike `str.lower`, so that a place in the result is a place in what was typed.
_PLAIN = str.maketrans(string.ascii_uppercase + "−–—‐‑＋÷∗✕✖", string.ascii_lowercase + "-----+/*××")


@lru_cache(maxsize=512)
def read(text: str) -> Reading:
    """Raises `Misread` for anything that cannot be rolled."""
    try:
        return _read(text)
    except Mistake as mistake:
        raise mistake.shown_in(text) from None


def read_chain(text: str) -> tuple[Chain, str]:
    """The hit-wound-save chain in `text`, and its label."""
    reading = read(text)
    match reading.parts:
        case (Chain() as chain,):
            return chain, reading.label
        case (Count(Pool(count, sides=6), need),):
            hint = f"Add the need to wound, as in {count} {need}+ 4+, and then any save."
        case _:
            hint = "Give the number of dice, then the needs to hit, wound and save: 20 3+ 4+ save 5+."
    raise Mistake(f"An attack is one hit-wound-save chain. {hint}").shown_in(text)


def with_count(reading: Reading, count: int) -> Reading:
    """The same roll with another number of dice."""
    part = reading.parts[0]
    if len(set(reading.parts)) > 1 or len(part.pools) > 1 or not isinstance(part, Term | TotalTest | Count | Chain):
        raise Refusal(f"{reading.dice} has no single pool of dice to change. Roll it without a number.")
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"Roll from 1 to {MAX_DICE:,} dice.")
    changed = notation_of((_recount(part, count),) * len(reading.parts))
    # Reading it afresh applies every limit to the new number.
    return replace(read(changed), label=reading.label)


def _recount(part: Term | TotalTest | Count | Chain, count: int) -> Part:
    match part:
        case Chain():
            return replace(part, count=count)
        case Count():
            return replace(part, pool=replace(part.pool, count=count))
        case TotalTest():
            return replace(part, term=_recount_term(part.term, count))
    return _recount_term(part, count)


def _recount_term(term: Term, count: int) -> Term:
    if isinstance(term, Arithmetic):
        return Arithmetic(_recount_term(term.left, count), term.sign, _recount_term(term.right, count))
    return replace(term, count=count) if isinstance(term, Pool) else term


def _read(typed: str) -> Reading:
    if len(typed) > MAX_CHARACTERS:
        raise Mistake(f"That is over {MAX_CHARACTERS} characters. Shorten it or split it up.", MAX_CHARACTERS)
    text = typed.translate(_PLAIN)
    rolls, label = _parse(text), ""
    if isinstance(rolls, builder.Labelled):
        label = _label(typed, text, rolls.label.start_pos or 0)
        rolls = rolls.rolls
    parts = builder.parts_of(rolls)
    reading = Reading(parts, notation_of(parts), label)
    for part in parts:
        term = part.distance if isinstance(part, Scatter) else part
        if term and not term.pools:
            raise Mistake("There are no dice in that. Write 2d6 to add two dice, or 10 4+ to count successes.")
    if len(parts) > MAX_ROLLS:
        raise Mistake(builder.TOO_MANY_ROLLS)
    if size_of(parts) > MAX_DICE:
        raise Mistake(builder.TOO_MANY_DICE)
    if len(reading.dice) > MAX_CHARACTERS:
        raise Mistake(f"Written out in full, that is over {MAX_CHARACTERS} characters. Split it up.")
    return reading


def _parse(text: str) -> builder.Rolls | builder.Labelled:
    try:
        return cast("builder.Rolls | builder.Labelled", _parser().parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise explain(text, len(text) if at_end else error.pos_in_stream or 0) from None


def _label(typed: str, text: str, start: int) -> str:
    mark = text[start]
    if mark not in "#!":
        check_label(text, start)
        return " ".join(typed[start:].split())
    if label := " ".join(typed[start + 1 :].split()):
        return label
    explode = " To explode dice, leave out the space: 3d6!" if mark == "!" else ""
    raise Mistake(f"{mark} starts a label here, but none follows. Add one, or take it off.{explode}", start, 1)


class _Rules:
    """Gives lark the builder's functions, which take what a rule matched as separate arguments."""

    def __getattr__(self, rule: str) -> object:
        build = getattr(builder, rule)
        return lambda matched: build(*matched)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=_Rules())
