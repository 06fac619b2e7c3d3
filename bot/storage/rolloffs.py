"""Who has entered a roll-off that is still open."""

from sqlite_utils import Database

from bot.refusal import Refusal
from bot.rules.core.log import Person

MAX_ENTRANTS = 30


def _entrants(db: Database, rolloff: int) -> list[Person]:
    rows = list(db.table("rolloffs").rows_where("id = ?", [rolloff], order_by="rowid"))
    if not rows:
        raise Refusal("That roll-off is over. /rolloff opens another.")
    return [Person(row["user"], row["name"]) for row in rows]


def open_for(db: Database, rolloff: int, guild: int, caller: Person) -> None:
    db.table("rolloffs").insert({"id": rolloff, "guild": guild, "user": caller.user, "name": caller.name}, ignore=True)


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
    db.table("rolloffs").delete_where("id = ?", [rolloff])
    return entrants
