"""Throwing one pool of dice: rerolls, then explosions, then keeping."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.dice.cup import Cup
from bot.dice.terms import D66, Pool


@dataclass(slots=True)
class Handful:
    """A pool as it fell. A die is known by its place in `faces`."""

    pool: Pool
    faces: Sequence[int]
    kept: Sequence[int]
    rerolled: dict[int, int]  # the face that each rerolled die showed first
    dropped: Collection[int] = ()
    cut_short: bool = False  # the dice limit stopped an explosion

    @property
    def extra_dice(self) -> int:
        return (len(self.faces) - self.pool.count) * self.pool.dice_each


def throw(pool: Pool, cup: Cup, spare: int = 0) -> Handful:
    """Throw the pool, whose explosions may add up to `spare` dice."""
    faces = _draw(pool.count, pool.sides, cup)
    handful = Handful(pool, faces, faces, {})
    if pool.rerolls or pool.explodes:
        _reroll_and_explode(handful, cup, spare // pool.dice_each)
    if pool.keep:
        faces = handful.faces
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=pool.keep.keeps_highest)
        kept = pool.keep.kept(len(faces))
        handful.kept = [faces[place] for place in best_first[:kept]]
        handful.dropped = set(best_first[kept:])
    return handful


def _draw(count: int, sides: int, cup: Cup) -> Sequence[int]:
    if not count:
        return ()
    if sides == D66:
        faces = cup.roll(2 * count, 6).faces
        return [10 * tens + units for tens, units in zip(faces[::2], faces[1::2], strict=True)]
    return cup.roll(count, sides).faces


def _reroll_and_explode(handful: Handful, cup: Cup, spare: int) -> None:
    pool = handful.pool
    rerolls, explodes = set(pool.rerolls), set(pool.explodes)
    faces = list(handful.faces)
    fresh = range(len(faces))
    while fresh:
        to_reroll = [place for place in fresh if faces[place] in rerolls]
        handful.rerolled.update({place: faces[place] for place in to_reroll})
        while to_reroll:
            for place, face in zip(to_reroll, _draw(len(to_reroll), pool.sides, cup), strict=True):
                faces[place] = face
            to_reroll = [place for place in to_reroll if pool.until_clear and faces[place] in rerolls]

        explosions = sum(faces[place] in explodes for place in fresh)
        if explosions > spare:
            handful.cut_short = True
            explosions = spare
        spare -= explosions
        fresh = range(len(faces), len(faces) + explosions)
        faces += _draw(explosions, pool.sides, cup)
    handful.faces = handful.kept = faces
