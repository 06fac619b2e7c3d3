"""Plain rolls, roll-offs and notes: they enter the log, and leave the table as it is."""

from bot.dice.cup import Cup
from bot.dice.notation import Reading
from bot.dice.rolling import roll
from bot.refusal import Refusal
from bot.rules.actions import Note, RollDice, RollOff
from bot.rules.events import Noted, Rolled, RolledOff
from bot.rules.ruling import Ruling

MAX_ROUNDS = 50


def rolled(reading: Reading, cup: Cup) -> Rolled:
    result = roll(reading, cup)
    return Rolled(reading.dice, result.answer, result.passed, tuple(cup.rolls), result.working)


def rolled_off(reading: Reading, entrants: int, cup: Cup) -> RolledOff:
    totals: list[list[int]] = [[] for _ in range(entrants)]
    leaders = list(range(entrants))
    for _ in range(MAX_ROUNDS):
        for entrant in leaders:
            totals[entrant].append(roll(reading, cup).totals[0])
        best = max(totals[entrant][-1] for entrant in leaders)
        leaders = [entrant for entrant in leaders if totals[entrant][-1] == best]
        if len(leaders) == 1:
            return RolledOff(reading.dice, tuple(map(tuple, totals)), leaders[0], tuple(cup.rolls))
    raise Refusal(f"{reading.dice} tied {MAX_ROUNDS} times running. Open a roll-off with dice that vary more.")


def roll_dice(ruling: Ruling, action: RollDice) -> None:
    ruling.own_side()
    ruling.record(rolled(action.reading, ruling.cup))


def roll_off(ruling: Ruling, action: RollOff) -> None:
    ruling.own_side()
    ruling.record(rolled_off(action.reading, action.entrants, ruling.cup))


def note(ruling: Ruling, _: Note) -> None:
    ruling.own_side()
    ruling.record(Noted())
