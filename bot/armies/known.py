"""The Witch Hunters entries whose figures the bot knows, and their spellings."""

from dataclasses import dataclass, replace

from bot.armies.words import nearest, stems
from bot.rules.core.profiles import Kind, Profile


@dataclass(frozen=True, slots=True)
class Known:
    """`profile.models` is the smallest usual size. A squad that is not Faithful lists its Veteran's Faith Point."""

    profile: Profile
    largest: int = 1
    spellings: tuple[str, ...] = ()

    def usually_has(self, models: int) -> bool:
        return self.profile.models <= models <= self.largest


_SISTER = Profile("", models=5, sororitas=True, faith_points=1, leadership=8, strength=3, initiative=3, save=3)
_ELITE = replace(_SISTER, faithful=True, leadership=9, initiative=4)
_HEROINE = replace(_ELITE, kind=Kind.CHARACTER, models=1, leadership=10)
_CELESTINE = replace(_HEROINE, faith_points=3, celestine=True, weapon_strength=5, initiative=5, save=2)
_REPENTIA = Profile("Repentia", models=5, leadership=6, strength=3, weapon_strength=6, initiative=3, save=4)
_INQUISITOR = Profile("Inquisitor", Kind.CHARACTER, leadership=8, strength=3, initiative=4, save=4)

PRIEST = Profile("Priest", Kind.PRIEST, leadership=8, strength=3, initiative=4)
VETERAN_LEADERSHIP = 9

KNOWN = (
    Known(replace(_HEROINE, name="Canoness", faith_points=2), spellings=("Canonesses",)),
    Known(replace(_HEROINE, name="Palatine", leadership=9)),
    Known(
        replace(_CELESTINE, name="Saint Celestine"),
        spellings=("Celestine", "St Celestine", "Living Saint", "Saint Celestine the Living Saint"),
    ),
    Known(replace(_ELITE, name="Celestians"), 10, ("Celestian Retinue", "Celestian Bodyguard")),
    Known(replace(_ELITE, name="Seraphim"), 10),
    Known(replace(_SISTER, name="Battle Sisters", models=10), 20, ("Sisters of Battle", "Sisters")),
    Known(replace(_SISTER, name="Dominions"), 10),
    Known(replace(_SISTER, name="Retributors"), 10),
    Known(_REPENTIA, 20, ("Sisters Repentia", "Repentia Sisters")),
    Known(PRIEST, spellings=("Ministorum Priest", "Ecclesiarchy Priest")),
    Known(
        replace(_INQUISITOR, name="Inquisitor Lord", leadership=10, save=3),
        spellings=("Lord Inquisitor", "Ordo Hereticus Inquisitor Lord"),
    ),
    Known(_INQUISITOR, spellings=("Ordo Hereticus Inquisitor",)),
)

_FILLERS = {"squad", "unit", "of", "the"}
_LONGEST_SPELLING = 4  # words
_LOOKALIKES = {"cannon", "paladin", "prieste", "inquisition", "dominator", "retribution"}  # other armies' own words


def _words(name: str) -> list[str]:
    return [word for word in stems(name) if word not in _FILLERS]


_BY_KEY = {"".join(_words(name)): known for known in KNOWN for name in (known.profile.name, *known.spellings)}
# Inside a longer name, "Sister" alone says nothing: Sister Superior, Sisters of Silence.
_TELLING = _BY_KEY.keys() - {"sister"}


def known_as(name: str) -> Known | None:
    """The entry that this is a usual spelling of."""
    return _BY_KEY.get("".join(_words(name)))


def mistaken_for(name: str) -> Known | None:
    """The entry that this is nearly a spelling of."""
    key = "".join(_words(name))
    match = None if key in _LOOKALIKES else nearest(key, _BY_KEY)
    # A whole extra word is no slip of the finger.
    return _BY_KEY[match] if match and abs(len(match) - len(key)) <= 2 else None


def mentioned_in(text: str) -> list[tuple[int, Known]]:
    """The entries named among other words, each with the place of its first word."""
    words, found, start = _words(text), [], 0
    while start < len(words):
        runs = {"".join(words[start:end]): end for end in range(start + 1, start + _LONGEST_SPELLING + 1)}
        exact = max(runs.keys() & _TELLING, key=len, default=None)
        if key := exact or nearest(words[start], _TELLING, likeness=0.9):
            found.append((start, _BY_KEY[key]))
        start = runs[exact] if exact else start + 1
    return found
