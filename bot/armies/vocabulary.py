"""The words for traits, and telling them from gear that has no bearing on the rules."""

import re
from dataclasses import dataclass

from bot.armies.known import mentioned_in
from bot.armies.phrases import COUNT, QUOTED, Phrase, RunTogether, cut, unquoted
from bot.armies.words import checked_name, nearest, quote, stems
from bot.refusal import Refusal
from bot.rules.core.profiles import MAX_MODELS, MAX_POINTS, Phase, Power


@dataclass(frozen=True, slots=True)
class Trait:
    """One thing said of a piece. Under `powers` and `actions`, a bare name takes that one away."""

    field: str
    value: int | str | Power | None
    whose: str = ""  # "veteran" or "priest", where the figure is not the piece's own


@dataclass(frozen=True, slots=True)
class _Figure:
    label: str
    spellings: str
    lowest: int = 0
    highest: int = MAX_POINTS
    blank: int | None = 0  # what "no ..." leaves


# Longer spellings stand before the shorter ones that they begin with.
_FIGURES = {
    "faith_points": _Figure("Faith Points", r"faith[ -]?(?:points?|pts?)|fp|contributes"),
    "own_faith": _Figure("Faith", r"own faith"),
    "faith": _Figure("Faith", r"faith"),
    "affinity": _Figure("Affinity", r"affinity(?: points?)?"),
    "destiny": _Figure("Destiny", r"destiny(?: points?)?"),
    "models": _Figure("The number of models", r"models?", 1, MAX_MODELS),
    "save": _Figure("A save", r"(?:armou?r )?save|sv|armou?r", 2, 6, None),
    "leadership": _Figure("Leadership", r"leadership|ld", 1, 10, None),
    "weapon_strength": _Figure("Strength", r"weapon (?:strength|str|s)", 1, 10, None),
    "strength": _Figure("Strength", r"strength|str|s", 1, 10, None),
    "initiative": _Figure("Initiative", r"initiative|init|i", 1, 10, None),
}
_FLAGS = {
    "sororitas": r"(?:adepta )?sororitas",
    "faithful": r"faithful",
    "litanies": r"litan(?:ies|y)(?: of faith)?",
    "cloak": r"cloak(?: of (?:st\.? ?|saint )?aspira)?",
    "simulacrum": r"simulacrum(?: imperialis)?|imagifi?er",
    "pools_faith": r"(?:pools?|pooled|pooling) faith|faith pooling|pooling",
    "character": r"(?:independent )?character|ic",
    "veteran": r"vet(?:eran|\.)?(?: sister| celestian| seraphim)?(?: superior| sergeant)?|vss",
}
_PHASES = {
    Phase.MOVEMENT: "movement|moving|move",
    Phase.SHOOTING: "shooting|shoot",
    Phase.ASSAULT: "assault|combat|melee",
}
_FOLLOWERS_FIGURES = ("leadership", "strength", "weapon_strength", "initiative", "save")

# What to suggest for a phrase that holds one of these words, or nearly does.
_EXAMPLES = {
    stems(word)[0]: example
    for example, words in {
        "veteran": "veteran",
        "priest": "priest",
        "litanies": "litanies litany",
        "cloak": "cloak aspira",
        "simulacrum": "simulacrum imagifier",
        "sororitas": "sororitas",
        "faithful": "faithful",
        "character": "character",
        "pools faith": "pools",
        "joins Agna": "joins joined attached",
        "faith 2": "faith",
        "faith points 1": "faithpoints fp",
        "affinity 4": "affinity",
        "destiny 1": "destiny",
        "ld 9": "ld leadership",
        "s 4": "strength",
        "i 4": "initiative",
        "save 3+": "save sv",
        "power Blast 2 shooting": "power",
        "action Rally 1 movement": "action",
    }.items()
    for word in words.split()
}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I)


_END = r"\.?(?: |$)"
_NO = r"(?:no|not|non|without)[ -]"
_LISTS = r"(?:(?P<powers>(?:psychic )?powers?|spell)|(?:faith )?actions?)"
_JOINS = r"(?:joins?|joined to|joining|attached to|leads)"
_ANY_PHASE = "|".join(f"(?P<{phase}>{spellings})" for phase, spellings in _PHASES.items())
_PHASE = _pattern(rf"(?:in )?(?:the )?(?:{_ANY_PHASE})(?: phase)?\.?")
_ANY_FIGURE = "|".join(figure.spellings for figure in _FIGURES.values())

