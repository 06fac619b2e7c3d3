"""Macros are stored as typed. Those whose text now means something else, or is refused, are spelt anew."""

import json
import re

from sqlite_utils import Database

from bot.dice.limits import MAX_CHARACTERS
from bot.dice.notation import Misread, Reading, read
from bot.dice.notation.reader import PLAIN
from bot.names import name_key

# Every stored macro was a valid roll in 1.0.0, so all that has to be found is where its label starts.
# A label with no mark had no digit and no ";", so the dice run at least to the last of those.
_WORD_ENDS = r"(?![^\W\d])"
_FACE = rf"(?:\d+(?:['’]?s{_WORD_ENDS})?|ones{_WORD_ENDS})"
_REROLL = rf"re-?roll\s*(?:(?:misses|failures|failed|fails){_WORD_ENDS}|{_FACE}(?:\s*(?:,|&|and)\s*{_FACE})*)"
_DICE = re.compile(
    rf"""(?:
        # A die and its options: "d6r1! kh"
        [dw](?:\d+|%) (?: ! | \s*(?:{_REROLL} | (?:k[hl]?|[dp][hl]?|r[or]?|e)[<>=]*\d+ | k[hl]{_WORD_ENDS}) )*
        | \s*{_REROLL}
        # A wargame die at the start of a roll: "; 2x scatter"
        | (?:^|;) \s* (?:\d+\s*[x×]?\s*)? (?:scatter|artillery)
        # Any character, short of a label's mark, with more dice to come
        | (?!\s!) [^\#] (?= (?:(?!\s!)[^\#])*? [\d;] )
        # What leads up to a "d%", which has no digit: "2 * -(d%"
        | (?: ^ | (?<=[\d;]) | \s*[-+*/×x] | (?<=scatter) ) [-(\s]* (?=[dw]%)
        # What can end a roll
        | \s*[\d+);]
    )*""",
    re.VERBOSE,
)

_RESPELLINGS = [
    (re.compile(r"rr"), "r"),  # d6rr1 rerolled once
    (re.compile(r"!+"), "!"),  # d6!! exploded like d6!
    (re.compile(r"!(?=[<>=]\d)"), "! "),  # d6!>4 tested the total
    (re.compile(r"(?<![a-z])t(\d+)\+?"), r" \1+"),  # the t4 of "20 3+ t4" was a need
    (re.compile(r"(?<=\d)\+\+(?!\d)"), "+"),  # and so was the 4++ of "20 3+ 4++"
    (re.compile(r"(^|[;x×(])(\s*)(?=[dw]\d)"), r"\g<1>\g<2>1"),  # "d6 3+ 2+" was one shot
]


def macro_notation(db: Database) -> None:
    table = db.table("shelves")
    for row in list(table.rows_where("shelf = 'macro'")):
        changes = {}
        stored = json.loads(row["content"])
        if (dice := respelt(stored)) != stored:
            changes["content"] = json.dumps(dice, ensure_ascii=False)
        # Dice win over a macro's name, so one called "ld 9-1" could no longer be rolled.
        if _reading(row["name"]):
            name = f"my {row['name']}"
            while table.count_where("user = ? AND shelf = 'macro' AND key = ?", [row["user"], name_key(name)]):
                name = f"my {name}"
            changes |= {"name": name, "key": name_key(name)}
        if changes:
            table.update((row["user"], "macro", row["key"]), changes)


def respelt(stored: str) -> str:
    """Text that reads now as `stored` did in 1.0.0: `d6rr1 rending` becomes `1d6r1 # rending`."""
    text = stored.translate(PLAIN)
    found = _DICE.match(text)
    end = found.end() if found else 0
    dice, label = text[:end], stored[end:].strip()
    for pattern, replacement in _RESPELLINGS:
        dice = pattern.sub(replacement, dice)
    dice = " ".join(dice.split())
    if label.startswith(("#", "!")):
        label = label[1:].strip()
    label = label.replace(";", ",")
    plain = f"{dice} # {label}" if label else dice
    if len(plain) > MAX_CHARACTERS:
        plain = f"{dice}#{label}"[:MAX_CHARACTERS].removesuffix("#")
    return stored if _reading(stored) == _reading(plain) else plain


def _reading(text: str) -> Reading | None:
    try:
        return read(text)
    except Misread:
        return None
