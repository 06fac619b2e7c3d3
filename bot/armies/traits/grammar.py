"""The words for traits. Each form is a pattern, and a function that turns its match into traits."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from bot.armies.figures import COMMON_PROFILES, STAT_LINE, is_for_all, known_as, wargear_named, weapon_named
from bot.armies.traits.applying import Trait
from bot.armies.traits.marks import COST, QUOTED, split_count, unquoted
from bot.armies.traits.weapon_figures import ANY_FIGURE, FIRST_FIGURE, weapon_from, within
from bot.armies.words import checked_name, quote, spelling_key
from bot.dice import notation
from bot.refusal import Refusal
from bot.rules.core.profiles import (
    MAX_MODELS,
    MAX_NAME,
    MAX_POINTS,
    MAX_WORDS,
    NO_SAVE,
    Duration,
    Phase,
    Power,
    VehicleArmour,
)
from bot.values import Value, copy_with


class Figure(Value):
    label: str
    spellings: str
    lowest: int = 0
    highest: int = 10
    blank: int | None = None  # what "no ..." leaves
    plus: str = ""  # a pattern for the + that may follow it


# Longer spellings stand before the shorter ones that they begin with.
FIGURES = {
    "faith_points": Figure("Faith Points", r"faith[ -]?(?:points?|pts?)|fp|contributes", 0, MAX_POINTS, 0),
    "own_faith": Figure("Faith", r"own faith", 0, MAX_POINTS, 0),
    "faith": Figure("Faith", r"faith", 0, MAX_POINTS, 0),
    "affinity": Figure("Affinity", r"affinity(?: points?)?", 0, MAX_POINTS, 0),
    "destiny": Figure("Destiny", r"destiny(?: points?)?", 0, MAX_POINTS, 0),
    "invulnerable": Figure("An invulnerable save", r"inv(?:ul|uln|ulnerable)?(?: save)?", 2, 6, plus=r"\+{0,2}"),
    "save": Figure("A save", r"(?:armou?r )?save|sv|armou?r", 2, 6, NO_SAVE, plus=r"\+?"),
    "hits_on": Figure("A roll to hit", r"hits on", 2, 6, plus=r"\+?"),
    "leadership": Figure("Leadership", r"leadership|ld", 1, plus=r"\+?"),
    "weapon_skill": Figure("Weapon Skill", r"weapon skill|ws"),
    "ballistic_skill": Figure("Ballistic Skill", r"ballistic skill|bs"),
    "weapon_strength": Figure("Strength", r"weapon (?:strength|str|s)", 1),
    "strength": Figure("Strength", r"strength|str|s", 1),
    "toughness": Figure("Toughness", r"toughness|t", 1),
    "wounds": Figure("The number of Wounds", r"wounds?|w", 1, MAX_POINTS),
    "initiative": Figure("Initiative", r"initiative|init|i", 1),
    "attacks": Figure("The number of Attacks", r"attacks?|a"),
}
FLAGS = {
    "sororitas": r"(?:adepta )?sororitas",
    "faithful": r"faithful",
    "litanies": r"litan(?:ies|y)(?: of faith)?",
    "cloak": r"cloak(?: of (?:st\.? ?|saint )?aspira)?",
    "simulacrum": r"simulacrum(?: imperialis)?|imagifi?er",
    "pools_faith": r"(?:pools?|pooled|pooling) faith|faith pooling|pooling",
    "character": r"(?:independent )?character|ic",
    "veteran": r"vet(?:eran|\.)?(?: sister| celestian| seraphim)?(?: sup(?:erior)?| sergeant| sgt)?|vss|mistress",
    "fearless": r"fearless",
    "two_weapons": r"(?:two|2) (?:close combat )?weapons",
    "open_topped": r"open[ -]?topped",
    "unarmed": r"unarmed|no weapons",
}
_PHASES = {
    Phase.MOVEMENT: "movement|moving|move",
    Phase.SHOOTING: "shooting|shoot",
    Phase.ASSAULT: "assault|combat|melee",
}

_NO = r"(?:no|not|non|without)[ -]"
_LISTS = r"(?:(?P<powers>(?:psychic )?powers?|spell)|(?:faith )?actions?):?"
# In "power fist (25)" the number is a price, but "power Hammer 2" is a power.
_POWER_GEAR = r"(?:weapon|sword|fist|axe|maul|mace|[ck]law|armou?r|lance|spear|stake)s?\b(?! \d\b(?! ?p))"
_PHASE = "|".join(f"(?P<{phase}>{spellings})" for phase, spellings in _PHASES.items())
_POWER_PARTS = (
    rf"(?:in )?(?:the )?(?:{_PHASE})(?: phase)?\b"
    rf"|(?P<words>{QUOTED})"
    r"|dice (?P<dice>[^,;\"“]+?)(?= lasts| ?[,;\"“]|$)"
    r"|lasts (?:an? |the |one |this )?(?P<lasts>(?a:phase|turn|round|game))"
)
# A name that may hold "and", as in "joins Fire and Steel"
_REST_OF_PHRASE = (
    rf"(?P<name>{QUOTED}|[^,;|()\[\]+]+?)"
    rf"(?= ?(?:[,;|()\[\]+]|$|(?:- )?{COST})| with | (?:and|&) (?:an? )?(?:priest|cloak|litan))"
)


def _figure(field: str, match: re.Match[str]) -> list[Trait]:
    figure, digits = FIGURES[field], match["after"] or match["before"]
    return [Trait(field, figure_within(field, int(digits)) if digits else figure.blank)]


def figure_within(field: str, value: int) -> int:
    figure = FIGURES[field]
    return within(value, figure.label, figure.lowest, figure.highest)


def _flag(field: str, match: re.Match[str]) -> list[Trait]:
    return [Trait(field, not match["no"])]


def _strengths(match: re.Match[str]) -> list[Trait]:
    return [Trait(field, figure_within(field, int(match[field]))) for field in ("strength", "weapon_strength")]


def _stats(match: re.Match[str]) -> list[Trait]:
    figures = re.findall(r"\d+|-", match["figures"])
    if len(figures) != len(STAT_LINE):
        raise Refusal("“stats” takes nine figures: WS BS S T W I A Ld Save, as in “stats 4 4 4 4 1 4 1 8 3+”.")
    blanks = {"save": NO_SAVE, "weapon_skill": 0, "ballistic_skill": 0}
    return [
        Trait(field, blanks.get(field) if figure == "-" else figure_within(field, int(figure)))
        for field, figure in zip(STAT_LINE, figures, strict=True)
    ]


def _armour(match: re.Match[str]) -> list[Trait]:
    front, side, rear = (within(int(figure), "A vehicle's armour", 8, 15) for figure in match.groups())
    return [Trait("vehicle", VehicleArmour(front, side, rear))]


def _like(match: re.Match[str]) -> list[Trait]:
    typed = unquoted(match["name"])
    common = {spelling_key(name): profile for name, profile in COMMON_PROFILES.items()}
    if profile := common.get(spelling_key(typed)):
        return [Trait("like", profile)]
    if known := known_as(typed):
        return [Trait("like", known.profile)]
    raise Refusal(f"There is no profile called {quote(typed, MAX_NAME)}. Choose from {', '.join(COMMON_PROFILES)}.")


def _own_weapon(match: re.Match[str]) -> list[Trait]:
    weapon = weapon_from(checked_name(unquoted(match["name"])), match["figures"])
    count = within(int(match["count"]), "A count", 1, MAX_MODELS) if match["count"] else None
    return [Trait("weapons", copy_with(weapon, carried=count))]


def _power(match: re.Match[str]) -> list[Trait]:
    words, dice = unquoted(match["words"] or ""), match["dice"] or ""
    if len(words) > MAX_WORDS:
        raise Refusal(f"A power's words run to {MAX_WORDS} characters, and these have {len(words)}. Shorten them.")
    if dice:
        try:
            notation.read(dice)
        except Refusal as refusal:
            raise Refusal(f"{quote(dice, 30)} cannot be rolled. {refusal}") from None
    power = Power(
        checked_name(unquoted(match["name"])),
        within(int(match["price"]), "A cost", 1, MAX_POINTS),
        next((phase for phase in Phase if match[phase]), None),
        words,
        dice,
        Duration(match["lasts"].lower()) if match["lasts"] else None,
    )
    return [Trait("powers" if match["powers"] else "actions", power)]


def _no_power(match: re.Match[str]) -> list[Trait]:
    name = unquoted(match["name"])
    if match["powers"] and weapon_named(f"power {name}"):
        return [Trait("weapons", f"power {name}")]
    return [Trait("powers" if match["powers"] else "actions", name)]


def _priests(match: re.Match[str]) -> list[Trait]:
    priests = 0 if match["no"] else int(match["before"] or match["after"] or 1)
    return [Trait("priest", within(priests, "The number of Priests", 0, 10))]


def _size(match: re.Match[str]) -> list[Trait]:
    field = "models" if match["models"] else "size"
    return [Trait(field, within(int(match["after"] or match["before"]), "The number of models", 1, MAX_MODELS))]


def _figure_pattern(figure: Figure) -> str:
    """For "ld 9", "Leadership: 9", "3+ save" and "no save"."""
    words, plus = f"(?:{figure.spellings})", figure.plus
    return rf"{words}\.? ?[:=]? ?(?P<after>\d+){plus}|(?P<before>\d+){plus} ?(?=\w\w){words}|{_NO}{words}|{words} none"


_Build = Callable[[re.Match[str]], list[Trait]]
_FORMS: list[tuple[str, _Build]] = [
    # stats 5 5 4 4 3 5 3 10 3+
    (r"stats:?(?P<figures>(?:[ /]+(?:\d+\+?|-)(?!\w| ?p)){1,12})", _stats),
    # armour 13 11 10
    (r"(?:armou?r|av):? ?(\d+)[ /-]+(\d+)[ /-]+(\d+)", _armour),
    # s 3 (6)
    (r"(?:strength|str|s) ?[:=]? ?(?P<strength>\d+) ?\((?P<weapon_strength>\d+)\)", _strengths),
    *((_figure_pattern(figure), partial(_figure, field)) for field, figure in FIGURES.items()),
    # no cloak
    *((rf"(?:an? |1x? |one |(?P<no>{_NO}))?(?:{words})", partial(_flag, field)) for field, words in FLAGS.items()),
    # size 7, 7 models, 7-strong, 7#
    (
        r"(?:size|count|(?P<models>models?)) ?[:=]? ?(?P<after>\d+)|(?P<before>\d+)(?:[ -](?:models?|strong|man)| ?#)",
        _size,
    ),
    # power Fire and Fury (2, shooting) "Sears the hull" dice 2d6 lasts turn
    (
        rf"{_LISTS} (?!{_POWER_GEAR})(?P<name>{QUOTED}|[^,;|()\[\]]+?)(?::| -)? (?P<bracket>\()?(?:costs? )?"
        rf"(?P<price>\d+)(?! ?(?:pts?|points?)\b)(?:[ ,:()-]+(?:{_POWER_PARTS}))*(?:\))?",
        _power,
    ),
    (rf"{_NO}{_LISTS} {_REST_OF_PHRASE}", _no_power),
    # 2 weapon Rotor s 5 ap 4 assault 3 twin-linked
    (
        rf"(?:(?P<count>\d+)x? )?weapons?:? (?P<name>{QUOTED}|[^,;|()\[\]]+?)"
        rf"(?P<figures>(?= (?:{FIRST_FIGURE}))(?: (?:{ANY_FIGURE})(?!\w))+)",
        _own_weapon,
    ),
    (rf"{_NO}weapon {_REST_OF_PHRASE}", lambda match: [Trait("weapons", unquoted(match["name"]))]),
    # like Ork
    (rf"like (?:an? )?{_REST_OF_PHRASE}", _like),
    # joins Fire and Steel
    (
        rf"(?:joins?|joined to|joining|attached to|leads):? {_REST_OF_PHRASE}",
        lambda match: [Trait("joins", unquoted(match["name"]))],
    ),
    # Movement, and the skills of later editions: "m 6", "bs 3+"
    (r'm ?[:=]? ?\d+["”]?|[wb]s ?[:=]? ?\d\+', lambda match: [Trait("unused", match[0])]),
]
_PRIESTS = rf"(?:(?P<no>{_NO})|an? |(?P<before>\d+) ?[x×]? )?priests?(?: [x×] ?(?P<after>\d+))?"


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})\.?(?![\w'’/-])(?!\+(?! ?[^\W\d]))", re.I)


_LATER_FORMS = [(_compiled(pattern), build) for pattern, build in _FORMS]
# After another trait, with no comma, a Priest may as well be the next entry.
_FIRST_FORMS = [(_compiled(_PRIESTS), _priests), *_LATER_FORMS]


def traits_at(text: str, start: int = 0) -> tuple[list[Trait], int]:
    """The traits that follow one another from that place, as in "ld 9 s 4", and where they end."""
    traits, end = _traits_at(text, start)
    return list(traits), end


@lru_cache(maxsize=1024)  # a line is read to find its place in the list, to muster it, and after each answer
def _traits_at(text: str, start: int) -> tuple[tuple[Trait, ...], int]:
    traits: list[Trait] = []
    end = start
    while True:
        place = end + 1 if traits and text[end : end + 1] == " " else end
        for pattern, build in _LATER_FORMS if traits else _FIRST_FORMS:
            if match := pattern.match(text, place):
                traits += build(match)
                end = match.end()
                break
        else:
            return tuple(traits), end


def gear_traits(text: str) -> list[Trait]:
    """What a weapon or wargear in the tables does, as in "2 meltaguns", "no flamer" or "rosarius"."""
    if (gone := re.match(_NO, text, re.I)) and weapon_named(text[gone.end() :]):
        return [Trait("weapons", text[gone.end() :])]
    count, name = split_count(text)
    if weapon := weapon_named(name):
        carried = count if count is not None else None if is_for_all(name, weapon) else 1
        return (
            [Trait("weapons", copy_with(weapon, carried=carried and min(carried, MAX_MODELS)))] if carried != 0 else []
        )
    return [Trait(field, value) for field, value in wargear_named(name).items()]


def flag_named(name: str) -> str | None:
    """Which of the Sisters' upgrades a roster's selection is, if any: "Cloak of St. Aspira" is the cloak."""
    flags = ("veteran", "litanies", "cloak", "simulacrum")
    return next((flag for flag in flags if re.fullmatch(FLAGS[flag], name, re.I)), None)
