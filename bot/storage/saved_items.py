"""What a player keeps between games, by name, on any server."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter
from sqlite_utils import Database

from bot.names import find, name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import Army

T = TypeVar("T")


class SavedItems(Generic[T]):
    def __init__(self, kind: str, content: TypeAdapter[T], limit: int) -> None:
        self.kind, self._content, self.limit = kind, content, limit

    def names(self, db: Database, user: int) -> list[str]:
        """The latest saved comes first."""
        sql = "SELECT name FROM shelves WHERE user = ? AND shelf = ? ORDER BY rowid DESC"
        return [name for (name,) in db.execute(sql, [user, self.kind]).fetchall()]

    def everything(self, db: Database, user: int) -> dict[str, T]:
        sql = "SELECT name, content FROM shelves WHERE user = ? AND shelf = ? ORDER BY key"
        return {name: self._content.validate_json(text) for name, text in db.execute(sql, [user, self.kind]).fetchall()}

    def get(self, db: Database, user: int, name: str) -> T | None:
        sql = "SELECT content FROM shelves WHERE user = ? AND shelf = ? AND key = ?"
        rows = db.execute(sql, [user, self.kind, name_key(name)]).fetchall()
        return self._content.validate_json(rows[0][0]) if rows else None

    def put(self, db: Database, user: int, name: str, content: T) -> bool:
        """Returns whether it replaced one of the same name."""
        if not name_key(name):
            raise Refusal(f"Give the {self.kind} a name with a letter or a number in it.")
        kept = {name_key(name) for name in self.names(db, user)}
        if name_key(name) not in kept and len(kept) >= self.limit:
            raise Refusal(f"You have {self.limit} saved, which is the limit. Make room with /{self.kind} delete.")
        row = [user, self.kind, name_key(name), name, self._content.dump_json(content).decode()]
        db.execute("INSERT OR REPLACE INTO shelves VALUES (?, ?, ?, ?, ?)", row)
        return name_key(name) in kept

    def delete(self, db: Database, user: int, typed: str) -> str:
        name = find(typed, ((name, name) for name in self.names(db, user)), f"saved {self.kind}")
        db.execute("DELETE FROM shelves WHERE user = ? AND shelf = ? AND key = ?", [user, self.kind, name_key(name)])
        return name


ARMIES: SavedItems[Army] = SavedItems("army", TypeAdapter(Army), limit=100)
MACROS = SavedItems("macro", TypeAdapter(str), limit=250)
DRAFTS = SavedItems("draft", TypeAdapter(str), limit=1)  # the army text that was last refused, kept for fixing
