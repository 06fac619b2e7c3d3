"""Release 1.0.0 left the caster's die of each opposed roll out of the counts that it stored for /stats."""

import json

from sqlite_utils import Database

# Undone entries too, since their dice count.
_CASTS_AND_RESISTS = """
    SELECT game, author, value
    FROM games JOIN entries ON game = games.id, json_each(iif(json_valid(events), events, '[]'))
    WHERE ended IS NOT NULL AND json_extract(value, '$.kind') IN ('power_cast', 'resisted')
    ORDER BY game, number"""


def casters_dice(db: Database) -> None:
    latest_caster: dict[tuple[int, int], int] = {}  # by game and side
    for game, author, text in db.execute(_CASTS_AND_RESISTS).fetchall():
        event = json.loads(text)
        if event["kind"] == "power_cast":
            latest_caster[game, event["side"]] = author
        elif not event["roll"]["table"]:
            _, face = event["roll"]["faces"]
            db.execute(
                "UPDATE players SET d6 = json_set(d6, :count, json_extract(d6, :count) + 1)"
                " WHERE game = :game AND number = :caster",
                {"count": f"$[{face - 1}]", "game": game, "caster": latest_caster.get((game, 1 - event["side"]))},
            )
