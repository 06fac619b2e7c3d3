"""Campaigns, their channels and their standings.

A channel is in one campaign at a time, and its games count for the one that it was in when they ended. Until a
moderator starts or includes one, that is the channel's own unnamed campaign, which has no row and whose id is 0.
"""

import itertools
import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.storage.games import Place

UNNAMED = 0
_NEVER = 2**63 - 1  # later than any interaction


class Campaign(NamedTuple):
    home: int  # where it was started. That channel's moderators run it
    id: int = UNNAMED
    name: str = "The campaign"
    log: int | None = None
    win_points: int = 3
    draw_points: int = 1


_COLUMNS = ", ".join(Campaign._fields)


class Standing(NamedTuple):
    rank: int  # equal records share one
    user: int
    name: str
    won: int
    drawn: int
    lost: int
    points: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


class _Period(NamedTuple):
    """A channel's time in one campaign. Times are the ids of interactions, which Discord gives out in order."""

    home: int
    since: int
    until: int
    campaign: int


def _periods_of_channel(db: Database, home: int) -> list[_Period]:
    periods = []
    since, campaign = 0, UNNAMED
    for row in db.table("campaign_channels").rows_where("home = ?", [home], order_by="joined"):
        if row["joined"]:  # 0 where the unnamed campaign was given a name, so that no period comes before it
            periods.append(_Period(home, since, row["joined"], campaign))
        since, campaign = row["since"], row["campaign"] or UNNAMED
    return [*periods, _Period(home, since, _NEVER, campaign)]


def _periods(db: Database, campaign: Campaign) -> list[_Period]:
    periods = [period for home in channels(db, campaign) for period in _periods_of_channel(db, home)]
    return [period for period in periods if period.campaign == campaign.id]


def _load(db: Database, home: int, campaign_id: int) -> Campaign:
    if campaign_id == UNNAMED:
        return Campaign(home)
    return Campaign(*db.execute(f"SELECT {_COLUMNS} FROM campaigns WHERE id = ?", [campaign_id]).fetchone())


def current(db: Database, home: int) -> Campaign:
    return _load(db, home, _periods_of_channel(db, home)[-1].campaign)


def of_channel(db: Database, home: int) -> list[Campaign]:
    """The current campaign, then the earlier ones, latest first. An earlier unnamed one needs games to be listed."""
    ids = dict.fromkeys(period.campaign for period in reversed(_periods_of_channel(db, home)))
    latest, *earlier = (_load(db, home, campaign_id) for campaign_id in ids)
    return [latest, *(campaign for campaign in earlier if campaign.id != UNNAMED or finished(db, campaign))]


def of_game(db: Database, game_id: int) -> Campaign:
    """The campaign that a finished game counts for. If it was brought into a later one too, that one."""
    home, ended = db.execute("SELECT home, ended FROM games WHERE id = ?", [game_id]).fetchone()
    ids = [period.campaign for period in _periods_of_channel(db, home) if period.since < ended < period.until]
    return _load(db, home, ids[-1])


def before(db: Database, campaign: Campaign) -> Campaign:
    """The campaign whose place this one took, in the channel where it was started."""
    periods = [period for period in _periods_of_channel(db, campaign.home) if period.until <= campaign.id]
    return _load(db, campaign.home, periods[-1].campaign)


def running(db: Database, guild: int) -> dict[Campaign, list[int]]:
    """A server's named campaigns that some channel is still in, latest first, each with its channels."""
    # With max(joined), SQLite takes `campaign` from each channel's latest row.
    latest = "SELECT campaign, max(joined) FROM campaign_channels WHERE guild = ? GROUP BY home"
    sql = f"SELECT {_COLUMNS} FROM campaigns WHERE id IN (SELECT campaign FROM ({latest})) ORDER BY id DESC"
    found = [Campaign(*row) for row in db.execute(sql, [guild])]
    return {campaign: channels(db, campaign) for campaign in found}


def still_in(db: Database, campaign: Campaign) -> list[int]:
    """Those of its channels that have not moved on to another."""
    return [period.home for period in _periods(db, campaign) if period.until == _NEVER]


def channels(db: Database, campaign: Campaign) -> list[int]:
    """Where a campaign can be read: its home, then each channel that was included and not taken out."""
    rows = db.table("campaign_channels").rows_where("campaign = ?", [campaign.id], order_by="joined")
    return list(dict.fromkeys([campaign.home, *(row["home"] for row in rows)]))


def began(db: Database, campaign: Campaign) -> int:
    return min(period.since for period in _periods(db, campaign))


def finished(db: Database, campaign: Campaign) -> list[int]:
    """The ids of its games, from all of its channels, in the order in which they ended."""
    return _ended_in(db, _periods(db, campaign))


