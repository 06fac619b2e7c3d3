"""Words that would change a roll, and what to type instead. Taking one for a label would drop it in silence."""

import difflib
import re

# Letters, with any hyphens inside: "bolters", "twin-linked"
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")

_REROLL = "Write reroll 1s after the dice, or reroll misses after a need such as 3+."
_EXPLODE = "Write 3d6! to explode sixes."
_HIGHEST = "Write 4d6kh3 to keep the highest three."
_LOWEST = "Write 2d6kl1 to keep the lowest, or 4d6dl1 to drop it."
_ARITHMETIC = "Write the sum with signs, as in 2d6+1, 2d6*2 or 2d6/2."
_OTHER_BOTS = "It is a modifier in other dice bots. This one has the likes of 4d6kh3, 10d6r1, 3d6! and 10d6 4+."
_NOT_APPLIED = "It is a rule that dice notation cannot apply, so roll its steps one at a time."


def _by_word(advice: dict[str, str]) -> dict[str, str]:
    return {word: text for words, text in advice.items() for word in words.split()}


# Each key lists words in lower case. A phrase is run together: "feel no pain" is "feelnopain".
ANYWHERE = _by_word(
    {
        "reroll rerolls rerolled rerolling rerollable": _REROLL,
        "misses": "Write reroll misses after a need such as 3+.",
        "explode explodes exploded exploding acing openended": _EXPLODE,
        "highest keephigh keepbest": _HIGHEST,
        "lowest keeplow dropworst discard": _LOWEST,
        "advantage adv": "Write 2d20kh1 for the higher of two.",
        "disadvantage disadv dis": "Write 2d20kl1 for the lower of two.",
        "plus minus multiplied divided doubled halved": _ARITHMETIC,
        "twice thrice": "Write 2x 2d6 to roll twice.",
        "orless orunder orlower ormore orover orhigher orbetter": "Write 10d6 2- or 10d6 4+ to count dice.",
        "scatter": "Write scatter or scatter 2d6, with ; between it and another roll.",
        "artillery": "Write artillery by itself, with ; between it and another roll.",
        "twinlinked tl": "Write it straight after the needs: 12 3+ 4+ twin-linked.",
        "guidance": "Write it straight after the save, as in 20 3+ 4+ 3+ guidance, or add a die as in 1d20+1d4.",
        "ie ir irr rr ro ra kh kl km dh dl ph mi cs cf sa sd ul nr mt compound compounding penetrating": _OTHER_BOTS,
        "unsort unsorted": _OTHER_BOTS,
        "rending rend shred shredding mastercrafted feelnopain fnp getshot preferredenemy armourbane armorbane "
        "fleshbane tankhunter tankhunters lethalhits sustainedhits devastatingwounds devwounds killingblow "
        "coldblooded stubborn fearless elvenaccuracy greatweaponfighting gwf": _NOT_APPLIED,
    }
)

# These are ordinary words too, so further into a label, as in "armour save" or "squad b", they are let be.
AT_THE_START = _by_word(
    {
        "save": "Write the save last, with its need: 20 3+ 4+ save 5+.",
        "ld": "Write ld 9 by itself, with ; between it and another roll.",
        "keep": _HIGHEST,
        "drop": _LOWEST,
        "times half double triple crit": _ARITHMETIC,
        "each": "Write 10d6+1 4+ to add to each die, or 3x d6+1 for separate rolls.",
        "ones sixes": _REROLL,
        "b c f m s u ma ns sort sorted df": _OTHER_BOTS,
    }
)

# "2d6 high elves" is a label, but "2d6 high" is a rule.
ALONE = _by_word(
    {
        "best high higher": _HIGHEST,
        "worst low lower": _LOWEST,
        "ace aces wild": _EXPLODE,
        "max min maximum minimum average avg critical": _ARITHMETIC,
        "v vs versus": "Write a total on each side: d6+4 vs d6+3.",
    }
)

# "1d6 poison" is a label, but "10 3+ 4+ poison" is a rule.
AFTER_A_NEED = _by_word(
    {
        "poison poisoned lethal sustained devastating hatred tesla gauss torrent crit crits critical ones sixes "
        "rapidfire ap": _NOT_APPLIED,
    }
)

# "5 4+ cover save" is a label, but "10 3+ 4+ cover" is a rule.
IN_A_CHAIN = _by_word(
    {
        "hit hits wound wounds": "A reroll or a modifier goes straight after its need: 20 3+ reroll 1s 4+ -1.",
        "save saves sv cover invulnerable invuln invul inv ward armour armor ignore ignores ignoring powerweapon "
        "powerweapons spirit martyr": "Write the save that is left as the third need, or no save: 20 3+ 4+ no save.",
        "mortal mortals instantdeath regen regeneration handoftheemperor furiouscharge": _NOT_APPLIED,
    }
)

# Only these are guessed at. Most rule words are a letter away from a fair label, as "poisoned" is from "poison".
_OFTEN_MISTYPED = [
    *("reroll", "misses", "explode", "exploding", "highest", "lowest", "advantage", "disadvantage"),
    *("scatter", "artillery", "twinlinked", "guidance", "rending"),
]
_ALIKE = 0.8


def mistyped(word: str) -> str | None:
    """The rule word that `word` is a slip for: `rerol` gives `reroll`."""
    # Asking for the same first letters keeps "roll" and "shatter" free for labels.
    candidates = [known for known in _OFTEN_MISTYPED if known[:2] == word[:2]]
    return next(iter(difflib.get_close_matches(word, candidates, n=1, cutoff=_ALIKE)), None)
