"""Entries hold what the rules once worked out: their turn and phase, an Act's name, and whether a game counts."""

from sqlite_utils import Database

_ACTS = {
    "hand": "Hand of the Emperor",
    "guidance": "Divine Guidance",
    "passion": "The Passion",
    "light": "Light of the Emperor",
    "spirit": "Spirit of the Martyr",
}


def self_contained_entries(db: Database) -> None:
    db.table("entries").add_column("turn", int, not_null_default=1)
    db.table("entries").add_column("phase", str, not_null_default="movement")
    db.execute(
        """UPDATE entries SET
            turn = step / 6 + 1,
            phase = CASE step % 3 WHEN 0 THEN 'movement' WHEN 1 THEN 'shooting' ELSE 'assault' END"""
    )
    for key, name in _ACTS.items():
        # Only an Act that lapsed ends in its key. In a player's own words the quotes would be escaped.
        old, new = f'"act":"{key}"}}', f'"act":"{key}","name":"{name}"}}'
        db.execute("UPDATE entries SET events = replace(events, ?, ?) WHERE instr(events, ?)", [old, new, old])
    # A game counted if it gave its players outcomes.
    db.execute(
        """UPDATE entries SET events = json_set(events, '$[0].counts', json(iif(
               EXISTS (SELECT 1 FROM players WHERE players.game = entries.game AND outcome IS NOT NULL)
                   AND NOT json_extract(events, '$[0].abandoned'),
               'true', 'false')))
           WHERE iif(json_valid(events), json_extract(events, '$[0].kind'), '') = 'ended'"""
    )