_FIGURE_PATTERNS = {
    field: _pattern(
        rf"(?:(?:{figure.spellings})\.? ?[:=]? ?(?P<after>\d+)\+?|(?P<before>\d+)\+? ?(?=\w\w)(?:{figure.spellings})"
        rf"|{_NO}(?:{figure.spellings})|(?:{figure.spellings}) none){_END}"
    )
    for field, figure in _FIGURES.items()
}
_FLAG_PATTERNS = {field: _pattern(rf"(?:(?P<no>{_NO})|an? |1x? )?(?:{words}){_END}") for field, words in _FLAGS.items()}
_PRIESTS = _pattern(rf"(?:(?P<no>{_NO})|an? |(?P<before>\d+) ?[x×]? )?priests?(?: [x×] ?(?P<after>\d+))?{_END}")
_OTHER_FIGURE = _pattern(rf"(?:ws|bs|t|w|a|m|toughness|wounds|attacks) ?[:=]? ?\d+\+?{_END}")
_POWER = _pattern(rf"{_LISTS} (?P<name>{QUOTED}|(?:(?! \d+ ).)+?) (?:costs? )?(?P<cost>\d+)\.?(?: (?P<phase>.+))?")
_NO_POWER = _pattern(rf"{_NO}{_LISTS} (?P<name>.+)")
_JOINING = _pattern(rf"{_JOINS} (?P<name>.+)")

_LABEL = _pattern(rf"{_ANY_FIGURE}|{_LISTS}|{_JOINS}|pts|points|cost")
_STRENGTH = _pattern(r"(?:^| )(?:strength|str|s) ?\d+$")
_LISTING = _pattern(rf"{_LISTS} .+")
_POWER_GEAR = _pattern(
    r"\bpower (?:weapon|sword|fist|axe|maul|mace|[ck]law|armou?r|lance|spear|stake|knife|blade|glove|hammer)s?\b"
)
_HARMLESS = _pattern(r"shield of faith|(?:1x? )?\w+ superior|(?:\d\+* )?(?:inv\w*|cover|ward)(?: save)?(?: \d\+*)?")
_PRICE = _pattern(r"(?:pts|points|cost) \d+")
_INNER_COUNT = _pattern(rf"\S {COUNT}[.)]? (?![x×] )\S")
_LAST_FIGURE = _pattern(rf"[^\W\dx] \d+\+?(?: (?:{_ANY_PHASE}))?$|^\d\+$")
_STRAY_TRAIT = _pattern(
    rf"(?<= )(?:(?=\w\w)(?:{_ANY_FIGURE}) ?\d|\d+ (?:faith|affinity|destiny)\b|joins |litanies|simulacrum|pools faith"
    r"|character$|(?:power|action) \D+ \d)"
)


def trait_phrases(text: str) -> list[Phrase]:
    """The text cut into traits. A separator inside one trait, as in "power Fire and Fury (2)", does not count."""
    phrases: list[Phrase] = []
    for phrase in cut(text):
        if phrases and (link := _link(phrases[-1].text, phrase)):
            phrases[-1] = phrases[-1]._replace(text=f"{phrases[-1].text}{link}{phrase.text}")
        else:
            phrases.append(phrase)
    return [phrase for phrase in phrases if not _PRICE.fullmatch(phrase.text)]


def _link(before: str, phrase: Phrase) -> str | None:
    """What joins a phrase to the one before, if the two are one trait."""
    within_name = f" {phrase.mark} " if phrase.mark.lower() in ("and", "&", "with", "-") else None
    if _LABEL.fullmatch(before):
        return None if phrase.mark == "," else " "
    if phrase.mark == "(" and phrase.text.isdecimal() and _STRENGTH.search(before):
        return " weapon strength "
    if _POWER.fullmatch(before):
        return " " if _PHASE.fullmatch(phrase.text) else None
    if _LISTING.fullmatch(before) and not _POWER_GEAR.match(before):
        return " " if re.match(r"\d|costs? \d", phrase.text, re.I) else within_name
    if _JOINING.fullmatch(before) and not read_traits(phrase.text):
        return within_name
    return None


def read_traits(phrase: str) -> list[Trait]:
    """What a phrase says, or nothing unless all of it is understood."""
    if joining := _JOINING.fullmatch(phrase):
        return [Trait("joins", unquoted(joining["name"]))]
    if gone := _NO_POWER.fullmatch(phrase):
        return [Trait("powers" if gone["powers"] else "actions", unquoted(gone["name"]))]
    if listing := _POWER.fullmatch(phrase):
        return _read_power(listing)
    traits, end = _scan(phrase)
    return traits if end == len(phrase) else []


