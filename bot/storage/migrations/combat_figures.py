"""Gives the known entries in armies and games of release 1.0.0 the combat figures that it did not store.

It only adds fields. Many pieces have been renamed, so an entry is also recognised by the figures that were stored.
"""

import json
from typing import Any

import msgspec
from sqlite_utils import Database

from bot.armies.figures import KNOWN, Known
from bot.armies.text.naming import leading_entry
from bot.armies.traits.applying import with_veteran
from bot.rules.core.profiles import NO_SAVE, Kind, Profile

_Stored = dict[str, Any]

_KNOWN_THEN = (
    *("Canoness", "Palatine", "Saint Celestine", "Celestians", "Seraphim", "Battle Sisters", "Dominions"),
    *("Retributors", "Repentia", "Priest", "Inquisitor Lord", "Inquisitor"),
)
_STORED_FIGURES = ("leadership", "strength", "weapon_strength", "initiative", "save", "faithful", "faith_points")
_NEW_FIELDS = (
    *("weapon_skill", "ballistic_skill", "toughness", "wounds", "attacks", "invulnerable", "vehicle", "weapons"),
    *("two_weapons", "fearless", "hits_on"),
)


def combat_figures(db: Database) -> None:
    for rowid, content in db.execute("SELECT rowid, content FROM saved_items WHERE kind = 'army'").fetchall():
        army = json.loads(content)
        pieces: dict[int, _Stored] = {}
        for place, recruit in enumerate(army):
            pieces[place] = _add_figures(recruit["profile"], pieces.get(recruit["joins"]))
        db.execute("UPDATE saved_items SET content = ? WHERE rowid = ?", [_dumped(army), rowid])
    for (game,) in db.execute("SELECT id FROM games").fetchall():
        _migrate_game(db, game)


def _migrate_game(db: Database, game: int) -> None:
    sql = "SELECT interaction, events FROM entries WHERE game = ? AND instr(events, '\"profile\":') ORDER BY number"
    pieces: dict[int, _Stored] = {}  # what each gained at its muster, which its edits keep
    for interaction, text in db.execute(sql, [game]).fetchall():
        events = json.loads(text)
        for event in events:
            if event["kind"] == "mustered":
                for piece in event["pieces"]:
                    unit = pieces.get(piece["unit"]["id"]) if piece["unit"] else None
                    pieces[piece["id"]] = _add_figures(piece["profile"], unit)
            elif event["kind"] == "edited":
                event["profile"] = pieces.get(event["piece"]["id"], {}) | event["profile"]
        db.execute("UPDATE entries SET events = ? WHERE interaction = ?", [_dumped(events), interaction])


def _dumped(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _add_figures(stored: _Stored, unit: _Stored | None) -> _Stored:
    """Adds the new fields on which every entry that the piece could be agrees, and returns them."""
    if stored["kind"] == Kind.VETERAN:
        entries = [_veteran_of(unit)] if unit else []
    else:
        entries = [known.profile for known in _could_be(stored)]
    dumps = [msgspec.to_builtins(entry) for entry in entries]
    agreed = {
        name: dumps[0][name] for name in _NEW_FIELDS if dumps and all(one[name] == dumps[0][name] for one in dumps)
    }
    for name, value in agreed.items():
        stored.setdefault(name, value)
    return agreed


def _veteran_of(squad: _Stored) -> Profile:
    return with_veteran(msgspec.convert({"name": "", "models": 2, **squad}, Profile), (), None)[1]


def _could_be(stored: _Stored) -> list[Known]:
    known, rest = leading_entry(stored["name"])
    named = known if not rest or rest.isdecimal() else None  # the table numbers a repeated name
    if named and named.profile.name not in _KNOWN_THEN:
        fits = stored["kind"] == Kind.SQUAD and (stored["models"] == 1 or named.largest > 1 or named.profile.vehicle)
        if fits or stored["kind"] == named.profile.kind != Kind.SQUAD:
            return [named]
    if stored["strength"] is None or stored["initiative"] is None:
        return []  # a plain piece, whatever it is called
    alike = [KNOWN[name] for name in _KNOWN_THEN if _is_same_sort(stored, KNOWN[name].profile)]
    if named in alike:
        return [named] if named else []
    # Only Sisters and Priests can be told from other armies' pieces once a figure has been changed.
    allowed = 2 if stored["sororitas"] or stored["kind"] == Kind.PRIEST else 0
    fewest = min((_differences(stored, known.profile) for known in alike), default=0)
    return [known for known in alike if _differences(stored, known.profile) == fewest <= allowed]


def _is_same_sort(stored: _Stored, entry: Profile) -> bool:
    return all(stored[name] == getattr(entry, name) for name in ("kind", "sororitas", "celestine"))


def _differences(stored: _Stored, entry: Profile) -> int:
    then = {name: getattr(entry, name) for name in _STORED_FIGURES}
    then["save"] = None if entry.save == NO_SAVE else entry.save
    then["faith_points"] = entry.faith_points if entry.faithful else 0
    return sum(stored[name] != figure for name, figure in then.items())
