"""A campaign is the games of one home that ended after it began."""

import json
from typing import NamedTuple

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.storage.games import Place


class Campaign(NamedTuple):
    home: int
    id: int = 0
    name: str = "The campaign"  # until a moderator names one, it is every game played there
    log: int | None = None


class Standing(NamedTuple):
    user: int
    name: str
    won: int
    drawn: int
    lost: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def start(db: Database, campaign: Campaign, place: Place) -> bool:
    """Returns whether it takes the place of an earlier campaign, or of standings."""
    earlier = current(db, campaign.home)
    db.table("campaigns").insert({**campaign._asdict(), "guild": place.guild}, ignore=True)
    return bool(earlier.id or standings(db, earlier))


def cancel(db: Database, home: int, campaign_id: int) -> Campaign:
    """Take back the start of a campaign. Returns the earlier one, which gains any games that have ended since."""
    if current(db, home).id != campaign_id:
        raise Refusal("That campaign is no longer the current one, so nothing changed. See /campaign standings.")
    db.table("campaigns").delete(campaign_id)
    return current(db, home)


def current(db: Database, home: int) -> Campaign:
    rows = db.table("campaigns").rows_where("home = ?", [home], select="id, name, log", order_by="id DESC", limit=1)
    latest = list(rows)
    return Campaign(home, **latest[0]) if latest else Campaign(home)


def finished(db: Database, campaign: Campaign) -> list[int]:
    rows = db.table("games").rows_where("home = ? AND ended > ?", [campaign.home, campaign.id], order_by="ended")
    return [row["id"] for row in rows]


def standings(db: Database, campaign: Campaign) -> list[Standing]:
    # Beside max(), SQLite takes `name` from that same row: the name in the player's latest game.
    rows = db.execute(
        """SELECT user, name, sum(outcome = 'won') AS won, sum(outcome = 'drawn') AS drawn,
                  sum(outcome = 'lost') AS lost, max(game)
           FROM games CROSS JOIN players ON game = id
           WHERE home = ? AND ended > ? AND outcome IS NOT NULL AND user IS NOT NULL
           GROUP BY user ORDER BY won DESC, drawn DESC, lost, name""",
        [campaign.home, campaign.id],
    )
    return [Standing(*row[:-1]) for row in rows.fetchall()]


def record(db: Database, home: int, user: int) -> tuple[list[str], list[int]]:
    """A player's outcomes, and their count of each D6 face, over every finished game of one home."""
    sql = "SELECT outcome, d6 FROM players CROSS JOIN games ON game = id WHERE user = ? AND home = ? AND d6 IS NOT NULL"
    rows = db.execute(sql, [user, home]).fetchall()
    outcomes = [outcome for outcome, _ in rows if outcome]
    faces = [0] * 6
    for _, d6 in rows:
        for face, count in enumerate(json.loads(d6)):
            faces[face] += count
    return outcomes, faces
