"""Reading text that may name a player's macros: `3x 14 bolters 5+; flamer`."""

import difflib
import re
from collections.abc import Iterator, Mapping

from bot.dice.chain import Chain
from bot.dice.limits import MAX_CHARACTERS, MAX_DICE
from bot.dice.notation.mistakes import BARE_OPTION, EXAMPLES, LABEL_HINT, Misread, Mistake, rule_word
from bot.dice.notation.reader import PLAIN, joined, read, repeated
from bot.dice.notation.rule_words import ANYWHERE, AT_THE_START, WORD
from bot.dice.parts import Count, Guided, Part, TotalTest
from bot.dice.reading import Reading, notation_of
from bot.dice.terms import Arithmetic, Number, Pool, Term
from bot.names import name_key
from bot.phrasing import listed
from bot.values import Value, copy_with

# What may stand before a name. A name can start with a number itself, so each is tried in turn.
_OPENINGS = [
    re.compile(r"\s*"),
    re.compile(r"\s*(?P<count>\d+)\s+"),  # 14 bolters
    re.compile(r"\s*(?P<times>\d+)\s*[xX×]\s+"),  # 3x bolters
    re.compile(r"\s*(?P<times>\d+)\s*[xX×]\s+(?P<count>\d+)\s+"),  # 3x 14 bolters
]
_PIECE = re.compile(r"\w+|\S")  # a name can end after any of these: "sword" in "sword+2"
_NAME = re.compile(r"[^\W\d_]+\b(?:[\s'’-]+[^\W\d_]+\b)*")  # "heavy bolters" in "heavy bolters 5+"
_SAVE = re.compile(r"\s*(?:no\s+save|[a-z\s]*\d+\+)")  # "5+", "save 5+", "no save"
_REROLL_OR_MODIFIER = re.compile(r"\s*(?:[+-]|re-?roll|r[or]?[<>=\d])")  # "-1", "reroll misses", "r1"
_MARKED_LABEL = re.compile(r"#|//|\s!")
_ALIKE = 0.75


class _Call(Value):
    """`3x 14 bolters 5+` is `_Call(3, 14, "bolters", " 5+")`."""

    times: int
    count: int | None
    name: str
    rest: str


def read_with_macros(text: str, macros: Mapping[str, str]) -> Reading:
    """Like `read`, given the dice of each macro by its name. Dice come first, so no macro can change notation.

    A macro's roll is labelled with the macro's own label, or else its name.
    """
    try:
        return read(text)
    except Misread:
        if len(text) > MAX_CHARACTERS:
            raise
    names = {name_key(name): name for name in macros}
    # A name may have a ; in it.
    whole = _find_call(text, names)
    pieces = [text] if whole and not whole.rest.strip() else text.split(";")
    try:
        return joined([_read_piece(piece, macros, names) for piece in pieces])
    except Mistake as mistake:
        raise mistake.shown_in(text) from None


def _with_count(reading: Reading, count: int) -> Reading:
    """The same roll with another number of dice."""
    if not 1 <= count <= MAX_DICE:
        raise Mistake(f"Roll from 1 to {MAX_DICE:,} dice.").shown_in(str(count))
    changed = _recounted(reading.parts[0], count) if len(set(reading.parts)) == 1 else None
    if changed is None:
        advice = f"Roll it without a number, or put {count}x before it to repeat it."
        raise Mistake(f"That has no single pool of dice to change. {advice}").shown_in(reading.dice)
    # Reading it afresh applies every limit to the new number.
    return copy_with(read(notation_of((changed,) * len(reading.parts))), label=reading.label)


def _recounted(part: Part, count: int) -> Part | None:
    if len(part.pools) > 1:
        return None
    match part:
        case Chain():
            return copy_with(part, count=count)
        case Guided(chain):
            return Guided(copy_with(chain, count=count))
        case Count(pool):
            return copy_with(part, pool=copy_with(pool, count=count))
        case TotalTest(term):
            return copy_with(part, term=_recounted_term(term, count))
        case Pool() | Arithmetic():
            return _recounted_term(part, count)
    return None


def _recounted_term(term: Term, count: int) -> Term:
    match term:
        case Arithmetic(left, sign, right):
            return Arithmetic(_recounted_term(left, count), sign, _recounted_term(right, count))
        case Pool():
            return copy_with(term, count=count)
        case Number():
            return term


