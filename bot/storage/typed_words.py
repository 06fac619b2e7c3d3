"""Erasing a player's own words from stored events, such as the name of a power that no profile lists.

This works on the events' JSON, so that it keeps every other field exactly as it was stored.
"""

import json
from collections.abc import Collection, Iterator
from typing import Any

from sqlite_utils import Database

from bot.rules.core.marks import State

StoredEvent = dict[str, Any]

# Each table maps a kind of event to one of its fields. An event with a new free-text field needs a line here.
TYPED = {"power_cast": "power", "invoked": "action", "marked": "mark"}  # words that the entry's author typed
REPEATED = {"resisted": "power", "settled": "power", "unmarked": "mark"}  # the same words again, in anyone's entry
QUOTED = {"overruled": "objections"}  # a list of sentences that may quote the typed words of the same entry

_PROFILES = ("mustered", "edited")  # the names in these belong to the pieces, which stay in the game


def erase(db: Database, game: int, player: int) -> None:
    stand_ins = _stand_ins(db, game, player)
    if not stand_ins:
        return
    fields = TYPED | REPEATED
    for interaction, events in _entries_with(db, game, fields):
        changed = False
        for event in events:
            field = fields.get(event["kind"])
            if field and event[field] in stand_ins:
                event[field] = stand_ins[event[field]]
                changed = True
        if changed:
            for event in events:
                if event["kind"] in QUOTED:
                    event[QUOTED[event["kind"]]] = ["(erased)"]
            text = json.dumps(events, ensure_ascii=False, separators=(",", ":"))
            db.table("entries").update(interaction, {"events": text})


def _stand_ins(db: Database, game: int, player: int) -> dict[str, str]:
    """What replaces each of the player's phrases. Different phrases stay different, so the game replays the same."""
    typed = [
        event[TYPED[event["kind"]]]
        for _, events in _entries_with(db, game, TYPED, author=player)
        for event in events
        if event["kind"] in TYPED
    ]
    if not typed:
        return {}
    on_profiles = {
        name
        for _, events in _entries_with(db, game, _PROFILES)
        for event in events
        if event["kind"] in _PROFILES
        for name in _names_in(event)
    }
    own_words = [words for words in dict.fromkeys(typed) if words not in on_profiles and words not in list(State)]
    return {words: f"(erased {player}.{number})" for number, words in enumerate(own_words, 1)}


def _entries_with(
    db: Database, game: int, kinds: Collection[str], author: int | None = None
) -> Iterator[tuple[int, list[StoredEvent]]]:
    """The interaction and events of each entry, by anyone or by that author, that may hold one of those kinds."""
    mentions_a_kind = " OR ".join("events GLOB ?" for _ in kinds)
    patterns = [f'*{kind}"*' for kind in kinds]  # with no opening quote, at each of which the search would stop
    # One damaged entry must not keep a player from being forgotten.
    where = f"game = ? AND author = coalesce(?, author) AND ({mentions_a_kind}) AND json_valid(events)"
    rows = db.table("entries").rows_where(where, [game, author, *patterns], order_by="number")
    for row in list(rows):  # the caller may update them
        yield row["interaction"], json.loads(row["events"])


def _names_in(value: Any) -> Iterator[str]:
    """Every "name" in a piece of JSON, however deep."""
    if isinstance(value, dict):
        if "name" in value:
            yield value["name"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _names_in(item)
