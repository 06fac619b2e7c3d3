"""Button ids. They are a stored format, since a message posted years ago can still be pressed.

    macros[2]                      a tap that needs no game, or serves the channel's latest
    1f3a.test[3,9]                 a tap in game 0x1f3a
    1f3a.9f3c01ab!.act[3,"hand"]   a move, with the fingerprint of what it relies on, and any flags

After the verb come the fields of the tap or the action, in order, as JSON. Defaults at the end are left out.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, ClassVar, Protocol

import msgspec

from bot.values import Value

PATTERN = re.compile(
    r"(?:(?P<game>[0-9a-f]+)\.)?"
    r"(?:(?P<fingerprint>[0-9a-f]+)(?P<flags>[!+=]*)\.)?"
    r"(?P<verb>[a-z-]+)(?P<fields>\[.*\])"
)


class Payload(Protocol):
    """What a button carries: a Value with a verb of its own."""

    verb: ClassVar[str]

    def __hash__(self) -> int: ...


class Flag(StrEnum):
    OVERRULE = "!"
    KEEP_WAITING = "+"
    IN_PLACE = "="  # the result rewrites the message that was pressed


class ButtonId(Value):
    payload: Payload
    game: int | None = None
    fingerprint: str = ""
    flags: str = ""

    def __str__(self) -> str:
        game = "" if self.game is None else f"{self.game:x}."
        move = f"{self.fingerprint}{self.flags}." if self.fingerprint else ""
        return f"{game}{move}{_written(self.payload)}"


def read_id(text: str, payloads: Mapping[str, type[Payload]]) -> ButtonId | None:
    """None for an id that this release did not write."""
    parts = PATTERN.fullmatch(text)
    if parts is None or parts["verb"] not in payloads:
        return None
    kind: type = payloads[parts["verb"]]
    names = [field.name for field in _fields(kind)]
    fields = dict(zip(names, msgspec.json.decode(parts["fields"]), strict=False))
    payload: Payload = msgspec.convert(fields, kind, strict=False)
    game = int(parts["game"], 16) if parts["game"] else None
    return ButtonId(payload, game, parts["fingerprint"] or "", parts["flags"] or "")


@lru_cache(maxsize=256)
def _written(payload: Any) -> str:
    kind: type = type(payload)
    fields, values = _fields(kind), list(msgspec.structs.astuple(payload))
    while values and values[-1] == fields[len(values) - 1].default:
        values.pop()
    return f"{payload.verb}{msgspec.json.encode(values).decode()}"


@cache
def _fields(kind: type) -> tuple[msgspec.structs.FieldInfo, ...]:
    return msgspec.structs.fields(kind)
