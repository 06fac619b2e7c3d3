"""Pointing at what could not be read, and suggesting what to type."""

import itertools
import re

from bot.dice.limits import MAX_DICE, MAX_ROLLS
from bot.dice.notation.rule_words import ANYWHERE, AT_THE_START, WORD, mistyped
from bot.refusal import Refusal

EXAMPLES = "Try 2d6+3, 20d6 4+ or 20 3+ 4+ save 5+."
LABEL_HINT = "If it is a label, put # before it."
TOO_MANY_DICE = f"That is over {MAX_DICE:,} dice in all. Split it into smaller rolls."
TOO_MANY_ROLLS = f"Ask for 1 to {MAX_ROLLS} rolls at a time."

DICE = re.compile(r"\d*[dw](?:\d+|%)")  # 2d6, d%
BARE_OPTION = re.compile(r"(?:[dp][hl]?|r[or]?|[ketw])(?!\S)")  # the k of "4d6 k", which lacks its number
_NUMBER = re.compile(r"\d+")
_RUN_TOGETHER = re.compile(r"(\d*[dw](?:6|8|10|12|20))(\d\d?[+-])$")  # 10d64+
_SIGNS = "+-*×x/<>=≤≥"
_WINDOW = 30  # characters, to fit a phone
_LONGEST_PHRASE = 4  # words
_STRAY_MARKS = {
    ")": "This ) closes nothing. Take it off, or complete what is before it.",
    ".": "Only whole numbers work. For a half, divide: 2d6/2.",
    ",": "Put ; between two rolls.",
    "!": "! explodes dice when it touches them (3d6!), and starts a label after a space.",
    "[": "A label goes after the whole roll: 2d6+3 # fire.",
}


class Misread(Refusal):
    """Text that is not a roll. `pointer` is two lines for a monospace block: the text, and carets under the place."""

    def __init__(self, message: str, pointer: str = "") -> None:
        super().__init__(message)
        self.pointer = pointer


class Mistake(Exception):
    """A fault and its place, raised where the text as typed is not at hand. With no place, it is all of the text."""

    def __init__(self, message: str, start: int = 0, length: int = _WINDOW) -> None:
        super().__init__(message)
        self.start, self.length = start, length

    def shown_in(self, typed: str) -> Misread:
        first = max(0, min(self.start - _WINDOW // 2, len(typed) - _WINDOW))
        last = first + _WINDOW
        window = "".join(c if c.isprintable() else " " for c in typed[first:last]).replace("`", "'")
        before = "…" if first > 0 else ""
        after = "…" if last < len(typed) else ""
        offset = self.start - first
        carets = "^" * max(1, min(self.length, len(window) - offset))
        return Misread(str(self), f"{before}{window}{after}\n{' ' * (len(before) + offset)}{carets}")


def mistake_in(found: re.Match[str], message: str) -> Mistake:
    return Mistake(message, found.start(), len(found[0]))


def rule_word(word: re.Match[str], rules: dict[str, str]) -> Mistake | None:
    """The mistake, if `word` is one of `rules`, starts a phrase that is, or is a slip for one."""
    text, start = word.string, word.start()
    joined = ""
    for each in itertools.islice(WORD.finditer(text, start), _LONGEST_PHRASE):
        joined += each[0].replace("-", "")
        if joined in rules:
            phrase = text[start : each.end()]
            return Mistake(f"“{phrase}” does not work like this. {rules[joined]} {LABEL_HINT}", start, len(phrase))
    if meant := mistyped(word[0].replace("-", "")):
        return mistake_in(word, f"“{word[0]}” is an unknown word. Did you mean {meant}? {ANYWHERE[meant]} {LABEL_HINT}")
    return None


def explain(text: str, place: int) -> Mistake:
    """Why the grammar stopped at `place`."""
    before, rest = text[:place].rstrip(), text[place:]
    if not before and not rest:
        return Mistake(f"There is nothing to roll. {EXAMPLES}")
    if joined := _RUN_TOGETHER.search(before):
        return mistake_in(joined, f"The dice and the need have run together. Did you mean {joined[1]} {joined[2]}?")
    if rest:
        return _unexpected(text, place)
    if before[-1] in _SIGNS:
        return Mistake(f"It ends in {before[-1]}. Add what comes next, or take that off.", len(before) - 1, 1)
    if before.count("(") > before.count(")"):
        return Mistake("A bracket is never closed. Add the ) that goes with it.", before.rfind("("), 1)
    return Mistake(f"That stops too soon. {EXAMPLES}")


def _unexpected(text: str, place: int) -> Mistake:
    before = text[:place].strip()
    after_value = before != "" and before[-1] not in _SIGNS + "("
    if dice := DICE.match(text, place):
        if after_value:
            return mistake_in(dice, f"Put + before {dice[0]} to add it, or ; to roll it separately.")
        return mistake_in(dice, f"{dice[0]} cannot go here: a need or a target is a number. Try d6+4 vs d6+3.")
    if number := _NUMBER.match(text, place):
        return mistake_in(
            number, f"{number[0]} is joined to nothing. Write {number[0]}+ for a need or +{number[0]} to add."
        )
    if word := WORD.match(text, place):
        return _unexpected_word(word, LABEL_HINT if after_value else EXAMPLES)
    return Mistake(_STRAY_MARKS.get(text[place], f"“{text[place]}” does not fit here. {EXAMPLES}"), place, 1)


def _unexpected_word(word: re.Match[str], advice: str) -> Mistake:
    if word[0] in ("d", "w"):
        return mistake_in(word, "A die needs its number of sides, with no space: 2d6.")
    if BARE_OPTION.fullmatch(word[0]):
        examples = "4d6k3, 10d6r1 or 10d6 t4"
        return mistake_in(word, f"“{word[0]}” goes after the dice, touching its number, as in {examples}.")
    return rule_word(word, ANYWHERE | AT_THE_START) or mistake_in(word, f"“{word[0]}” is not dice notation. {advice}")
