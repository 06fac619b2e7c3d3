"""A power takes effect or is negated. What it then does is the player's own words, dice and duration."""

from typing import Literal

from bot.rules.affinity.state import opposed_roll
from bot.rules.core.game import Entry, Event, Heading, TableEvent
from bot.rules.core.marks import Marked
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import Duration, Power
from bot.rules.core.ruling import Ruling
from bot.rules.core.table import Table
from bot.rules.core.turns import GAME_TURN, PLAYER_TURN, player_turn_at
from bot.rules.core.writer import Lines, Writer

How = Literal["unopposed", "declined", "conceded", "rolled"]

_LASTS = {
    Duration.PHASE: "this phase",
    Duration.TURN: "this player turn",
    Duration.ROUND: "until this phase comes round again",
    Duration.GAME: "the rest of the game",
}


class Settled(TableEvent, tag="settled"):
    power: str
    side: int  # the caster's
    negated: bool
    how: How
    for_absentee: bool = False

    def apply(self, table: Table) -> Table:
        roll = opposed_roll(table)
        return table.without_exchange(roll.id) if roll else table

    def heading(self, entry: Entry) -> Heading:
        if self.negated:
            return Heading("🛡️ Power negated", rank=2, good=True)
        return Heading("💥 Power takes effect", rank=2, good=None if self.how == "unopposed" else False)

    def tell(self, write: Writer, entry: Entry) -> Lines:
        how = {"unopposed": " unopposed", "declined": " unresisted", "conceded": ": the roll stands", "rolled": ""}
        yield f"{write.bold(self.power)} {'is negated' if self.negated else 'takes effect'}{how[self.how]}."
        if self.for_absentee:
            yield f"{write.plain(write.player(entry.author))} answered for the absent player."


class TookEffect(Event, tag="took_effect"):
    """What a power or Faith action does, from the profile that lists it."""

    user: Ref
    power: Power

    def tell(self, write: Writer, entry: Entry) -> Lines:
        if self.power.words:
            yield f"“{write.plain(self.power.words)}”"
        if self.power.dice:
            yield f"Its dice: {write.bold(self.power.dice)}."
        if self.power.lasts:
            yield f"It lasts {_LASTS[self.power.lasts]}."


def take_effect(ruling: Ruling, user: Piece, listed: tuple[Power, ...], name: str, target: Piece | None) -> None:
    """One that lasts is marked on its target, or else on its user, until it ends."""
    power = next((power for power in listed if power.name == name), None)
    if power is None or not (power.words or power.dice or power.lasts):
        return
    ruling.record(TookEffect(user.ref, power))
    if power.lasts:
        ruling.record(Marked((target or user).ref, power.name, _end_of(power.lasts, ruling.table.step)))


def _end_of(duration: Duration, step: int) -> int | None:
    return {
        Duration.PHASE: step + 1,
        Duration.TURN: (player_turn_at(step) + 1) * PLAYER_TURN,
        Duration.ROUND: step + GAME_TURN,
        Duration.GAME: None,
    }[duration]