def _read_power(listing: re.Match[str]) -> list[Trait]:
    when = _PHASE.fullmatch(listing["phase"] or "")
    if listing["phase"] and not when:
        return []
    cost = _within(int(listing["cost"]), "A cost", 1, MAX_POINTS)
    power = Power(checked_name(unquoted(listing["name"])), cost, Phase(str(when.lastgroup)) if when else None)
    return [Trait("powers" if listing["powers"] else "actions", power)]


def _scan(phrase: str) -> tuple[list[Trait], int]:
    """The traits that a phrase begins with, as in "ld 9 s 4", and where they end."""
    traits: list[Trait] = []
    end = 0
    while found := _trait_at(phrase, end):
        trait, end = found
        if traits and traits[0].field in ("veteran", "priest") and trait.field in _FOLLOWERS_FIGURES:
            trait = Trait(trait.field, trait.value, whose=traits[0].field)
        traits.append(trait)
    return traits, end


def _trait_at(phrase: str, start: int) -> tuple[Trait, int] | None:
    for field, pattern in _FLAG_PATTERNS.items():
        if match := pattern.match(phrase, start):
            return Trait(field, not match["no"]), match.end()
    for field, pattern in _FIGURE_PATTERNS.items():
        if match := pattern.match(phrase, start):
            figure, digits = _FIGURES[field], match["after"] or match["before"]
            value = _within(int(digits), figure.label, figure.lowest, figure.highest) if digits else figure.blank
            return Trait(field, value), match.end()
    # After another trait, with no comma, a Priest may as well be the next entry.
    if start == 0 and (match := _PRIESTS.match(phrase)):
        priests = 0 if match["no"] else int(match["before"] or match["after"] or 1)
        return Trait("priest", _within(priests, "The number of Priests", 0, 10)), match.end()
    if match := _OTHER_FIGURE.match(phrase, start):
        return Trait("gear", match[0].strip()), match.end()
    return None


def _within(value: int, label: str, lowest: int, highest: int) -> int:
    if not lowest <= value <= highest:
        raise Refusal(f"{label} runs from {lowest} to {highest}. Give a figure in that range.")
    return value


def meant(phrase: str) -> str | None:
    """An example of the trait that an unread phrase seems to be aiming at."""
    if _HARMLESS.fullmatch(phrase):
        return None
    words = stems(re.sub(r"\d+", " ", _POWER_GEAR.sub("gear", phrase)))
    matches = (nearest(word, _EXAMPLES) for word in words if word not in ("stave", "powder", "charter"))
    return next((_EXAMPLES[match] for match in matches if match), None)


def check_gear(phrase: str) -> None:
    """Refuses an unread phrase that might bear on the rules, so that only mere gear is ever skipped."""
    if _HARMLESS.fullmatch(phrase):
        return
    listing = _POWER.fullmatch(phrase)
    if listing and nearest(listing["phase"].lower(), Phase):
        raise Refusal(f"{quote(listing['phase'], 30)} is not a phase. Write movement, shooting or assault.")
    if listing or _scan(phrase)[0] or mentioned_in(phrase) or has_inner_count(phrase):
        raise RunTogether
    if example := meant(phrase):
        raise Refusal(
            f"{quote(phrase, 30)} is not a trait. Did you mean “{example}”? If it is only gear, leave it out."
        )
    if _LAST_FIGURE.search(phrase) or _PHASE.fullmatch(phrase):
        raise Refusal(
            f"{quote(phrase, 30)} is not a trait. Figures and powers look like “ld 9”, “save 3+” and "
            "“power Blast 2 shooting”, and gear like “2 meltaguns”."
        )


def has_inner_count(text: str) -> bool:
    """Whether a number stands among the words, where the next entry's count would."""
    return bool(_INNER_COUNT.search(text))


def stray_trait(name: str) -> str | None:
    """A trait, or a slip for a figure, that follows a name with no comma between."""
    match = _STRAY_TRAIT.search(name)
    if not match and (last := re.search(r"(?<= )\w+ \d+$", name)) and re.fullmatch(r"\w+ \d\+?", meant(last[0]) or ""):
        match = last
    return name[match.start() :] if match else None
