"""Dice that fall as a test says, and rolls made up from a seed."""

import random
from collections.abc import Iterator

from bot.dice.cup import Cup, Roll
from bot.dice.notation import Misread, Reading, read
from bot.dice.rolling import Result, roll


class LoadedCup(Cup):
    def __init__(self, *faces: int) -> None:
        super().__init__(iter(()))
        self.waiting = list(faces)

    def roll(self, count: int, sides: int = 6) -> Roll:
        faces, self.waiting = tuple(self.waiting[:count]), self.waiting[count:]
        assert len(faces) == count, "more dice were rolled than the test loaded"
        assert all(1 <= face <= sides for face in faces)
        self.rolls.append(Roll(sides, faces))
        return self.rolls[-1]


def rolled(text: str, *faces: int) -> Result:
    cup = LoadedCup(*faces)
    result = roll(read(text), cup)
    assert not cup.waiting, "fewer dice were rolled than the test loaded"
    return result


def made_up_readings(seed: int, how_many: int, counts: list[int], sides: list[int]) -> Iterator[Reading]:
    """Every kind of roll, in every combination that the notation accepts."""
    choose = random.Random(seed).choice

    def pool() -> str:
        options = choose(["", "", "r1", "r<3", "r>4r2", "rr<3"]) + choose(["", "", "", "!", "e>4", "e1"])
        return f"{choose(counts)}d{choose(sides)}{options}{choose(['', '', '', 'kh1', 'kl2', 'dl1', 'dh1'])}"

    def term() -> str:
        shapes = ["{a}", "{a}", "{a}{s}{n}", "{n}{s}{a}", "{a}{s}{b}", "({a}+{n}){s}{n}", "{n}{s}({a}-{n})", "-{a}"]
        return choose(shapes).format(a=pool(), b=pool(), s=choose("++--*/"), n=choose([1, 2, 3, 10, -2]))

    def stage() -> str:
        rerolls = choose(["", "", " reroll 1s", " reroll misses", " r>2"])
        return f"{choose(range(1, 7))}+{choose(['', '', ' +1', ' -1'])}{rerolls}"

    def part() -> str:
        shapes = ["{t}", "{t}", "{t}{c}{n}", "{p} {a}", "{n} {a} {b}", "{k} {a} {b} {a}", "scatter {t}", "{w}"]
        shapes += ["{p} {n}-", "{t} vs {p}", "{s} {a}", "{s} {a} {b} no save", "{k} {a} {b} {a} guidance"]
        return choose(shapes).format(
            t=term(),
            p=pool(),
            c=choose(["<", "<=", "=", ">=", ">"]),
            n=choose(range(1, 12)),
            k=choose(counts),
            s=choose(["d6 shots", "2d3+1 shots", "d3-1 shots"]),
            a=stage(),
            b=stage(),
            w=choose(["scatter", "artillery", "ld 8"]),
        )

    while how_many:
        rolls = [choose(["", "", "", "2x ", "19x "]) + part() for _ in range(choose([1, 1, 1, 2, 4]))]
        try:
            reading = read("; ".join(rolls))
        except Misread:
            continue
        how_many -= 1
        yield reading
