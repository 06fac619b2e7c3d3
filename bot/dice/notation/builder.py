"""Turning what the grammar matched into parts, and refusing what is well formed but cannot be rolled."""

import re
from dataclasses import dataclass, replace
from typing import Any

from lark import Token

from bot.dice.chain import STAGE_NAMES, Chain, Stage
from bot.dice.limits import MAX_DICE, MAX_NUMBER, MAX_ROLLS, MAX_SIDES, MAX_TOTAL
from bot.dice.notation.mistakes import Mistake
from bot.dice.parts import Artillery, Count, Part, Scatter, TotalTest
from bot.dice.reading import size_of
from bot.dice.terms import COMPARISONS, SIGNS, Arithmetic, Keep, Number, Pool, Term, faces_of

TOO_MANY_DICE = f"That is over {MAX_DICE:,} dice in all. Split it into smaller rolls."
TOO_MANY_ROLLS = f"Ask for 1 to {MAX_ROLLS} rolls at a time."

_SAME_AS = {"×": "*", "x": "*", "≤": "<=", "≥": ">=", "==": "="}
_DIGITS = re.compile(r"\d+")
_DICE = re.compile(r"(\d*)\s*[dw](.+)")
_KEEP = re.compile(r"(.)([hl]?)(\d*)")
_PICKS = re.compile(r"([<>]?=?)(\d+)")

Rolls = Part | tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Labelled:
    rolls: Rolls
    label: Token


def parts_of(rolls: Rolls) -> tuple[Part, ...]:
    return rolls if isinstance(rolls, tuple) else (rolls,)


# One function for each rule of the grammar, under the rule's name.


def labelled(rolls: Rolls, label: Token) -> Labelled:
    return Labelled(rolls, label)


def several(first: Rolls, then: Rolls) -> Rolls:
    return parts_of(first) + parts_of(then)


def repeat(token: Token, part: Part) -> tuple[Part, ...]:
    times = _number_in(token)
    if not 1 <= times <= MAX_ROLLS:
        too_many_dice = times * size_of((part,)) > MAX_DICE
        raise _at(token, TOO_MANY_DICE if too_many_dice else TOO_MANY_ROLLS)
    return (part,) * times


def number(token: Token) -> Number:
    return Number(_number_in(token))


def negative(minus: Token, term: Term) -> Term:
    return Number(-term.value) if isinstance(term, Number) else arithmetic(Number(0), minus, term)


def arithmetic(left: Term, token: Token, right: Term) -> Term:
    term = Arithmetic(left, _SAME_AS.get(token, token.value), right)
    least, most = right.bounds
    if term.sign == "/" and least <= 0 <= most:
        raise _at(token, "That could divide by zero. Divide by something that is always 1 or more.")
    if max(map(abs, term.bounds)) > MAX_TOTAL:
        raise _at(token, f"That could total over {MAX_TOTAL:,}. Use smaller numbers.")
    return term


def pool(token: Token, *options: Token) -> Pool:
    typed_count, typed_sides = _DICE.findall(token)[0]
    count = int(typed_count or 1)
    sides = 100 if typed_sides == "%" else 6 if typed_sides == "h" else int(typed_sides)
    _check_count(count, token)
    if not 1 <= sides <= MAX_SIDES:
        raise _at(token, f"A die has from 1 to {MAX_SIDES:,} sides. Try {count}d6.")
    rerolls: tuple[int, ...] = ()
    explodes: tuple[int, ...] = ()
    keep = None
    for option in options:
        if option.type == "KEEP":
            if keep:
                raise _at(option, "Dice can be kept or dropped only once. Take one of the two off.")
            keep = _keep(option, count)
        elif option.type == "REROLL":
            rerolls = _add_faces(rerolls, option, sides)
        else:
            explodes = _add_faces(explodes, option, sides)
            if len(explodes) == len(faces_of(sides)):
                raise _at(option, "That die would always explode. Leave it a face that does not, as in 3d6e6.")
    return Pool(count, sides, rerolls, explodes, keep)


def test(term: Term, token: Token, target: Token) -> TotalTest:
    return _checked(TotalTest(term, _SAME_AS.get(token, token.value), _signed_number_in(target)), token)


def leadership(token: Token) -> TotalTest:
    return _checked(TotalTest(Pool(2), "<=", _number_in(token)), token)


def scatter(distance: Term | None) -> Scatter:
    return Scatter(distance)


def artillery() -> Artillery:
    return Artillery()


def stage(*tokens: Token) -> tuple[Token, ...]:
    # What its rerolls mean depends on the dice, which only `stages` sees.
    return tokens


def stages(term: Term, first: tuple[Token, ...], *later: tuple[Token, ...]) -> Count | Chain:
    if len(later) >= len(STAGE_NAMES):
        raise _at(later[2][0], "A chain has three needs at most: hit, wound and save. Take this one off.")
    for (need, *_), name in zip((first, *later), STAGE_NAMES, strict=False):
        if any(other in need for other in STAGE_NAMES if other != name):
            order = "Needs go in order: hit, wound, save, as in 20 3+ 4+ save 5+."
            raise _at(need, f"{order} Write 1+ for a stage that cannot fail, or 20 5+ for a single stage.")
    dice, modifier = _pool_and_modifier(term, first[0])
    hit = _stage(first, dice, modifier)
    if not later:
        return Count(replace(dice, rerolls=hit.rerolls), hit.need, hit.modifier)
    if dice.sides != 6 or dice.explodes or dice.keep:
        raise _at(later[0][0], f"A chain uses plain D6, none kept or exploding. Try {dice.count} 3+ 4+.")
    wound, *save = (_stage(tokens, Pool(dice.count), 0) for tokens in later)
    return Chain(dice.count, hit, wound, save[0] if save else None)


