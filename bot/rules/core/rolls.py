"""Plain rolls, roll-offs and notes: they enter the log, leave the table as it is, and are not play."""

from collections.abc import Iterable

from bot.dice.cup import Cup, Roll
from bot.dice.notation import Reading
from bot.dice.rolling import roll
from bot.rules.core.game import Entry, Event, Heading, Thrown
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import Action, Ruling
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with

MAX_ROUNDS = 50
_MOST_FACES_TOLD = 20


def label_of(entry: Entry, write: Writer) -> str:
    return f" ({write.plain(entry.text)})" if entry.text else ""


def faces_in(rolls: Iterable[Roll]) -> str:
    """The faces in brackets, where there are few enough to read."""
    faces = [face for handful in rolls for face in handful.faces]
    return f" ({' '.join(map(str, faces))})" if 1 < len(faces) <= _MOST_FACES_TOLD else ""


class Rolled(Event, tag="rolled", omit_defaults=True):
    dice: str
    answer: str
    passed: bool | None
    rolls: tuple[Roll, ...]
    # The dice laid out for the announcement. It only repeats `rolls`, so it is not stored.
    working: str = ""

    counts_as_play = False

    def as_stored(self) -> "Rolled":
        return copy_with(self, working="")

    def heading(self, entry: Entry) -> Heading:
        return Heading("🎲 Dice", good=self.passed)

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(own_side, handful, entry.text or self.dice) for handful in self.rolls]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        who, what = write.plain(write.player(entry.author)), write.plain(self.dice) + label_of(entry, write)
        yield f"{who} rolls {what}: {write.bold(self.answer)}{faces_in(self.rolls)}."


class RolledOff(Event, tag="rolled_off"):
    dice: str
    totals: tuple[tuple[int, ...], ...]  # for each entrant, one a round until they drop out
    winner: int  # a place among the entrants, of whom the caller is first
    rolls: tuple[Roll, ...]
    players: tuple[int | None, ...] = ()  # each entrant's number, if they have one in this game

    counts_as_play = False

    def heading(self, entry: Entry) -> Heading:
        return Heading("🎲 Roll-off")

    def thrown(self, own_side: int | None, entry: Entry) -> Iterable[Thrown]:
        return [Thrown(None, handful, self.dice) for handful in self.rolls]

    def tell(self, write: Writer, entry: Entry) -> Lines:
        totals = " against ".join(" then ".join(map(str, rounds)) for rounds in self.totals)
        players = dict(enumerate(self.players or [entry.author]))
        player = players.get(self.winner)
        winner = f"entrant {self.winner + 1}" if player is None else write.player(player)
        caller = write.plain(write.player(entry.author))
        what = write.plain(self.dice) + label_of(entry, write)
        yield f"{caller} calls a roll-off on {what}: {totals}. The winner is {write.bold(winner)}."


class Noted(Event, tag="noted"):
    counts_as_play = False

    def heading(self, entry: Entry) -> Heading:
        return Heading("📜 Note")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(write.player(entry.author))} writes: {write.plain(entry.text) or '(removed)'}"


def rolled(reading: Reading, cup: Cup) -> Rolled:
    result = roll(reading, cup)
    return Rolled(reading.dice, result.answer, result.passed, tuple(cup.rolls), result.working)


def rolled_off(reading: Reading, players: tuple[int | None, ...], cup: Cup) -> RolledOff:
    totals: list[list[int]] = [[] for _ in players]
    leaders = list(range(len(players)))
    for _ in range(MAX_ROUNDS):
        for entrant in leaders:
            totals[entrant].append(roll(reading, cup).totals[0])
        best = max(totals[entrant][-1] for entrant in leaders)
        leaders = [entrant for entrant in leaders if totals[entrant][-1] == best]
        if len(leaders) == 1:
            return RolledOff(reading.dice, tuple(map(tuple, totals)), leaders[0], tuple(cup.rolls), players)
    raise RuleRefusal(f"{reading.dice} tied {MAX_ROUNDS} times running. Open a roll-off with dice that vary more.")


class RollDice(Action):
    reading: Reading

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        ruling.record(rolled(self.reading, ruling.cup))


class RollOff(Action):
    reading: Reading
    players: tuple[int | None, ...]

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        ruling.record(rolled_off(self.reading, self.players, ruling.cup))


class Note(Action):
    allowed_after_end = True  # players add to the story once the game is over

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        ruling.record(Noted())
