"""Working out an exported game's dice again from its seed."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from bot.dice.cup import Cup, hash_of_seed
from bot.refusal import Refusal
from bot.values import Value


class _Roll(Value):
    sides: Annotated[int, msgspec.Meta(ge=1, le=1 << 16)]
    faces: tuple[int, ...]
    table: bool


class _Entry(Value):
    number: int
    interaction: int
    events: Any


class _Export(Value):
    format: Literal[1]
    seed_hash: str
    seed: str | None
    table_dice: bool
    entries: list[_Entry]


class Findings(NamedTuple):
    seed_hash: str
    checked: int
    from_the_table: int
    differences: list[str]


def verify(data: bytes, announced_hash: str | None = None) -> Findings:
    try:
        export = msgspec.json.decode(data, type=_Export, strict=False)
        rolls = [(entry, list(_rolls(entry.events))) for entry in export.entries]
    except (ValueError, RecursionError):
        raise Refusal("That is not a Faithkeeper JSON export. Make one with /log export format:JSON.") from None
    if export.seed is None:
        raise Refusal("That game had not ended, so its seed is still secret. Export it again after /game end.")

    seed_hash, differences = hash_of_seed(export.seed), []
    if seed_hash != export.seed_hash or (announced_hash and seed_hash != announced_hash.strip().lower()):
        differences.append(f"The seed's hash is {seed_hash}, which is not the one announced.")
    if [entry.number for entry in export.entries] != list(range(1, len(export.entries) + 1)):
        differences.append("Entries are missing or out of order.")
    if len({entry.interaction for entry in export.entries}) != len(export.entries):
        differences.append("Two entries share an interaction, and so their dice.")

    checked = from_the_table = 0
    for entry, handfuls in rolls:
        cup = Cup.seeded(export.seed, entry.interaction)
        for roll in handfuls:
            if roll.table and export.table_dice:
                from_the_table += len(roll.faces)
                continue
            checked += len(roll.faces)
            if (faces := cup.roll(len(roll.faces), roll.sides).faces) != roll.faces:
                differences.append(f"Entry {entry.number} shows {list(roll.faces)}, but the seed gives {list(faces)}.")
    return Findings(seed_hash, checked, from_the_table, differences)


def _rolls(node: Any) -> Iterator[_Roll]:
    """Every roll, wherever an event keeps it. They are exported in the order drawn."""
    if isinstance(node, dict) and "faces" in node:
        yield msgspec.convert(node, _Roll)
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _rolls(child)
