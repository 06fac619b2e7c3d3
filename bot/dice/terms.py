"""What a sum is made of. `str` of a term is its notation; `bounds` are its least and greatest totals."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from bot.dice.limits import MAX_DICE

D66 = 66
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Sign(NamedTuple):
    apply: Callable[[Any, Any], Any]  # to numbers, and to whole distributions
    rank: int
    shown: str
    spoken: str


SIGNS = {
    "+": Sign(operator.add, 1, "+", "plus"),
    "-": Sign(operator.sub, 1, "−", "minus"),
    "*": Sign(operator.mul, 2, "×", "times"),
    "/": Sign(operator.floordiv, 2, "÷", "divided by"),
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}


def faces_of(sides: int) -> Sequence[int]:
    return _D66_FACES if sides == D66 else range(1, sides + 1)


def pick(chosen: tuple[int, ...], sides: int) -> list[str]:
    """Some of a die's faces, with a run at either end shortened: `<3`, `5`, `>18`."""
    faces = faces_of(sides)
    others = sorted(set(faces).difference(chosen))
    if not others:
        return [">0"]
    low = [str(face) for face in chosen if face < others[0]]
    middle = [str(face) for face in chosen if others[0] < face < others[-1]]
    high = [str(face) for face in chosen if face > others[-1]]
    return (low if len(low) < 2 else [f"<{others[0]}"]) + middle + (high if len(high) < 2 else [f">{others[-1]}"])


@dataclass(frozen=True, slots=True)
class Number:
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    @property
    def pools(self) -> tuple["Pool", ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep, or else drop, `count` dice from the high or the low end."""

    count: int
    highest: bool
    drop: bool

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.count}"

    @property
    def keeps_highest(self) -> bool:
        return self.highest != self.drop

    def kept(self, rolled: int) -> int:
        return rolled - self.count if self.drop else self.count


@dataclass(frozen=True, slots=True)
class Pool:
    """Like dice. Each is rerolled at most once and may then explode; keeping comes last."""

    count: int
    sides: int = 6
    rerolls: tuple[int, ...] = ()
    explodes: tuple[int, ...] = ()
    keep: Keep | None = None

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.rerolls:
            text += "r" + "r".join(pick(self.rerolls, self.sides))
        if self.explodes:
            text += "!" if self.explodes == (self.sides,) else "e" + "e".join(pick(self.explodes, self.sides))
        return text + str(self.keep) if self.keep else text

    @property
    def dice_each(self) -> int:
        """How many real dice make one of these."""
        return 2 if self.sides == D66 else 1

    @property
    def weights(self) -> dict[int, int]:
        """How likely one die is to end on each face, once any reroll is made."""
        faces, rerolls = faces_of(self.sides), set(self.rerolls)
        stays = len(faces) if rerolls else 1
        return {face: len(rerolls) + (0 if face in rerolls else stays) for face in faces}

    def chance_of_at_least(self, lowest: int) -> Fraction:
        """The chance that one of these dice ends on `lowest` or more."""
        weights = self.weights
        return Fraction(sum(weight for face, weight in weights.items() if face >= lowest), sum(weights.values()))

    @property
    def bounds(self) -> tuple[int, int]:
        fewest, most = self.count, MAX_DICE if self.explodes else self.count
        if self.keep:
            fewest, most = self.keep.kept(fewest), self.keep.kept(most)
        return fewest * faces_of(self.sides)[0], most * self.sides

    @property
    def pools(self) -> tuple["Pool", ...]:
        return (self,)


@dataclass(frozen=True, slots=True)
class Arithmetic:
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return self.write(str(self.left), self.sign, str(self.right))

    def write(self, left: str, sign: str, right: str) -> str:
        """Join the two sides, however they are written, with the brackets that they need."""
        rank = SIGNS[self.sign].rank
        if isinstance(self.left, Arithmetic) and SIGNS[self.left.sign].rank < rank:
            left = f"({left})"
        if isinstance(self.right, Arithmetic) and SIGNS[self.right.sign].rank <= rank:
            right = f"({right})"
        return left + sign + right

    @property
    def bounds(self) -> tuple[int, int]:
        lefts, rights = self.left.bounds, self.right.bounds
        corners = [SIGNS[self.sign].apply(left, right) for left in lefts for right in rights]
        return min(corners), max(corners)

    @property
    def pools(self) -> tuple[Pool, ...]:
        return self.left.pools + self.right.pools


Term = Number | Pool | Arithmetic
