"""Pointing at what could not be read, and suggesting what to type."""

import difflib
import re

from bot.refusal import Refusal

_WINDOW = 30
_EXAMPLES = "Try 2d6+3, 20d6 4+ or 20 3+ 4+ save 5+."
_LABEL_HINT = "If it is a label, put # before it."

# Words that would change a roll. Taking one for a label would drop it in silence.
_KEYWORDS = {
    "reroll": "Write reroll 1s after the dice, or reroll misses after a need such as 3+.",
    "misses": "Write reroll misses after a need such as 3+.",
    "explode": "Write 3d6! to explode sixes.",
    "exploding": "Write 3d6! to explode sixes.",
    "highest": "Write 4d6kh3 to keep the highest three.",
    "lowest": "Write 2d6kl1 to keep the lowest, or 4d6dl1 to drop it.",
    "advantage": "Write 2d20kh1 for the higher of two.",
    "disadvantage": "Write 2d20kl1 for the lower of two.",
    "scatter": "Write scatter or scatter 2d6, with ; between it and another roll.",
    "artillery": "Write artillery by itself, with ; between it and another roll.",
}
# These are ordinary words too, so further into a label, as in "armour save", they are let be.
_OPENING_KEYWORDS = _KEYWORDS | {
    "save": "Write the save last, with its need: 20 3+ 4+ save 5+.",
    "ld": "Write ld 9 by itself, with ; between it and another roll.",
    "adv": _KEYWORDS["advantage"],
    "dis": _KEYWORDS["disadvantage"],
}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")
_BARE_OPTION = re.compile(r"(?:[dp][hl]?|r[or]?|[ketw])(?!\S)")
_DICE = re.compile(r"\d*[dw](?:\d+|%)")
_RUN_TOGETHER = re.compile(r"(\d*[dw](?:6|8|10|12|20))(\d\d?\+)$")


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
        window = "".join(c if c.isprintable() else " " for c in typed[first : first + _WINDOW]).replace("`", "'")
        before, after = "…" * (first > 0), "…" * (first + _WINDOW < len(typed))
        offset = self.start - first
        carets = "^" * max(1, min(self.length, len(window) - offset))
        return Misread(str(self), f"{before}{window}{after}\n{' ' * (len(before) + offset)}{carets}")


def check_label(text: str, start: int) -> None:
    """Refuse trailing words, with no # before them, that look like part of the roll."""
    if _DICE.match(text, start) or _BARE_OPTION.match(text, start):
        raise explain(text, start)
    for word in _WORD.finditer(text, start):
        if mistake := _near_keyword(word, _OPENING_KEYWORDS if word.start() == start else _KEYWORDS):
            raise mistake
    for word in re.compile(r"\S+").finditer(text, start):
        if ";" in word[0]:
            raise Mistake("A label goes last, after every roll: 2d6; 3d8 # charge.", start, word.end() - start)
        if any(map(str.isnumeric, word[0])):
            raise _at(word, f"“{word[0]}” has a number in it, but is not notation that fits here. {_LABEL_HINT}")


def explain(text: str, place: int) -> Mistake:
    """Why the grammar stopped at `place`."""
    before, rest = text[:place].rstrip(), text[place:]
    if not before and not rest:
        return Mistake(f"There is nothing to roll. {_EXAMPLES}")
    if joined := _RUN_TOGETHER.search(before):
        return _at(joined, f"The dice and the need have run together. Did you mean {joined[1]} {joined[2]}?")
    if rest:
        return _unexpected(text, place)
    if before[-1] in "+-*×x/<>=≤≥;":
        return Mistake(f"It ends in {before[-1]}. Add what comes next, or take that off.", len(before) - 1, 1)
    return Mistake("A bracket is never closed. Add the ) that goes with it.", before.rfind("("), 1)


def _unexpected(text: str, place: int) -> Mistake:
    before = text[:place].strip()
    after_value = before != "" and before[-1] not in "+-*×x/<>=≤≥;("
    if dice := _DICE.match(text, place):
        if after_value:
            return _at(dice, f"Put + before {dice[0]} to add it, or ; to roll it separately.")
        return _at(dice, f"{dice[0]} cannot go here: a need or a target is a plain number. Put ; between two rolls.")
    if number := re.compile(r"\d+").match(text, place):
        return _at(number, f"{number[0]} is joined to nothing. Write {number[0]}+ for a need or +{number[0]} to add.")
    if word := _WORD.match(text, place):
        if word[0] in ("d", "w"):
            return _at(word, "A die needs its number of sides, with no space: 2d6.")
        if _BARE_OPTION.fullmatch(word[0]):
            return _at(word, f"“{word[0]}” goes after the dice, touching its number, as in 4d6k3, 10d6r1 or 10d6 t4.")
        hint = f"{_LABEL_HINT if after_value else _EXAMPLES}"
        return _near_keyword(word, _OPENING_KEYWORDS) or _at(word, f"“{word[0]}” is not dice notation. {hint}")
    hints = {
        ")": "This ) closes nothing. Take it off, or complete what is before it.",
        ".": "Only whole numbers work. For a half, divide: 2d6/2.",
        ",": "Put ; between two rolls, and only spaces between the needs of a chain.",
        "!": "! explodes dice when it touches them (3d6!), and starts a label after a space.",
    }
    return Mistake(hints.get(text[place], f"“{text[place]}” does not fit here. {_EXAMPLES}"), place, 1)


def _near_keyword(word: re.Match[str], keywords: dict[str, str]) -> Mistake | None:
    # Asking for the same first letters keeps "roll" and "shatter" free for labels.
    typed = word[0].replace("-", "")
    alike = [keyword for keyword in keywords if keyword[:2] == typed[:2]]
    for keyword in difflib.get_close_matches(typed, alike, n=1, cutoff=0.8):
        cause = "does not work like this." if keyword == typed else f"is an unknown word. Did you mean {keyword}?"
        return _at(word, f"“{word[0]}” {cause} {keywords[keyword]} {_LABEL_HINT}")
    return None


def _at(found: re.Match[str], message: str) -> Mistake:
    return Mistake(message, found.start(), len(found[0]))
