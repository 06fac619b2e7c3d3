"""What a player keeps between games, by name, on any server."""

from typing import Generic, NamedTuple, TypeVar

import msgspec
from sqlite_utils import Database

from bot.names import find, name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import Army

T = TypeVar("T")

RESTORABLE = 20  # of each kind, for each player

_OWNED = "user = ? AND kind = ?"
_NAMED = "user = ? AND kind = ? AND key = ?"


class Discarded(NamedTuple):
    """An item that was deleted or saved over. Its id is the interaction that did so."""

    id: int
    name: str


class Restored(NamedTuple):
    name: str
    replaced: bool


class SavedItems(Generic[T]):
    def __init__(self, kind: str, content: type[T], limit: int) -> None:
        self.kind = kind
        self.limit = limit
        self._decoder = msgspec.json.Decoder(content)

    def names(self, db: Database, user: int) -> list[str]:
        """The latest saved comes first."""
        rows = db.table("saved_items").rows_where(_OWNED, [user, self.kind], select="name", order_by="rowid DESC")
        return [row["name"] for row in rows]

    def everything(self, db: Database, user: int) -> dict[str, T]:
        rows = db.table("saved_items").rows_where(_OWNED, [user, self.kind], order_by="key")
        return {row["name"]: self._decoder.decode(row["content"]) for row in rows}

    def get(self, db: Database, user: int, name: str) -> T | None:
        rows = list(db.table("saved_items").rows_where(_NAMED, [user, self.kind, name_key(name)]))
        return self._decoder.decode(rows[0]["content"]) if rows else None

    def put(self, db: Database, user: int, name: str, content: T) -> None:
        """Store an item, keeping no copy of one that had its name."""
        key = name_key(name)
        if not key:
            raise Refusal(f"Give the {self.kind} a name with a letter or a number in it.")
        table = db.table("saved_items")
        if table.count_where(f"{_OWNED} AND key != ?", [user, self.kind, key]) >= self.limit:
            raise Refusal(f"You have {self.limit} saved, which is the limit. Make room with /{self.kind} delete.")
        text = msgspec.json.encode(content).decode()
        table.insert({"user": user, "kind": self.kind, "key": key, "name": name, "content": text}, replace=True)

    def save(self, db: Database, user: int, name: str, content: T, interaction: int) -> bool:
        """Returns whether it replaced one of the same name, which can then be restored."""
        replaced = self._discard(db, user, name, interaction)
        self.put(db, user, name, content)
        return replaced

    def delete(self, db: Database, user: int, typed: str, interaction: int) -> str:
        """Returns the item's full name. It can be restored."""
        name = find(typed, ((name, name) for name in self.names(db, user)), f"saved {self.kind}")
        self._discard(db, user, name, interaction)
        return name

    def discarded(self, db: Database, user: int) -> list[Discarded]:
        """The latest comes first."""
        table = db.table("discarded_items")
        rows = table.rows_where("user = ? AND kind = ?", [user, self.kind], select="id, name", order_by="id DESC")
        return [Discarded(**row) for row in rows]

    def restore(self, db: Database, user: int, discarded: int, interaction: int) -> Restored:
        table = db.table("discarded_items")
        rows = list(table.rows_where("id = ? AND user = ? AND kind = ?", [discarded, user, self.kind]))
        if not rows:
            raise Refusal(f"That {self.kind} is restored already, or no longer kept. See /{self.kind} list.")
        table.delete(discarded)
        name = rows[0]["name"]
        content = self._decoder.decode(rows[0]["content"])
        return Restored(name, self.save(db, user, name, content, interaction))

    def _discard(self, db: Database, user: int, name: str, interaction: int) -> bool:
        """Move an item to the discarded ones. Returns whether there was one of that name."""
        saved = db.table("saved_items")
        discarded = db.table("discarded_items")
        identity = [user, self.kind, name_key(name)]
        rows = list(saved.rows_where(_NAMED, identity, select="name, content"))
        if not rows:
            return False
        saved.delete_where(_NAMED, identity)
        # Discord can deliver an interaction twice, and the first delivery discarded the item that matters.
        discarded.insert({"id": interaction, "user": user, "kind": self.kind, **rows[0]}, ignore=True)
        for oldest in self.discarded(db, user)[RESTORABLE:]:
            discarded.delete(oldest.id)
        return True


ARMIES: SavedItems[Army] = SavedItems("army", Army, limit=100)
MACROS = SavedItems("macro", str, limit=250)
