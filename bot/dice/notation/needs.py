"""Building the rolls that have needs: counts such as `10d6 4+`, and chains such as `20 3+ 4+ 5+`."""

from collections.abc import Sequence
from typing import NamedTuple

from lark import Token

from bot.dice.chain import Chain, Shots, Stage
from bot.dice.limits import MAX_SIDES
from bot.dice.notation.pools import check_count, faces_named, with_rerolls
from bot.dice.notation.tokens import mistake_at, number_in, sum_of
from bot.dice.parts import Count, Guided
from bot.dice.terms import D66, SIGNS, Arithmetic, Number, Pool, Term, faces_of
from bot.values import copy_with

# The place in a chain of a need that has these letters in it. "4++" is an invulnerable save.
_PLACES = {"hit": 0, "wound": 1, "sav": 2, "sv": 2, "++": 2}
_MOST_STAGES = 3


class TypedStage(NamedTuple):
    """A need, and the rerolls, modifiers and rules typed after it."""

    need: Token
    options: Sequence[Token]

    def of_kind(self, kind: str) -> list[Token]:
        return [option for option in self.options if option.type == kind]


def stage(need: Token, *options: Token) -> TypedStage:
    return TypedStage(need, options)


def at_most(term: Term, need: Token, *options: Token) -> Count:
    """`10d6 2-`"""
    dice, modifier = _pool_and_modifier(term, need)
    return _count(dice, modifier, TypedStage(need, options))


def shots(term: Term, word: Token, *typed: TypedStage) -> Count | Chain | Guided:
    """`d6 shots 3+ 2+`, or `20 shots 3+ 2+`"""
    if isinstance(term, Number):
        return stages(term, *typed)
    dice, plus = _pool_and_modifier(term, word)
    if dice != Pool(dice.count, dice.sides) or dice.sides == D66:
        raise mistake_at(word, "Shots are rolled on plain dice, with any number added: 2d3+1 shots 3+ 4+.")
    rolled = Shots(dice.count, dice.sides, plus)
    check_count(rolled.most, word)
    return _count_or_chain(Pool(rolled.most), 0, typed, rolled)


def stages(term: Term, *typed: TypedStage) -> Count | Chain | Guided:
    """`10d6+1 4+`, or `20 3+ 4+ save 5+`"""
    dice, modifier = _pool_and_modifier(term, typed[0].need)
    return _count_or_chain(dice, modifier, typed, None)


def _count_or_chain(
    dice: Pool, modifier: int, typed: Sequence[TypedStage], rolled: Shots | None
) -> Count | Chain | Guided:
    _check_order([each.need for each in typed])
    # These three rules may be typed after any need.
    twin_linked, no_save, guidance = (
        [rule for each in typed for rule in each.of_kind(kind)] for kind in ("TWIN_LINKED", "NO_SAVE", "GUIDANCE")
    )
    if no_save and len(typed) != 2:
        raise mistake_at(no_save[0], "Write no save in place of the save, as in 20 3+ 4+ no save.")
    if guidance and len(typed) != 3:
        raise mistake_at(guidance[0], "Divine Guidance needs a save for its 6s to ignore: 20 3+ 4+ 3+ guidance.")

    first = _count(dice, modifier, typed[0], twin_linked)
    if len(typed) == 1 and not rolled:
        return first
    hit = _stage(first, typed[0])
    if len(typed) == 1:
        return copy_with(first, shots=rolled)
    if dice.sides != 6 or dice.explodes or dice.keep:
        advice = f"Try {dice.count} 3+ 4+, or {dice.count}d{dice.sides} shots 3+ 4+ to roll the number of shots."
        raise mistake_at(typed[1].need, f"A chain uses plain D6, none kept or exploding. {advice}")
    wound, *saves = (_stage(_count(Pool(dice.count), 0, each), each) for each in typed[1:])
    chain = Chain(dice.count, hit, wound, saves[0] if saves else None, rolled, no_save=bool(no_save))
    return Guided(chain) if guidance else chain


def _check_order(needs: list[Token]) -> None:
    if len(needs) > _MOST_STAGES:
        message = "A chain has three needs at most: hit, wound and save. Take this one off."
        raise mistake_at(needs[_MOST_STAGES], message)
    if len(needs) == 1 and needs[0][0].isdigit():
        return  # "5 4++" counts saves.
    for place, need in enumerate(needs):
        if any(letters in need and place != its_place for letters, its_place in _PLACES.items()):
            order = "Needs go in order: hit, wound, save, as in 20 3+ 4+ save 5+."
            raise mistake_at(need, f"{order} Write 1+ for a stage that cannot fail, or 20 5+ for a single stage.")
        if place > 0 and need[0] == "t" and need[1].isdigit():
            raise mistake_at(need, f"{need} could be a Toughness. Write the roll that is needed, as in 20 3+ 4+.")


def _pool_and_modifier(term: Term, need: Token) -> tuple[Pool, int]:
    """`10d6+1` is ten D6 and 1. A bare `10` is ten D6 too."""
    match term:
        case Pool():
            return term, 0
        case Number(count):
            check_count(count, need)
            return Pool(count), 0
        case Arithmetic(left, "+" | "-" as sign, Number(value)) if left.pools:
            dice, modifier = _pool_and_modifier(left, need)
            return dice, SIGNS[sign].apply(modifier, value)
    advice = "Put ; between two pools."
    raise mistake_at(need, f"A need counts one pool of dice, with any modifier after it: 10d6+1 4+. {advice}")


def _count(dice: Pool, modifier: int, typed: TypedStage, twin_linked: Sequence[Token] = ()) -> Count:
    modifier += sum_of(typed.of_kind("MODIFIER"))
    if abs(modifier) > MAX_SIDES:
        raise mistake_at(typed.need, f"A modifier to each die is {MAX_SIDES:,} at most. Use a smaller one.")
    count = Count(dice, number_in(typed.need), modifier, at_most=typed.need.type == "AT_MOST")
    _check_need(count, typed.need)
    for option in [*typed.of_kind("REROLL"), *twin_linked]:
        if option.startswith("rr"):
            advice = "Write reroll 1s to reroll once, or 10d6rr1 4+ to reroll until none is left."
            raise mistake_at(option, f"After a need, rr could mean either of two things. {advice}")
        faces = faces_named(option, dice.sides) or set(faces_of(dice.sides)).difference(count.successes)
        if not faces:
            raise mistake_at(option, f"Nothing misses on {count.need}+. Take the reroll off.")
        count = copy_with(count, pool=with_rerolls(count.pool, option, faces))
    return count


def _check_need(count: Count, need: Token) -> None:
    dice, successes = count.pool, count.successes
    faces = faces_of(dice.sides)
    written = f"{count.need}{'-' if count.at_most else '+'}" + (f" {count.modifier:+}" if count.modifier else "")
    if faces[0] not in successes and faces[-1] not in successes:
        problem = (
            f"No D{dice.sides} can make {written}. Change the need, or write no save for a save that cannot be made."
        )
    elif count.at_most and faces[-1] in successes:
        problem = f"Every D{dice.sides} makes {written}. Lower the need."
    else:
        return
    least, most = dice.bounds
    if least <= count.need <= most:
        problem += f" To test the total, write {dice}{'<=' if count.at_most else '>='}{count.need}."
    raise mistake_at(need, problem)


def _stage(count: Count, typed: TypedStage) -> Stage:
    if count.pool.until_clear:
        raise mistake_at(typed.need, "A roll to hit, wound or save is rerolled only once. Write r in place of rr.")
    return count.stage
