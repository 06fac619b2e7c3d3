"""What Acts of Faith keep track of, beyond the pools and the effects on pieces."""

from collections.abc import Mapping

from bot.values import Value


class FaithState(Value):
    attempts: frozenset[tuple[int, str, int]] = frozenset()  # A9: a piece, an Act and a step
    simulacrum_uses: frozenset[tuple[int, int]] = frozenset()  # each a bearer and a player turn
    litanies_spent: frozenset[int] = frozenset()
    returned: Mapping[int, int] = {}  # A16, A22: the points that each piece returned, once it has fallen
    without_martyrdom: frozenset[int] = frozenset()  # A22: sides
    caught_up: frozenset[tuple[int, int]] = frozenset()  # A5: a squad, and the step that its loss was moved to
