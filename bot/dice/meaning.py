"""Saying in plain words how a roll was read."""

from bot.dice.chain import Chain, Stage
from bot.dice.parts import Artillery, Count, Part, Scatter, TotalTest
from bot.dice.terms import D66, SIGNS, Arithmetic, Number, Pool, Term, pick

_PASSING = {"<=": "{} or less", ">=": "{} or more", "<": "less than {}", ">": "more than {}", "=": "exactly {}"}


def meaning_of(part: Part) -> str:
    match part:
        case Pool():
            return ", ".join([_dice(part), *_options(part), *(["added up"] if _is_added_up(part) else [])])
        case Number() | Arithmetic():
            return _term(part)
        case TotalTest(term, comparison, target):
            return f"{_term(term)}, passing on a total of {_PASSING[comparison].format(target)}"
        case Count(pool, need, modifier):
            return ", ".join([_dice(pool), *_options(pool), *_modifier(modifier), f"counting {need}+"])
        case Chain():
            return _chain(part)
        case Scatter(distance):
            return "a scatter die and a clock direction" + (f", moving {_term(distance)}" if distance else "")
        case Artillery():
            return "an artillery die"


def _chain(chain: Chain) -> str:
    dice = f"{str(chain.shots).upper()} shots" if chain.shots else _dice(Pool(chain.count))
    phrases = [dice, _stage("hitting", chain.hit), _stage("wounding", chain.wound)]
    if chain.save:
        phrases.append(_stage("saved", chain.save))
    elif chain.no_save:
        phrases.append("with no save")
    return ", ".join(phrases)


def _term(term: Term) -> str:
    match term:
        case Number():
            return str(term)
        case Pool():
            return _aside(_dice(term), _options(term))
        case Arithmetic(left, sign, right):
            first, second = _term(left), _term(right)
            # Words have no precedence, so brackets that notation can do without are spelt out.
            if isinstance(right, Arithmetic) and SIGNS[right.sign].rank > SIGNS[sign].rank:
                second = f"({second})"
            return term.write(first, f" {SIGNS[sign].spoken} ", second) + (", rounded down" if sign == "/" else "")


def _is_added_up(pool: Pool) -> bool:
    return bool(pool.explodes) or (pool.keep.kept(pool.count) if pool.keep else pool.count) > 1


def _dice(pool: Pool) -> str:
    if pool.sides == 6:
        return "1 die" if pool.count == 1 else f"{pool.count} dice"
    dice = f"one D{pool.sides}" if pool.count == 1 else f"{pool.count} D{pool.sides}s"
    return f"{dice} as tens and units" if pool.sides == D66 else dice


def _options(pool: Pool) -> list[str]:
    options = _rerolls(pool.rerolls, pool.sides)
    if pool.explodes:
        options.append(f"exploding {_faces(pool.explodes, pool.sides)}")
    if keep := pool.keep:
        end = "highest" if keep.highest else "lowest"
        options.append(f"{'dropping' if keep.drop else 'keeping'} the {end}{f' {keep.count}' * (keep.count > 1)}")
    return options


def _stage(verb: str, stage: Stage) -> str:
    return _aside(f"{verb} on {stage.need}+", _rerolls(stage.rerolls, 6) + _modifier(stage.modifier))


def _rerolls(faces: tuple[int, ...], sides: int) -> list[str]:
    return [f"rerolling {_faces(faces, sides)} once"] if faces else []


def _modifier(modifier: int) -> list[str]:
    return [f"{modifier:+} to each die"] if modifier else []


def _faces(faces: tuple[int, ...], sides: int) -> str:
    if len(faces) <= 2:
        return " and ".join(f"{face}s" for face in faces)
    runs = {"<": "anything under ", ">": "anything over "}
    return " and ".join(runs[run[0]] + run[1:] if run[0] in runs else f"{run}s" for run in pick(faces, sides))


def _aside(words: str, asides: list[str]) -> str:
    return f"{words} ({', '.join(asides)})" if asides else words
