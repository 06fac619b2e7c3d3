"""Reading what a player typed. Every word of it is used, or the text is refused."""

import re
import string
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from bot.dice.chain import Chain
from bot.dice.limits import MAX_CHARACTERS, MAX_DICE, MAX_ROLLS
from bot.dice.notation.builder import RULES, Written
from bot.dice.notation.labels import read_label
from bot.dice.notation.mistakes import TOO_MANY_DICE, TOO_MANY_ROLLS, Mistake, explain, mistake_in
from bot.dice.notation.tokens import number_in
from bot.dice.parts import Count, Guided, Part, Scatter, TotalTest
from bot.dice.reading import Reading, notation_of, size_of
from bot.dice.terms import Pool
from bot.values import copy_with

# One character for one, unlike `str.lower`, so that a place in the result is a place in what was typed.
PLAIN = str.maketrans(string.ascii_uppercase + "−–—‐‑＋÷∗✕✖", string.ascii_lowercase + "-----+/*××")

_DICE = re.compile(r"(\d*)\s*(?<![a-wyz])([dw]\d+)")  # 20d6 or d6, but not the end of "wound4+"
_EXPLODING_ON = re.compile(r"!([<>=]\d+)")  # the !>4 of 3d6!>4


@lru_cache(maxsize=512)
def read(text: str) -> Reading:
    """Raises `Misread` for anything that cannot be rolled."""
    try:
        if len(text) > MAX_CHARACTERS:
            raise Mistake(f"That is over {MAX_CHARACTERS} characters. Shorten it or split it up.", MAX_CHARACTERS)
        return _read_several(text) if ";" in text else _read_one(text)
    except Mistake as mistake:
        raise mistake.shown_in(text) from None


def read_chain(text: str) -> tuple[Chain, str]:
    """The hit-wound-save chain in `text`, and its label."""
    reading = read(text)
    match reading.parts:
        case (Chain() as chain,):
            return chain, reading.label
        case (Guided(),):
            hint = "Take guidance off: in a game it comes from the unit's Act of Faith."
        case (Count(Pool(count, sides=6), need, at_most=False, shots=None),):
            hint = f"Add the need to wound, as in {count} {need}+ 4+, and then any save."
        case _:
            hint = "Give the number of dice, then the needs to hit, wound and save: 20 3+ 4+ save 5+."
    raise Mistake(f"An attack is one hit-wound-save chain. {hint}").shown_in(text)


def repeated(parts: tuple[Part, ...], times: int, label: str) -> Reading:
    """A reading of `parts`, so many times over. Raises `Mistake` if that is past a limit."""
    if times * size_of(parts) > MAX_DICE:
        raise Mistake(TOO_MANY_DICE)
    if not 1 <= times * len(parts) <= MAX_ROLLS:
        raise Mistake(TOO_MANY_ROLLS)
    parts *= times
    dice = notation_of(parts)
    if len(dice) > MAX_CHARACTERS:
        raise Mistake(f"Written out in full, that is over {MAX_CHARACTERS} characters. Split it up.")
    return Reading(parts, dice, label)


def joined(readings: Sequence[Reading]) -> Reading:
    """Several readings as one. Each label gets the numbers of its rolls: `1: charge, 2–4: run`."""
    if len(readings) == 1:
        return readings[0]
    parts: tuple[Part, ...] = ()
    labels = []
    for reading in readings:
        first = len(parts) + 1
        parts += reading.parts
        if reading.label:
            numbers = str(first) if first == len(parts) else f"{first}–{len(parts)}"
            labels.append(f"{numbers}: {reading.label}")
    return repeated(parts, 1, ", ".join(labels))


def _read_several(typed: str) -> Reading:
    """`2d6 # charge; 1d6 # run`"""
    readings: list[Reading] = []
    start = 0
    for piece in typed.split(";"):
        try:
            readings.append(_read_one(piece))
        except Mistake as mistake:
            note = " A ; starts another roll, even in a label." if readings and readings[-1].label else ""
            length = min(mistake.length, len(piece) - mistake.start)
            raise Mistake(f"{mistake}{note}", start + mistake.start, length) from None
        start += len(piece) + 1
    if any(reading.label for reading in readings[:-1]):
        return joined(readings)
    # One label at the end, as in "2d6; 3d8 # charge", is for all the rolls.
    return copy_with(joined(readings), label=readings[-1].label)


def _read_one(typed: str) -> Reading:
    """`3x 2d6+1 # charge`"""
    text = typed.translate(PLAIN)
    parsed = _parse(text)
    if isinstance(parsed, Written):
        repeat, part, label_token = parsed
    else:
        repeat, part, label_token = None, parsed, None
    label = ""
    if label_token:
        start = label_token.start_pos or 0
        label = read_label(typed, text, start, part)
        text = text[:start]
    _check_has_dice(part)
    _check_one_meaning(part, text)
    return repeated((part,), number_in(repeat) if repeat else 1, label)


def _check_has_dice(part: Part) -> None:
    rolled = part.distance if isinstance(part, Scatter) else part
    if rolled and not rolled.pools:
        raise Mistake("There are no dice in that. Write 2d6 to add two dice, or 10 4+ to count successes.")


def _check_one_meaning(part: Part, text: str) -> None:
    """Refuse the spellings that players use for two different rolls."""
    if isinstance(part, Guided):
        part = part.chain
    if isinstance(part, Chain) and not part.shots:
        _check_dice_are_counted(text, f"{part.hit.need}+ {part.wound.need}+")
    elif isinstance(part, Count) and not part.shots and "hits" in text:
        _check_dice_are_counted(text, f"{part.need}+")
    elif isinstance(part, TotalTest):
        explosion = _EXPLODING_ON.search(text)
        if explosion and part.target <= part.term.pools[-1].sides:
            advice = f"Write e{explosion[1]} for that, or ! {explosion[1]} with a space to test the total."
            raise mistake_in(explosion, f"In other bots {explosion[0]} says which faces explode. {advice}")


def _check_dice_are_counted(text: str, needs: str) -> None:
    """The d6 of `d6 3+ 2+` and `d6 hits 4+` may be one die, or a roll for how many."""
    dice = _DICE.search(text)
    if dice and not dice[1]:
        advice = f"Write {dice[2]} shots {needs} to roll the number of shots, or 1 {needs} for one shot."
        raise Mistake(f"That could be one die, or a roll for how many. {advice}", dice.start(2), len(dice[2]))


def _parse(text: str) -> Part | Written:
    try:
        return cast("Part | Written", _parser().parse(text))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise explain(text, len(text) if at_end else error.pos_in_stream or 0) from None


@cache
def _parser() -> Lark:
    # lark looks up each rule by name, and passes it a list of what was matched.
    def taking_a_list(rule: Callable[..., object]) -> Callable[[list[object]], object]:
        return lambda matched: rule(*matched)

    builder = SimpleNamespace(**{rule.__name__: taking_a_list(rule) for rule in RULES})
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=builder)
