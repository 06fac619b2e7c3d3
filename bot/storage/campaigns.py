"""A campaign is the games of one home that ended after it began."""

import json
from typing import NamedTuple

from sqlite_utils import Database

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


def start(db: Database, campaign: Campaign, place: Place) -> None:
    db.table("campaigns").insert({**campaign._asdict(), "guild": place.guild}, ignore=True)


def current(db: Database, home: int) -> Campaign:
    rows = db.execute("SELECT id, name, log FROM campaigns WHERE home = ? ORDER BY id DESC LIMIT 1", [home]).fetchall()
    return Campaign(home, *rows[0]) if rows else Campaign(home)


def finished(db: Database, campaign: Campaign) -> list[int]:
    sql = "SELECT id FROM games WHERE home = ? AND ended > ? ORDER BY ended"
    return [game_id for (game_id,) in db.execute(sql, [campaign.home, campaign.id])]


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
    faces = [sum(counts) for counts in zip([0] * 6, *(json.loads(d6) for _, d6 in rows), strict=True)]
    return [outcome for outcome, _ in rows if outcome], faces