def _read_piece(piece: str, macros: Mapping[str, str], names: dict[str, str]) -> Reading:
    try:
        return read(piece)
    except Misread as misread:
        call = _find_call(piece, names)
        if call is None:
            raise _unknown_macro(piece, names) or misread from None
    reading = read(macros[call.name])
    label = reading.label or call.name
    if call.count is not None:
        reading = _with_count(reading, call.count)
    if call.rest.strip():
        reading = _extended(reading, call)
        if reading.label:
            _check_label(call, names)
            label = f"{label}: {reading.label}"
    return repeated(reading.parts, call.times, label)


def _openings(piece: str) -> Iterator[re.Match[str]]:
    return filter(None, (opening.match(piece) for opening in _OPENINGS))


def _find_call(piece: str, names: dict[str, str]) -> _Call | None:
    """The use of a macro that `piece` starts with. The longest name wins."""
    ends = [found.end() for found in _PIECE.finditer(piece)]
    openings = list(_openings(piece))
    for end in reversed(ends):
        for opening in openings:
            if name := names.get(name_key(piece[opening.end() : end])):
                numbers = {key: int(digits) for key, digits in opening.groupdict().items()}
                return _Call(numbers.get("times", 1), numbers.get("count"), name, piece[end:])
    return None


def _extended(macro: Reading, call: _Call) -> Reading:
    """The macro's dice with the rest of the call after them. The label is the call's alone."""
    part, rest = macro.parts[0], call.rest.translate(PLAIN)
    if len(set(macro.parts)) > 1:
        reading = read(f"{macro.dice} {call.rest}")
        if reading.parts != macro.parts:
            raise Mistake(f"“{call.name}” is several rolls, so only a label can follow it.")
        return reading
    dice, suffix = str(part), ""
    if isinstance(part, Guided):
        part, suffix = part.chain, " guidance"
    if isinstance(part, Chain):
        if _REROLL_OR_MODIFIER.match(rest):
            advice = "Type the roll out, or add twin-linked to reroll its misses."
            raise Mistake(f"“{call.name}” is {macro.dice}, so that could belong to any of its needs. {advice}")
        if _SAVE.match(rest):
            # The save depends on the target, so one that is typed replaces the macro's.
            dice = f"{copy_with(part, save=None, no_save=False)}{suffix}"
    elif isinstance(part, Arithmetic):
        dice = f"({dice})"
    reading = read(f"{dice} {call.rest}")
    return repeated(reading.parts, len(macro.parts), reading.label)


def _check_label(call: _Call, names: dict[str, str]) -> None:
    """Refuse words after a macro that are another macro, or the mistyped end of a longer name."""
    unmarked = _MARKED_LABEL.split(call.rest)[0]
    for word in WORD.finditer(unmarked):
        if other := _find_call(unmarked[word.start() :], names):
            raise Mistake(f"Put ; between {call.name} and {other.name} to roll both. {LABEL_HINT}")
    if words := _NAME.match(unmarked.strip()):
        typed, key = f"{call.name} {words[0]}", name_key(call.name)
        longer = {other: name for other, name in names.items() if other.startswith(key) and other != key}
        if near := _near(typed, longer):
            raise Mistake(f"You have no macro called “{typed}”. Did you mean {near}? {LABEL_HINT}")


def _unknown_macro(piece: str, names: dict[str, str]) -> Misread | None:
    """The refusal, if `piece` looks more like a macro than like dice."""
    *_, opening = _openings(piece)
    name = _NAME.match(piece, opening.end())
    if name is None:
        return None
    if near := _near(name[0], names):
        advice = f"Did you mean {near}?"
    elif _is_notation_word(name[0]):
        return None
    else:
        advice = f"Yours: {listed(list(names.values()))}." if names else EXAMPLES
    message = f"“{name[0]}” is not dice notation, and you have no macro of that name. {advice}"
    return Mistake(message, name.start(), len(name[0])).shown_in(piece)


def _near(typed: str, names: dict[str, str]) -> str:
    """The names that are spelt much like `typed`, or hold it, as a phrase."""
    key = name_key(typed)
    keys = difflib.get_close_matches(key, names, n=3, cutoff=_ALIKE)
    if not keys and len(key) > 2:
        keys = [other for other in names if key in other]
    return listed([names[other] for other in keys], "or")


def _is_notation_word(typed: str) -> bool:
    text = typed.translate(PLAIN)
    word = WORD.match(text)
    if word is None or BARE_OPTION.match(text) or word[0] in ("leadership", "shots", "hit", "wound", "to", "vs"):
        return True
    return rule_word(word, ANYWHERE | AT_THE_START) is not None
