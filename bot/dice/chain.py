"""Hit, wound, save. `Stage` and `Chain` are stored, so their fields are a format."""

from dataclasses import dataclass

from bot.dice.cup import Cup
from bot.dice.handful import throw
from bot.dice.terms import Pool, faces_of, pick
from bot.dice.working import show

STAGE_NAMES = ("hit", "wound", "save")
_MOST_NAMED_FACES = 3


@dataclass(frozen=True, slots=True)
class Stage:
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

    def misses(self, sides: int = 6) -> tuple[int, ...]:
        return tuple(face for face in faces_of(sides) if face < self.lowest_success)

    def write_rerolls(self, sides: int = 6) -> str:
        if not self.rerolls:
            return ""
        if len(self.rerolls) > 1 and self.rerolls == self.misses(sides):
            return " reroll misses"
        if len(self.rerolls) <= _MOST_NAMED_FACES:
            return " reroll " + " and ".join(f"{face}s" for face in self.rerolls)
        return " r" + "r".join(pick(self.rerolls, sides))


@dataclass(frozen=True, slots=True)
class Chain:
    count: int
    hit: Stage
    wound: Stage
    save: Stage | None

    def __str__(self) -> str:
        return f"{self.count}d6 {self.hit} {self.wound}" + (f" save {self.save}" if self.save else "")

    @property
    def pools(self) -> tuple[Pool, ...]:
        return (Pool(self.count),)


@dataclass(frozen=True, slots=True)
class StageRoll:
    faces: tuple[int, ...]
    successes: int
    working: str


def roll_stage(stage: Stage, count: int, cup: Cup, heading: str = "") -> StageRoll:
    """Roll `count` D6, which may be none. The working starts with `heading`, or else with the dice and their need."""
    handful = throw(Pool(count, rerolls=stage.rerolls), cup)
    lowest = stage.lowest_success
    working = show(heading or f"{count}d6 {stage}", handful, lowest)
    return StageRoll(tuple(handful.faces), sum(face >= lowest for face in handful.faces), working)
