"""Reading the label after a roll, and refusing one that was probably meant to change the roll."""

import re

from bot.dice.chain import Chain
from bot.dice.notation import rule_words
from bot.dice.notation.mistakes import BARE_OPTION, DICE, LABEL_HINT, Mistake, explain, mistake_in, rule_word
from bot.dice.parts import Count, Guided, Part

_MARK = re.compile(r"#|//|!")
# What would be notation if the ! touched the dice: " !!", " !p", " !kh3", " ! >5", " ! +2", " ! 4+"
_AFTER_AN_EXPLOSION = re.compile(r"!(?:p\b|\d+\b|\s*(?:[!<>=+*/-]|\d+[+-]|[kdre][hlor]?[<>=]*\d|reroll))")
_CHUNK = re.compile(r"\S+")
_SIGNS = frozenset("+<>=≤≥%")


def read_label(typed: str, text: str, start: int, part: Part) -> str:
    """The label that starts at `start`, after `part`. `text` is `typed` in lower case."""
    mark = _MARK.match(text, start)
    if mark is None:
        _check_unmarked(text, start, part)
        return " ".join(typed[start:].split())
    label = " ".join(typed[mark.end() :].split())
    if mark[0] == "!" and (not label or _AFTER_AN_EXPLOSION.match(text, start)):
        raise mistake_in(mark, "After a space, ! starts a label. To explode dice, leave out the space: 3d6!")
    if not label:
        raise mistake_in(mark, f"{mark[0]} starts a label here, but none follows. Add one, or take it off.")
    return label


def _check_unmarked(text: str, start: int, part: Part) -> None:
    if DICE.match(text, start) or BARE_OPTION.match(text, start):
        raise explain(text, start)
    rules = rule_words.ANYWHERE
    if len(text[start:].split()) == 1:
        rules = rules | rule_words.ALONE
    if isinstance(part, Count | Chain | Guided):
        rules = rules | rule_words.AFTER_A_NEED
    if isinstance(part, Chain | Guided):
        rules = rules | rule_words.IN_A_CHAIN
    for place, word in enumerate(rule_words.WORD.finditer(text, start)):
        if mistake := rule_word(word, rules | rule_words.AT_THE_START if place == 0 else rules):
            raise mistake
    for chunk in _CHUNK.finditer(text, start):
        if mistake := _number_or_sign(chunk):
            raise mistake


def _number_or_sign(chunk: re.Match[str]) -> Mistake | None:
    if any(character.isnumeric() or character in _SIGNS for character in chunk[0]):
        return mistake_in(chunk, f"“{chunk[0]}” has a number or a sign in it, but does not fit here. {LABEL_HINT}")
    return None
