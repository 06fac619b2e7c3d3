"""Hit, wound, save. These classes are stored with games, so their fields are a format."""

from fractions import Fraction
from functools import cache

from bot.dice.terms import Pool, faces_of, write_faces
from bot.values import Value

_MOST_NAMED_FACES = 3


class Stage(Value):
    """A die succeeds if its face plus `modifier` reaches `need`. The faces in `rerolls` are rerolled once."""

    need: int
    rerolls: tuple[int, ...] = ()
    modifier: int = 0

    def __str__(self) -> str:
        modifier = f" {self.modifier:+}" if self.modifier else ""
        return f"{self.need}+{modifier}{self.write_rerolls()}"

    @property
    def lowest_success(self) -> int:
        return self.need - self.modifier

    @property
    def successes(self) -> range:
        """The faces of a D6 that succeed."""
        return range(max(1, self.lowest_success), 7)

    @property
    def chance(self) -> Fraction:
        """The chance that one D6 succeeds, with its reroll and modifier."""
        return _chance(self.successes, self.rerolls)

    def misses(self, sides: int = 6) -> tuple[int, ...]:
        return tuple(face for face in faces_of(sides) if face < self.lowest_success)

    def write_rerolls(self, sides: int = 6) -> str:
        if not self.rerolls:
            return ""
        if len(self.rerolls) > 1 and self.rerolls == self.misses(sides):
            return " reroll misses"
        if len(self.rerolls) <= _MOST_NAMED_FACES:
            return " reroll " + " and ".join(f"{face}s" for face in self.rerolls)
        return " r" + "r".join(write_faces(self.rerolls, sides))


@cache  # an attack's panel asks hundreds of times, and a D6 allows few different questions
def _chance(successes: range, rerolls: tuple[int, ...]) -> Fraction:
    return Pool(1, rerolls=rerolls).chance_of(successes)


class Shots(Value):
    """A number of shots that is rolled for: `2d3+1` is `Shots(2, 3, 1)`. A total below 0 is no shots."""

    dice: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        return f"{self.pool}{self.plus:+}" if self.plus else str(self.pool)

    @property
    def pool(self) -> Pool:
        return Pool(self.dice, self.sides)

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.plus


class Chain(Value):
    """`count` dice roll to hit. With `shots`, their number is rolled first, and `count` is the most it can be.

    With no `save`, `no_save` tells "there is none" from "the player did not say".
    """

    count: int
    hit: Stage
    wound: Stage
    save: Stage | None
    shots: Shots | None = None
    no_save: bool = False

    def __str__(self) -> str:
        dice = f"{self.shots} shots" if self.shots else f"{self.count}d6"
        text = f"{dice} {self.hit} {self.wound}"
        if self.save:
            return f"{text} save {self.save}"
        return f"{text} no save" if self.no_save else text

    @property
    def chance(self) -> Fraction:
        """The chance that one die hits, wounds and is not saved."""
        unsaved = 1 - self.save.chance if self.save else 1
        return self.hit.chance * self.wound.chance * unsaved

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (self.shots.pool, Pool(self.shots.most)) if self.shots else (Pool(self.count),)
