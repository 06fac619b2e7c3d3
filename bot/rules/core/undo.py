"""Taking back the latest move."""

from collections.abc import Hashable

from bot.rules.core.game import Entry, Game, GameEvent, Heading
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import ButtonAction, Overruled, Ruling
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class Undone(GameEvent, tag="undone"):
    entry: int

    def apply(self, game: Game, entry: Entry) -> Game:
        table = game.past[-1].before
        empty, *later = game.checkpoints
        return copy_with(
            game,
            table=table,
            past=game.past[:-1],
            checkpoints=(empty, *(checkpoint for checkpoint in later if checkpoint.entry < table.entry)),
            last_undo=entry.number,
            last_undo_at=entry.at,
        )

    def heading(self, entry: Entry) -> Heading:
        return Heading("↩️ Undone")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(write.player(entry.author))} takes back entry {self.entry}."


class Undo(ButtonAction):
    verb = "undo"
    stale = "the latest action is now a different one"

    def relies_on(self, game: Game) -> Hashable:
        return game.last_change

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        if not ruling.game.past:
            raise RuleRefusal("There is nothing to undo. Rolls, notes and changes of player stay as they are.")
        last = ruling.game.past[-1]
        entry = last.entry
        if not _may_undo_alone(ruling, entry):
            ruling.needs_other_side(master_stands_for=_made_for(ruling.game, entry))
        ruling.record(Undone(entry.number))
        ruling.table = last.before


def _may_undo_alone(ruling: Ruling, entry: Entry) -> bool:
    game = ruling.game
    no_dice_shown = game.last_dice < entry.number
    if ruling.as_master():
        return no_dice_shown
    if entry.by_master:
        return False
    their_overrule = entry.find(Overruled) is not None and game.players[entry.author].side != ruling.own_side()
    return their_overrule or (no_dice_shown and entry.author == ruling.player)


def _made_for(game: Game, entry: Entry) -> int:
    """The side that made a move, or that a moderator rolled for."""
    if entry.author in game.players and not entry.by_master:
        return game.players[entry.author].side
    sides = (thrown.side for event in entry.events for thrown in event.thrown(None, entry))
    return next((side for side in sides if side is not None), entry.active)
