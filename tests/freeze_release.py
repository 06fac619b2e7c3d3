"""Writes what this release stores into tests/releases/, for later ones to open: python -m tests.freeze_release"""

import asyncio
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from tests.chat.club import open_club
from tests.rules.tabletop import SEED

RELEASES = Path(__file__).parent / "releases"
THE_ORDER = (
    'Canoness, litanies, cloak; Saint Celestine; 10 Battle Sisters "Agna", meltagun, heavy flamer, veteran, priest; '
    "8 Seraphim; 5 Celestians, 2 meltaguns; Exorcist"
)
ANSWERS = ("Fight", "to wound", "Roll saves", "Morale ·")


async def finish_attacks(club):
    while waiting := (await club.game()).table.waiting:
        player = (club.alice, club.bob)[waiting[0].awaited]
        await player.tap(next(answer for answer in ANSWERS if any(answer in label for label in club.newest.labels)))


async def finished_game(club):
    alice, bob = club.alice, club.bob
    await club.moderator.slash("campaign start", name="The first crusade")
    await alice.slash("macro save", name="bolters", dice="20 3+ 4+ 5+")
    await alice.slash("game start", opponent=bob.actor, name="The ridge", table_dice=True)
    await bob.tap("Accept")
    await alice.slash("army add", list=THE_ORDER)
    await alice.slash("army save", name="The order")
    await bob.slash("army load", name="Heretics")
    await alice.slash("unit join", character="Canoness", unit="Celestians")
    await alice.slash("unit edit", unit="Seraphim", name="The Choir", traits="ld 10")
    await alice.slash("act", unit="The Choir", act="light", dice="5 5")
    await alice.slash("log note", text="Smoke over the ridge")
    await bob.slash("log note", text="Outflank on the left", sealed=True)
    await alice.slash("roll", dice="2d6", label="ambush", sealed=True)
    await alice.tap("Reveal")
    for taps in (("Agna", "Cultists", "Fire within 8", "4"), ("Celestians", "Traitor Tank", "Fire within 6")):
        await alice.tap("Attack", *taps)
        await finish_attacks(club)
    await alice.slash("phase")
    await alice.slash("act", unit="Agna", act="hand", dice="1 2")
    await alice.tap("Attack", "Agna", "Mutants", "Fight, charging")
    await finish_attacks(club)
    await alice.slash("casualty", unit="Canoness", wounds=1)
    await alice.slash("destroyed", unit="Saint Celestine", dice="2")
    await alice.slash("unit return", unit="Saint Celestine")
    await alice.slash("destroyed", unit="The Choir")
    await bob.slash("fled", unit="Traitor Guard")
    await bob.tap("Undo")
    await bob.slash("unit mark", unit="Traitor Guard", mark="holds the relic")
    await alice.tap("Board", "Score", "+2")
    await club.moderator.slash("adjust", what="faith_points", by=1, side="mine", reason="The shrine is taken")
    await bob.tap("End game", on=await bob.slash("game end", winner="theirs"))
    await alice.slash("log note", text="Next time, the tank first")


async def game_in_play(club):
    """It is left with a sealed roll, an attack that waits, and an opposed roll."""
    alice, bob = club.alice, club.bob
    await alice.slash("game start", opponent=bob.actor, edition=5)
    await alice.slash("army load", name="Eldritch Host")
    await bob.slash("army load", name="Empire Fleet")
    await bob.slash("invoke", hero="Captain Vale", action="Rally")
    await bob.slash("roll", dice="d20", sealed=True)
    await alice.slash("phase")
    await alice.slash("attack", unit="Thralls", dice="3 1+ 1+", target="Escort")
    await alice.slash("cast", caster="Eldritch Horror", power="Blast", target="Empire Barge")


async def main():
    version = tomllib.loads((RELEASES.parents[1] / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    database = RELEASES / f"{version}.sqlite"
    if database.exists():
        raise SystemExit(f"{database.name} exists, and a release's files are never rewritten.")
    with tempfile.TemporaryDirectory() as folder, patch("bot.referee.new_seed", lambda: SEED):
        async with open_club(Path(folder) / "games.db") as club:
            await finished_game(club)
            export = await (await club.alice.slash("log export", format="json")).file()
            await game_in_play(club)
        with closing(sqlite3.connect(club.path)) as played:
            played.execute("VACUUM INTO ?", [str(database)])
    database.with_suffix(".json").write_bytes(export)
    database.with_suffix(".button").write_text(club.newest.button("Resist 2") + "\n")


if __name__ == "__main__":
    asyncio.run(main())
