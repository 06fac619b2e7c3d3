"""What a name says about the thing that it names: a group, a leader, a soldier, a transport or gear.

The last word decides, so a "Terminator Sergeant" is a leader and "Terminator armour" is gear.
"""

import re
from functools import lru_cache

from bot.armies.figures import weapon_named
from bot.armies.words import is_plural, stems

_GROUPS = stems("squad squadron mob team unit pack brood platoon retinue regiment battery coven troupe")
_ARMIES = stems("army list roster force detachment formation warband warhost host order kabal chapter legion cadre")
_LEADERS = stems(
    "sergeant sgt sarge superior champion leader boss nob exarch mistress justicar alpha princeps sybarite officer"
)
_SOLDIERS = stems(
    "model man member trooper soldier marine warrior guardsman sister veteran gunner boy cultist terminator scout "
    "biker rider legionary acolyte henchman crusader chirurgeon sage familiar penitent servitor"
)
# These also match the end of a word, as in Stormcannon.
_GEAR = stems(
    "weapon gun pistol rifle carbine cannon launcher launcha bolter flamer melta laser blaster blasta shoota missile "
    "stubber grenade bomb sword blade knife knives axe maul mace hammer claw klaw fist talon spear lance stave staff "
    "whip scythe halberd glaive gauntlet bow shield armour armor field pack banner icon standard seal ammo "
    "ammunition bolts searchlight smoke sponson tracks hull array system book mantle bionics auspex targeter "
    "frag krak mandate promethium hailer hood wards protectiva sarissa warlord"
)
TRANSPORTS = (
    "rhino|chimera|immolator|repressor|razorback|land raider(?: \\w+)?|valky?rie|trukk|battlewagon|wave serpent"
    "|devilfish|drop pod"
)
_TRANSPORT = re.compile(rf"\b(?:{TRANSPORTS})s?$", re.I)
# What follows the noun: "Marine w/Flamer", "Paladin (Halberd)", "Book of St. Lucius", "Captain in Gravis Armour"
_AFTER_NOUN = re.compile(r" (?:w/|with |of |on |in |\().*", re.I)
_SHORTEST_ROOT = 5  # "Militia" is the root of "Militiaman", but "Ork" is not of "Fork"


@lru_cache(maxsize=256)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in stems(_AFTER_NOUN.sub("", name)) if not word.isdecimal())


def _noun(name: str) -> str:
    words = _words(name)
    return words[-1] if words else ""


def is_group(name: str) -> bool:
    return _noun(name) in _GROUPS and stems(name)[-2:] != ("jump", "pack")


def is_many(name: str) -> bool:
    """Whether it must be more than one model: "Tactical Squad" or "Boyz"."""
    return is_group(name) or is_plural(_AFTER_NOUN.sub("", name))


def is_army(name: str) -> bool:
    return _noun(name) in _ARMIES


def is_leader(name: str) -> bool:
    return _noun(name) in _LEADERS


def is_soldier(name: str) -> bool:
    return _noun(name) in _SOLDIERS


def is_member(name: str, unit: str) -> bool:
    """Whether it names one of the unit's models, and not its gear."""
    return is_leader(name) or is_soldier(name) or is_kind_of(name, unit)


def is_transport(name: str) -> bool:
    return bool(_TRANSPORT.search(_AFTER_NOUN.sub("", name)))


def is_gear(name: str) -> bool:
    return weapon_named(name) is not None or (_noun(name).endswith(_GEAR) and not is_group(name))


def is_kind_of(name: str, unit: str) -> bool:
    """Whether a model is named after its unit, as "Terminator w/ Flamer" is after "Terminator Squad"."""
    noun = _noun(name)
    for word in _words(unit):
        shorter, longer = sorted((noun, word), key=len)
        is_root = len(shorter) >= _SHORTEST_ROOT and (longer.endswith(shorter) or longer == f"{shorter}man")
        if word not in _GROUPS and (noun == word or is_root):
            return True
    return False


def holds_name_of(name: str, unit: str) -> bool:
    """Whether a unit's noun is anywhere in a name, as that of "Death Company" is in "Death Company Marine"."""
    nouns = [word for word in _words(unit) if word not in _GROUPS]
    return is_kind_of(name, unit) or (bool(nouns) and nouns[-1] in _words(name))
