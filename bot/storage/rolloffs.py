"""Who has entered a roll-off that is still open."""

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.rules.log import Person

MAX_ENTRANTS = 30


def _entrants(db: Database, rolloff: int) -> list[Person]:
    rows = db.execute("SELECT user, name FROM rolloffs WHERE id = ? ORDER BY rowid", [rolloff]).fetchall()
    if not rows:
        raise Refusal("That roll-off is over. /rolloff opens another.")
    return [Person(*row) for row in rows]


def open_for(db: Database, rolloff: int, guild: int, caller: Person) -> None:
    db.execute("INSERT OR IGNORE INTO rolloffs VALUES (?, ?, ?, ?)", [rolloff, guild, *caller])


def enter(db: Database, rolloff: int, guild: int, person: Person) -> list[Person]:
    entrants = _entrants(db, rolloff)
    if any(entrant.user == person.user for entrant in entrants):
        raise Refusal("You are in this roll-off already. Its caller rolls for everyone.")
    if len(entrants) >= MAX_ENTRANTS:
        raise Refusal(f"A roll-off takes {MAX_ENTRANTS} players, and this one is full.")
    open_for(db, rolloff, guild, person)
    return [*entrants, person]


def close(db: Database, rolloff: int, user: int) -> list[Person]:
    entrants = _entrants(db, rolloff)
    if entrants[0].user != user:
        raise Refusal(f"{entrants[0].name} called this roll-off, and closes it.")
    if len(entrants) < 2:
        raise Refusal("A roll-off takes two. Wait for someone to tap Join.")
    db.execute("DELETE FROM rolloffs WHERE id = ?", [rolloff])
    return entrants
