"""A plain verdict on a player's dice."""

import math
from collections.abc import Sequence

ENOUGH = 30  # five of each face expected, the usual floor for a chi-squared test
UNUSUAL = 0.01


def evenness(counts: Sequence[int]) -> float:
    """The chance that a fair D6 gives counts at least this uneven: chi-squared, with five degrees of freedom."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 / expected for count in counts)
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def verdict(counts: Sequence[int]) -> list[str]:
    dice = sum(counts)
    if dice < ENOUGH:
        return [f"Too few dice to judge: {dice} D6 so far, and it takes {ENOUGH}."]
    average = sum(face * count for face, count in enumerate(counts, 1)) / dice
    margin = 1.96 * math.sqrt(35 / 12 / dice)
    chance = evenness(counts)
    tally = [f"{face}s ×{count:,}" for face, count in enumerate(counts, 1)]
    if chance >= UNUSUAL:
        judged = "**Nothing unusual.** Fair dice often fall this unevenly."
    else:
        rarity = f"about 1 time in {1 / chance:,.0f}" if chance > 1e-6 else "less than once in a million"
        judged = (
            f"**Unusual.** Fair dice fall this unevenly {rarity}. "
            "One honest record in a hundred gets this verdict, so check the exports before blaming the dice."
        )
    return [
        f"{dice:,} D6, averaging **{average:.2f}**.",
        f"Fair dice average {3.5 - margin:.2f} to {3.5 + margin:.2f}, 19 times in 20.",
        " · ".join(tally[:3]),
        " · ".join(tally[3:]),
        judged,
    ]
