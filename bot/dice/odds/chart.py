"""Writing odds up as Discord markdown, with bar charts that fit a phone."""

import bisect
import itertools
import math
from collections.abc import Iterable
from fractions import Fraction

from bot.dice.chance import Odds, percent
from bot.dice.limits import MAX_WORKING
from bot.dice.parts import MISFIRE, Artillery, Part, Scatter, TotalTest, Versus

_BAR = 12  # characters, for a certainty
_ROWS = (14, 7, 4, 0)  # for each chart, tried in turn until the reply fits
_RARE = 200  # Totals rarer than one in this many are left off a wide chart.
_PLAIN_FRACTION = 6**4  # A chance is also given as "5 in 6" up to this denominator.
_ENDLESS = "Exploding dice have no highest total. These odds leave out the dice limit."


def write(odds: dict[Part, Odds], together: Odds | Fraction | None = None) -> str:
    """`together` is the odds of all the rolls added up, or only their average where the odds are out of reach."""
    headed = len(odds) > 1 or together is not None
    for rows in _ROWS:
        lines = []
        if isinstance(together, Odds):
            lines.append(f"**All together**\n{_totals(_average(together.mean), together, rows)}")
        elif together is not None:
            lines.append(f"**All together**\n{_average(together)}, with too many dice for a chart")
        for part, each in odds.items():
            if headed:
                lines.append(f"`{part}`")
            # Beside their total, each roll gets only its average.
            lines.append(_block(part, each, 0 if isinstance(together, Odds) else rows))
        if any(each.most is None for each in odds.values()):
            lines.append(_ENDLESS)
        text = "\n".join(lines)
        if len(text) <= MAX_WORKING:
            break
    return text


def _block(part: Part, odds: Odds, rows: int) -> str:
    match part:
        case TotalTest():
            plain = odds.mean.denominator in range(2, _PLAIN_FRACTION + 1)
            fraction = f" ({odds.mean.numerator} in {odds.mean.denominator})" if plain else ""
            return f"Passes {percent(odds.mean)} of the time{fraction}"
        case Versus():
            first, first_or_tie = odds.at_least(1), odds.at_least(0)
            chances = [("First", first), ("Tie", first_or_tie - first), ("Second", 1 - first_or_tie)]
            return f"Which total is higher:{_chart(chances)}"
        case Scatter(None):
            return "Each direction is as likely as any other" + _chart([("Hit", odds.mean), ("Arrow", 1 - odds.mean)])
        case Artillery():
            names = {total: "Misfire" if total == MISFIRE else str(total) for total in odds.totals}
            faces = [(name, odds.at_least(total) - odds.at_least(total + 1)) for total, name in names.items()]
            return f"{_average(odds.mean)}, with a misfire as 0{_chart(faces)}"
    heading = _average(odds.mean) + ("″, with a hit as 0″" if isinstance(part, Scatter) else "")
    return _totals(heading, odds, rows)


def _totals(heading: str, odds: Odds, rows: int) -> str:
    if not rows:
        return heading
    chances = [(str(total), odds.at_least(total)) for total in _totals_to_show(odds, rows)]
    return f"{heading}\nChance of at least:{_chart(chances)}"


def _average(mean: Fraction) -> str:
    rounded = round(mean, 2)
    if mean and not rounded:
        return "Average almost 0"
    return f"Average {float(rounded):.2f}".removesuffix(".00")


def _totals_to_show(odds: Odds, rows: int) -> list[int]:
    """Every total if they fit, or else round numbers across the likely ones."""
    totals = [total for total in odds.totals if odds.exact_to is None or total <= odds.exact_to]
    if len(totals) <= rows:
        return totals
    rare = odds.ways[0] // _RARE
    first = max(place for place, ways in enumerate(odds.ways[: len(totals)]) if ways >= odds.ways[0] - rare)
    last = max(place for place, ways in enumerate(odds.ways[: len(totals)]) if ways > rare)
    likely = totals[first : max(first, last) + 1]
    if len(likely) <= rows:
        return likely
    low, high = likely[0], likely[-1]
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) // step < rows)
    marks = range(math.ceil(low / step) * step, high + 1, step)
    # A mark that cannot be rolled, such as 20 on a D66, moves up to the next total that can.
    return sorted({likely[bisect.bisect_left(likely, mark)] for mark in marks})


def _chart(chances: Iterable[tuple[str, Fraction]]) -> str:
    rows = list(chances)
    width = max(len(name) for name, _ in rows)
    lines = (f"{name:>{width}} {percent(chance):>4} {'█' * round(chance * _BAR)}".rstrip() for name, chance in rows)
    return "\n```\n" + "\n".join(lines) + "\n```"
