import pytest

from bot import referee
from tests.chat.club import open_club
from tests.rules.tabletop import SEED


@pytest.fixture
async def club(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(referee, "new_seed", lambda: SEED)  # SimCord's ids repeat from run to run, so now the dice do
    async with open_club(tmp_path / "games.db") as club:
        yield club
    # The error boundary answers politely, so a bug would otherwise pass for a refusal.
    faults = [record for record in caplog.get_records("call") if record.exc_info]
    assert len(faults) == club.expected_faults, faults[0].exc_text if faults else "no fault was logged"


@pytest.fixture
async def sisters(club):
    """Alice's Sisters against Bob's Heretics, with table dice allowed."""
    await club.alice.slash("game start", opponent=club.bob.actor, table_dice=True)
    await club.alice.slash("army load", name="Sisters of Battle")
    await club.bob.slash("army load", name="Heretics")
    return club


@pytest.fixture
async def fleet(club):
    """Alice's Eldritch Host against Bob's Empire Fleet, in the Shooting phase."""
    await club.alice.slash("game start", opponent=club.bob.actor, table_dice=True)
    await club.alice.slash("army load", name="Eldritch Host")
    await club.bob.slash("army load", name="Empire Fleet")
    await club.alice.slash("phase")
    return club