def no_save(term: Term, *rest: Any) -> Chain:
    *needs, token = rest
    chain = stages(term, *needs)
    if not isinstance(chain, Chain) or chain.save:
        raise _at(token, "Write no save in place of the save, as in 20 3+ 4+ no save.")
    return replace(chain, no_save=True)


def _pool_and_modifier(term: Term, need: Token) -> tuple[Pool, int]:
    match term:
        case Pool():
            return term, 0
        case Number(count):
            _check_count(count, need)
            return Pool(count), 0
        case Arithmetic(left, "+" | "-" as sign, Number(value)) if left.pools:
            dice, modifier = _pool_and_modifier(left, need)
            return dice, SIGNS[sign].apply(modifier, value)
    raise _at(need, "A need counts one pool of dice, with any modifier after it: 10d6+1 4+. Put ; between two pools.")


def _stage(tokens: tuple[Token, ...], dice: Pool, modifier: int) -> Stage:
    need, *options = tokens
    modifier += sum(_signed_number_in(option) for option in options if option.type == "MODIFIER")
    if abs(modifier) > MAX_SIDES:
        raise _at(need, f"A modifier to each die is {MAX_SIDES:,} at most. Use a smaller one.")
    plain = Stage(_number_in(need), (), modifier)
    if plain.lowest_success > dice.sides:
        hint = "Lower the need, or leave out a save that cannot be made."
        total = f" To test the total, write {dice}>={plain.need}." if plain.need <= dice.bounds[1] else ""
        raise _at(need, f"No D{dice.sides} can make {plain}. {hint}{total}")
    rerolls = dice.rerolls
    for option in options:
        if option.type == "REROLL":
            rerolls = _add_faces(rerolls, option, dice.sides, plain)
    return replace(plain, rerolls=rerolls)


def _add_faces(so_far: tuple[int, ...], option: Token, sides: int, at: Stage | None = None) -> tuple[int, ...]:
    """`so_far` and the faces that a reroll or an explosion names."""
    faces = faces_of(sides)
    chosen = set(so_far)
    if option == "!":
        chosen.add(sides)
    elif picks := _PICKS.findall(option.replace("ones", "1")):
        for comparison, digits in picks:
            matches, value = COMPARISONS[comparison or "="], int(digits)
            named = [face for face in faces if matches(face, value)]
            if not named:
                raise _at(option, f"A D{sides} has no face {comparison}{digits}. Pick from {faces[0]} to {sides}.")
            chosen.update(named)
    elif at is None:
        raise _at(option, "Put reroll misses after the need that says what misses: 20 3+ reroll misses.")
    elif misses := at.misses(sides):
        chosen.update(misses)
    else:
        raise _at(option, f"Nothing misses on {at}. Take the reroll off.")
    return tuple(sorted(chosen))


def _keep(option: Token, rolled: int) -> Keep:
    verb, end, digits = _KEEP.findall(option)[0]
    drop = verb != "k"
    keep = Keep(int(digits or 1), end == "h" if end else not drop, drop)
    if keep.count == 0:
        raise _at(option, "Keep or drop at least one die, as in 4d6kh3.")
    if keep.kept(rolled) > rolled:
        raise _at(option, f"That keeps more dice than it rolls. Keep {rolled} at most, or roll more.")
    if keep.kept(rolled) < 1:
        raise _at(option, "That drops every die. Drop fewer, or put + before a second die.")
    return keep


def _checked(total_test: TotalTest, token: Token) -> TotalTest:
    term, target = total_test.term, total_test.target
    least, most = term.bounds
    outcomes = {total_test.passes(total) for total in (least, most, min(max(target, least), most))}
    if len(outcomes) == 2:
        return total_test
    hint = "Pick a target between those."
    need = {">=": target, ">": target + 1}.get(total_test.comparison)
    if need and len(term.pools) == 1 and 1 < need <= term.pools[0].sides:
        hint = f"To count the dice that reach {need}, write {term} {need}+."
    never = "fail" if True in outcomes else "pass"
    raise _at(token, f"That tests the total, which is {least} to {most}, so it could never {never}. {hint}")


def _check_count(count: int, token: Token) -> None:
    if count > MAX_DICE:
        raise _at(token, TOO_MANY_DICE)
    if count < 1:
        raise _at(token, "Roll at least one die, as in 1d6.")


def _number_in(token: Token) -> int:
    value = int(_DIGITS.findall(token)[0])
    if value > MAX_NUMBER:
        raise _at(token, f"Numbers go up to {MAX_NUMBER:,}. Use a smaller one.")
    return value


def _signed_number_in(token: Token) -> int:
    return -_number_in(token) if token.startswith("-") else _number_in(token)


def _at(token: Token, message: str) -> Mistake:
    return Mistake(message, token.start_pos or 0, len(token))
