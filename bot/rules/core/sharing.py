"""Keeping one copy of a value that many games hold."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

T = TypeVar("T", bound=Hashable)


def shared(value: T) -> T:
    """An equal value that was seen lately, or else this one."""
    return cast(T, _first_seen(value))


@lru_cache(maxsize=1024, typed=True)
def _first_seen(value: Hashable) -> Hashable:
    return value
