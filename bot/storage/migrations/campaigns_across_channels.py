"""A campaign can have several channels, and its own points for a win and a draw."""

from sqlite_utils import Database


def campaigns_across_channels(db: Database) -> None:
    campaigns = db.table("campaigns")
    campaigns.add_column("win_points", int, not_null_default=3)
    campaigns.add_column("draw_points", int, not_null_default=1)
    db.execute(
        """CREATE TABLE campaign_channels (
            guild INTEGER NOT NULL,
            home INTEGER NOT NULL,
            joined INTEGER NOT NULL,  -- the interaction that moved it to this campaign, and so out of the one before
            since INTEGER NOT NULL,   -- games count if they ended after this, which may be before it joined
            campaign INTEGER REFERENCES campaigns ON DELETE CASCADE,  -- NULL for the channel's unnamed campaign
            PRIMARY KEY (home, joined)
        ) STRICT"""
    )
    db.table("campaign_channels").create_index(["campaign"], "campaign_channels_by_campaign")
    db.table("campaign_channels").create_index(["guild"], "campaign_channels_by_guild")
    db.execute("INSERT INTO campaign_channels SELECT guild, home, id, id, id FROM campaigns")