def missed(db: Database, campaign: Campaign, home: int) -> int:
    """How many games have ended in a channel since the campaign began, without counting for it."""
    since_it_began = _ended_in(db, [_Period(home, began(db, campaign), _NEVER, campaign.id)])
    return len(set(since_it_began).difference(finished(db, campaign)))


def _ended_in(db: Database, periods: Sequence[_Period]) -> list[int]:
    sql = "SELECT ended, id FROM games WHERE home = ? AND ended > ? AND ended < ?"
    games = {row for home, since, until, _ in periods for row in db.execute(sql, [home, since, until])}
    return [game_id for _, game_id in sorted(games)]


def standings(db: Database, campaign: Campaign) -> list[Standing]:
    """By points, then most wins, most draws and fewest losses."""
    rows = db.execute(
        # With max(game), SQLite takes `name` from the row of the player's latest game.
        """WITH records AS (
               SELECT user, name, max(game),
                      sum(outcome = 'won') AS won, sum(outcome = 'drawn') AS drawn, sum(outcome = 'lost') AS lost
               FROM json_each(:games) CROSS JOIN players ON game = value
               WHERE outcome IS NOT NULL AND user IS NOT NULL GROUP BY user
           ), scored AS (SELECT *, won * :win + drawn * :draw AS points FROM records)
           SELECT rank() OVER (ORDER BY points DESC, won DESC, drawn DESC, lost) AS place,
                  user, name, won, drawn, lost, points
           FROM scored ORDER BY place, name""",
        {"games": json.dumps(finished(db, campaign)), "win": campaign.win_points, "draw": campaign.draw_points},
    )
    return [Standing(*row) for row in rows]


def outcomes_and_dice(db: Database, home: int, user: int) -> tuple[list[str], list[int]]:
    """A player's outcomes, and their count of each D6 face, over every finished game of one home."""
    sql = "SELECT outcome, d6 FROM players CROSS JOIN games ON game = id WHERE user = ? AND home = ? AND d6 IS NOT NULL"
    rows = db.execute(sql, [user, home]).fetchall()
    outcomes = [outcome for outcome, _ in rows if outcome]
    faces = [0] * 6
    for _, d6 in rows:
        for face, count in enumerate(json.loads(d6)):
            faces[face] += count
    return outcomes, faces


def start(db: Database, campaign: Campaign, place: Place) -> Campaign | None:
    """Returns the campaign whose place it takes, if that has a name or standings."""
    earlier = current(db, place.home)
    db.table("campaigns").insert({**campaign._asdict(), "guild": place.guild}, ignore=True)
    include(db, campaign, place, campaign.id, campaign.id)
    return earlier if earlier.id != UNNAMED or standings(db, earlier) else None


def cancel(db: Database, home: int, campaign_id: int) -> Campaign:
    """Take back the start of a campaign. Returns the earlier one, which gains any games that have ended here since."""
    campaign = current(db, home)
    if campaign.id != campaign_id:
        raise Refusal("That campaign is no longer the current one, so nothing changed. See /campaign standings.")
    for channel in channels(db, campaign)[1:]:
        exclude(db, campaign, channel)
    db.table("campaigns").delete(campaign_id)
    return current(db, home)


def include(db: Database, campaign: Campaign, place: Place, now: int, since: int) -> None:
    """Move a channel to a campaign, for which its games count if they ended after `since`."""
    if not db.table("campaigns").count_where("id = ?", [campaign.id]):
        raise Refusal("That campaign has been called off, so nothing changed.")
    row = {"guild": place.guild, "home": place.home, "joined": now, "since": since, "campaign": campaign.id}
    db.table("campaign_channels").insert(row, ignore=True)


def exclude(db: Database, campaign: Campaign, home: int) -> None:
    """Take a channel and its games out of a campaign.

    They go to the last campaign that the channel had to itself before, so that they gain no readers.
    """
    instead = UNNAMED
    for period in itertools.takewhile(lambda period: period.campaign != campaign.id, _periods_of_channel(db, home)):
        if channels(db, _load(db, home, period.campaign)) == [home]:
            instead = period.campaign
    sql = "UPDATE campaign_channels SET campaign = ?, since = joined WHERE home = ? AND campaign = ?"
    db.execute(sql, [instead or None, home, campaign.id])


def edit(db: Database, old: Campaign, new: Campaign, place: Place, now: int) -> None:
    """Store a change to a channel's current campaign. An unnamed one gets a row, and keeps its games."""
    if current(db, place.home) != old:
        raise Refusal("Somebody has just changed the campaign. Look at it with /campaign edit, and try again.")
    if old.id != UNNAMED:
        db.table("campaigns").update(old.id, new._asdict())
        return
    named = new._replace(id=now)
    db.table("campaigns").insert({**named._asdict(), "guild": place.guild})
    include(db, named, place, now=0, since=0)
    db.execute("UPDATE campaign_channels SET campaign = ? WHERE home = ? AND campaign IS NULL", [now, place.home])
