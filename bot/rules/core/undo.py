"""Taking back the latest move."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from bot.rules.core.game import Entry, Game, GameEvent, Heading
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Overruled, Ruling
from bot.rules.core.writer import Lines, Writer


@dataclass(frozen=True, slots=True)
class Undone(GameEvent):
    entry: int
    kind: Literal["undone"] = "undone"

    def apply(self, game: Game, entry: Entry) -> Game:
        *earlier, latest = game.past
        return game._replace(table=latest.before, past=tuple(earlier), last_undo=entry.number, last_undo_at=entry.at)

    def heading(self, entry: Entry) -> Heading:
        return Heading("↩️ Undone")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(write.player(entry.author))} takes back entry {self.entry}."


@dataclass(frozen=True, slots=True)
class Undo(ButtonAction):
    verb = "undo"
    stale = "the latest action is now a different one"

    def relies_on(self, game: Game) -> Hashable:
        return game.last_change

    def decide(self, ruling: Ruling) -> None:
        game, side = ruling.game, ruling.own_side()
        if not game.past:
            raise RuleRefusal("There is nothing to undo. Rolls, notes and changes of player stay as they are.")
        entry, before = game.past[-1]
        harmless = entry.author == ruling.player and game.last_dice < entry.number
        their_overrule = entry.find(Overruled) and game.players[entry.author].side != side
        if not (harmless or their_overrule):
            ruling.needs_consent(game.holders(1 - side), side)
        ruling.record(Undone(entry.number))
        ruling.table = before
