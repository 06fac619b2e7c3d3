"""What a sum is made of. `str` of a term is its notation; `bounds` are its least and greatest totals."""

import operator
from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from bot.dice.limits import MAX_DICE
from bot.values import Value

D66 = 66
_D66_FACES = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Sign(NamedTuple):
    apply: Callable[[Any, Any], Any]  # to numbers, and to whole distributions
    precedence: int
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


def write_faces(chosen: tuple[int, ...], sides: int) -> list[str]:
    """Some of a die's faces, with a run at either end shortened: `<3`, `5`, `>18`."""
    faces = faces_of(sides)
    others = sorted(set(faces).difference(chosen))
    if not others:
        return [">0"]
    low = [str(face) for face in chosen if face < others[0]]
    middle = [str(face) for face in chosen if others[0] < face < others[-1]]
    high = [str(face) for face in chosen if face > others[-1]]
    if len(low) > 1:
        low = [f"<{others[0]}"]
    if len(high) > 1:
        high = [f">{others[-1]}"]
    return low + middle + high


class Number(Value):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    @property
    def bounds(self) -> tuple[int, int]:
        return self.value, self.value

    @property
    def pools(self) -> tuple["Pool", ...]:
        return ()


class Keep(Value):
    """Keep, or else drop, `count` dice from the high or the low end."""

    count: int
    highest: bool
    drop: bool

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.count}"

    @property
    def keeps_highest(self) -> bool:
        return not self.highest if self.drop else self.highest

    def kept(self, rolled: int) -> int:
        return rolled - self.count if self.drop else self.count


class Pool(Value):
    """Like dice. Each may be rerolled and then explode; keeping comes last.

    The faces in `rerolls` are rerolled once, or with `until_clear` for as long as they come up.
    """

    count: int
    sides: int = 6
    rerolls: tuple[int, ...] = ()
    explodes: tuple[int, ...] = ()
    keep: Keep | None = None
    until_clear: bool = False

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides}"
        if self.rerolls:
            letters = "rr" if self.until_clear else "r"
            text += "".join(letters + faces for faces in write_faces(self.rerolls, self.sides))
        if self.explodes == (self.sides,):
            text += "!"
        elif self.explodes:
            text += "".join("e" + faces for faces in write_faces(self.explodes, self.sides))
        return text + str(self.keep) if self.keep else text

    @property
    def dice_each(self) -> int:
        """How many real dice make one of these."""
        return 2 if self.sides == D66 else 1

    @property
    def final_faces(self) -> Sequence[int]:
        """The faces that a die can end on."""
        faces = faces_of(self.sides)
        return sorted(set(faces).difference(self.rerolls)) if self.until_clear else faces

    @property
    def weights(self) -> dict[int, int]:
        """How likely one die is to end on each face, once any reroll is made."""
        faces = self.final_faces
        if self.until_clear or not self.rerolls:
            return dict.fromkeys(faces, 1)
        # Of every pair of throws, a face is reached by a reroll, or by being thrown first and standing.
        rerolls = set(self.rerolls)
        return {face: len(rerolls) + (0 if face in rerolls else len(faces)) for face in faces}

    def chance_of(self, faces: Container[int]) -> Fraction:
        """The chance that one of these dice ends on one of `faces`."""
        weights = self.weights
        return Fraction(sum(weight for face, weight in weights.items() if face in faces), sum(weights.values()))

    @property
    def bounds(self) -> tuple[int, int]:
        fewest = self.count
        most = MAX_DICE if self.explodes else self.count
        if self.keep:
            fewest, most = self.keep.kept(fewest), self.keep.kept(most)
        faces = self.final_faces
        return fewest * faces[0], most * faces[-1]

    @property
    def pools(self) -> tuple["Pool", ...]:
        return (self,)


class Arithmetic(Value):
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return self.write(str(self.left), self.sign, str(self.right))

    def write(self, left: str, sign: str, right: str) -> str:
        """Join the two sides, however they are written, with the brackets that they need."""
        precedence = SIGNS[self.sign].precedence
        if isinstance(self.left, Arithmetic) and SIGNS[self.left.sign].precedence < precedence:
            left = f"({left})"
        if isinstance(self.right, Arithmetic) and SIGNS[self.right.sign].precedence <= precedence:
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
