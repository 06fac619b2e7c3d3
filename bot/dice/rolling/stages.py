"""Rolling one step of a hit-wound-save chain."""

from bot.dice.chain import Shots, Stage
from bot.dice.cup import Cup
from bot.dice.rolling.handful import throw
from bot.dice.rolling.working import show
from bot.dice.terms import Pool
from bot.phrasing import counted
from bot.values import Value


class StageRoll(Value):
    faces: tuple[int, ...]
    successes: int
    working: str


def roll_stage(stage: Stage, count: int, cup: Cup, heading: str) -> StageRoll:
    """Roll `count` D6, which may be none."""
    handful = throw(Pool(count, rerolls=stage.rerolls), cup)
    successes = stage.successes
    working = show(heading, handful, successes)
    return StageRoll(tuple(handful.faces), sum(face in successes for face in handful.faces), working)


def roll_shots(shots: Shots, cup: Cup) -> tuple[int, str]:
    """The number of shots, and the working."""
    handful = throw(shots.pool, cup)
    count = max(0, sum(handful.faces) + shots.plus)
    return count, f"{show(f'Shots on {shots}', handful)}\n→ {counted(count, 'shot')}"
