"""What /odds says of an Act or a resist."""

import re
from collections.abc import Callable
from fractions import Fraction

from bot.dice.chance import percent
from bot.rules.affinity.opposed_rolls import MOST_USEFUL_FAITH, chance_to_negate
from bot.rules.faith.acts import ACTS, Act, Need, chance_of

# "passion 6", "Hand of the Emperor, size 10", "resist with 2 faith"
_QUESTION = re.compile(
    rf"(?:the\s+|divine\s+)?({'|'.join(Act)}|resist)(?:\s+of\s+the\s+(?:emperor|martyr))?"
    r"(?:[\s,]+(?:size\s+|with\s+)?([1-9]\d{0,2})(?:\s+(?:faith|models?))?)?",
    re.IGNORECASE,
)


def game_odds(typed: str) -> str | None:
    """The odds of an Act by size, or of a resist by Faith, if that is what was asked."""
    question = _QUESTION.fullmatch(typed.strip())
    if not question:
        return None
    subject, number = question[1].lower(), int(question[2] or 0)
    if subject == "resist":
        if not number:
            return f"**Negating a power**, before Destiny\n{_table('Faith', MOST_USEFUL_FAITH, chance_to_negate)}"
        return f"**{number} Faith** negates a power {_exactly(chance_to_negate(number))}, before Destiny."
    act = Act(subject)
    if not number:
        return f"**{ACTS[act].name}**\n{_table('Size', 13, lambda size: chance_of(Need.by_size(act, size)))}"
    need = Need.by_size(act, number)
    return (
        f"**{ACTS[act].name}** at size {number} needs {need}.\nIt passes {_exactly(chance_of(need))}.\n"
        f"With a Simulacrum: {_exactly(chance_of(need, 3), 216)}."
    )


def _exactly(chance: Fraction, outcomes: int = 36) -> str:
    return f"**{percent(chance)}** of the time ({chance * outcomes} in {outcomes})"


def _table(heading: str, last: int, chance: Callable[[int], Fraction]) -> str:
    rows = (
        f"{f'{n}+' if n == last else f'{n} ':>5} {percent(chance(n)):>4} {'█' * round(16 * chance(n))}"
        for n in range(1, last + 1)
    )
    return "\n".join(["```", f"{heading:>5}", *rows, "```"])
