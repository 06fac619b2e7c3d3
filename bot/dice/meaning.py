"""Saying in plain words how a roll was read."""

from bot.dice.chain import Chain, Shots, Stage
from bot.dice.parts import Artillery, Count, Guided, Part, Scatter, TotalTest, Versus
from bot.dice.terms import D66, SIGNS, Arithmetic, Number, Pool, Term, write_faces

_PASSING = {"<=": "{} or less", ">=": "{} or more", "<": "less than {}", ">": "more than {}", "=": "exactly {}"}


def meaning_of(part: Part) -> str:
    match part:
        case Pool():
            phrases = [_dice(part), *_options(part)]
            if _is_added_up(part):
                phrases.append("added up")
            return ", ".join(phrases)
        case Number() | Arithmetic():
            return _term(part)
        case TotalTest(term, comparison, target):
            return f"{_term(term)}, passing on a total of {_PASSING[comparison].format(target)}"
        case Versus(first, second):
            return f"{_term(first)} against {_term(second)}"
        case Count(pool, need, modifier, at_most, shots):
            dice = _shots(shots) if shots else _dice(pool)
            counting = f"counting {need} or less" if at_most else f"counting {need}+"
            return ", ".join([dice, *_options(pool), *_modifier(modifier), counting])
        case Guided(chain):
            return f"{_chain(chain)}, with no save against 6s to wound"
        case Chain():
            return _chain(part)
        case Scatter(distance):
            return "a scatter die and a clock direction" + (f", moving {_term(distance)}" if distance else "")
        case Artillery():
            return "an artillery die"


def _chain(chain: Chain) -> str:
    dice = _shots(chain.shots) if chain.shots else _dice(Pool(chain.count))
    phrases = [dice, _stage("hitting", chain.hit), _stage("wounding", chain.wound)]
    if chain.save:
        phrases.append(_stage("saved", chain.save))
    elif chain.no_save:
        phrases.append("with no save")
    return ", ".join(phrases)


def _shots(shots: Shots) -> str:
    return f"{str(shots).upper()} shots"


def _term(term: Term) -> str:
    match term:
        case Number():
            return str(term)
        case Pool():
            return _with_details(_dice(term), _options(term))
        case Arithmetic(left, sign, right):
            first, second = _term(left), _term(right)
            # Words have no precedence, so brackets that notation can do without are spelt out.
            if isinstance(right, Arithmetic) and SIGNS[right.sign].precedence > SIGNS[sign].precedence:
                second = f"({second})"
            return term.write(first, f" {SIGNS[sign].spoken} ", second) + (", rounded down" if sign == "/" else "")


def _is_added_up(pool: Pool) -> bool:
    kept = pool.keep.kept(pool.count) if pool.keep else pool.count
    return kept > 1 or bool(pool.explodes)


def _dice(pool: Pool) -> str:
    if pool.sides == 6:
        return "1 die" if pool.count == 1 else f"{pool.count} dice"
    dice = f"one D{pool.sides}" if pool.count == 1 else f"{pool.count} D{pool.sides}s"
    return f"{dice} as tens and units" if pool.sides == D66 else dice


def _options(pool: Pool) -> list[str]:
    options = []
    if pool.rerolls:
        how_often = "until there are none" if pool.until_clear else "once"
        options.append(f"rerolling {_faces(pool.rerolls, pool.sides)} {how_often}")
    if pool.explodes:
        options.append(f"exploding {_faces(pool.explodes, pool.sides)}")
    if keep := pool.keep:
        end = "highest" if keep.highest else "lowest"
        verb = "dropping" if keep.drop else "keeping"
        options.append(f"{verb} the {end} {keep.count}" if keep.count > 1 else f"{verb} the {end}")
    return options


def _stage(verb: str, stage: Stage) -> str:
    rerolls = _options(Pool(1, rerolls=stage.rerolls))
    return _with_details(f"{verb} on {stage.need}+", rerolls + _modifier(stage.modifier))


def _modifier(modifier: int) -> list[str]:
    return [f"{modifier:+} to each die"] if modifier else []


def _faces(faces: tuple[int, ...], sides: int) -> str:
    if len(faces) <= 2:
        return " and ".join(f"{face}s" for face in faces)
    return " and ".join(map(_run_of_faces, write_faces(faces, sides)))


def _run_of_faces(run: str) -> str:
    """`<3`, `5` or `>18`"""
    if run.startswith("<"):
        return f"anything under {run[1:]}"
    if run.startswith(">"):
        return f"anything over {run[1:]}"
    return f"{run}s"


def _with_details(words: str, details: list[str]) -> str:
    return f"{words} ({', '.join(details)})" if details else words
