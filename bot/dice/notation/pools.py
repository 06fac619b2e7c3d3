"""Building a pool of like dice, with its rerolls, explosions and keeping: `4d6r1kh3`."""

import re

from lark import Token

from bot.dice.limits import MAX_DICE, MAX_SIDES, MAX_THROWS_TO_CLEAR
from bot.dice.notation.mistakes import TOO_MANY_DICE
from bot.dice.notation.tokens import mistake_at
from bot.dice.terms import COMPARISONS, Keep, Pool, faces_of
from bot.values import copy_with

_DICE = re.compile(r"(\d*)\s*[dw](.+)")  # 2d6, d%, 10wh
_KEEP = re.compile(r"(.)([hl]?)(\d*)")  # kh3, k3, dl1
_FACES = re.compile(r"([<>]?=?)(\d+)")  # the <3 of r<3, and each number of "reroll 1s and 2s"
_NAMED_SIDES = {"%": 100, "h": 6}


def pool(token: Token, *options: Token) -> Pool:
    typed_count, typed_sides = _DICE.findall(token)[0]
    count = int(typed_count or 1)
    sides = _NAMED_SIDES.get(typed_sides) or int(typed_sides)
    check_count(count, token)
    if not 1 <= sides <= MAX_SIDES:
        raise mistake_at(token, f"A die has from 1 to {MAX_SIDES:,} sides. Try {count}d6.")
    dice = Pool(count, sides)
    for option in options:
        if option.type == "KEEP":
            dice = _with_keep(dice, option)
        elif option.type == "REROLL":
            dice = with_rerolls(dice, option, faces_named(option, sides))
        else:
            dice = _with_explosions(dice, option)
    return dice


def check_count(count: int, token: Token) -> None:
    if count > MAX_DICE:
        raise mistake_at(token, TOO_MANY_DICE)
    if count < 1:
        raise mistake_at(token, "Roll at least one die, as in 1d6.")


def faces_named(option: Token, sides: int) -> set[int]:
    """`r<3` and `reroll 1s and 2s` both name 1 and 2. `reroll misses` names none."""
    faces = faces_of(sides)
    named: set[int] = set()
    for comparison, digits in _FACES.findall(option.replace("ones", "1")):
        matches, value = COMPARISONS[comparison or "="], int(digits)
        matching = [face for face in faces if matches(face, value)]
        if not matching:
            raise mistake_at(option, f"A D{sides} has no face {comparison}{digits}. Pick from {faces[0]} to {sides}.")
        named.update(matching)
    return named


def with_rerolls(dice: Pool, option: Token, faces: set[int]) -> Pool:
    if not faces:
        raise mistake_at(option, "Put reroll misses after the need that says what misses: 20 3+ reroll misses.")
    until_clear = option.startswith("rr")
    if dice.rerolls and dice.until_clear != until_clear:
        raise mistake_at(option, "Dice are rerolled once (r) or until they are clear (rr). Use one of the two.")
    dice = copy_with(dice, rerolls=tuple(sorted(faces.union(dice.rerolls))), until_clear=until_clear)
    if until_clear:
        if len(dice.final_faces) * MAX_THROWS_TO_CLEAR < len(faces_of(dice.sides)):
            raise mistake_at(option, f"rr must leave at least 1 face in {MAX_THROWS_TO_CLEAR}. Reroll fewer faces.")
        _check_explosions_end(dice, option)
    return dice


def _with_explosions(dice: Pool, option: Token) -> Pool:
    if option.startswith("!!"):
        advice = "One ! adds each explosion as a die of its own, as in 3d6!."
        raise mistake_at(option, f"In other bots !! compounds explosions into one die, which this one cannot. {advice}")
    faces = {dice.sides} if option == "!" else faces_named(option, dice.sides)
    dice = copy_with(dice, explodes=tuple(sorted(faces.union(dice.explodes))))
    _check_explosions_end(dice, option)
    return dice


def _check_explosions_end(dice: Pool, option: Token) -> None:
    if set(dice.explodes).issuperset(dice.final_faces):
        raise mistake_at(option, "That die would always explode. Leave it a face that does not, as in 3d6e6.")
    if dice.until_clear and not set(dice.explodes).isdisjoint(dice.rerolls):
        raise mistake_at(option, "A face that is always rerolled can never explode. Take one of the two off.")


def _with_keep(dice: Pool, option: Token) -> Pool:
    if dice.keep:
        raise mistake_at(option, "Dice can be kept or dropped only once. Take one of the two off.")
    verb, end, digits = _KEEP.findall(option)[0]
    drop = verb != "k"
    # With no end named, k keeps the highest and d drops the lowest.
    highest = end == "h" if end else not drop
    keep = Keep(int(digits or 1), highest, drop)
    if keep.count == 0:
        raise mistake_at(option, "Keep or drop at least one die, as in 4d6kh3.")
    if keep.kept(dice.count) > dice.count:
        raise mistake_at(option, f"That keeps more dice than it rolls. Keep {dice.count} at most, or roll more.")
    if keep.kept(dice.count) < 1:
        raise mistake_at(option, "That drops every die. Drop fewer, or put + before a second die.")
    return Pool(dice.count, dice.sides, dice.rerolls, dice.explodes, keep, dice.until_clear)
