"""Rolling a reading, and writing up what fell."""

from dataclasses import dataclass

from bot.dice.chain import Chain
from bot.dice.cup import Cup
from bot.dice.limits import MAX_DICE, MAX_WORKING
from bot.dice.parts import (
    ARTILLERY_FACES,
    CLOCK,
    MISFIRE,
    SCATTER_HITS,
    Artillery,
    Count,
    Guided,
    Part,
    Scatter,
    TotalTest,
    Versus,
)
from bot.dice.reading import Reading, shortened, size_of
from bot.dice.rolling.handful import Handful, throw
from bot.dice.rolling.stages import roll_shots, roll_stage
from bot.dice.rolling.working import cut_to_fit, show
from bot.dice.terms import SIGNS, Arithmetic, Number, Pool, Term
from bot.phrasing import counted
from bot.values import copy_with


@dataclass(slots=True)
class Result:
    """`answer` is plain text and `working` is markdown; neither holds anything that the player typed.

    `totals` has, for each roll, the number that its odds describe: 1 or 0 for a test or a bare scatter die,
    the distance for a scatter that has one (0 on a hit), 0 for a misfire, and the first total's lead for `vs`.
    """

    answer: str
    totals: tuple[int, ...]
    working: str
    passed: bool | None = None


def roll(reading: Reading, cup: Cup) -> Result:
    roller = _Roller(reading, cup)
    if len(reading.parts) == 1:
        result = roller.roll(reading.parts[0])
        result.working = cut_to_fit(result.working, MAX_WORKING)
        return result
    results = [roller.roll(part) for part in reading.parts]
    blocks = [f"**Roll {place}: {result.answer}**\n{result.working}" for place, result in enumerate(results, 1)]
    working = "\n".join(blocks)
    if len(working) > MAX_WORKING:
        working = "\n".join(cut_to_fit(block, MAX_WORKING // len(blocks) - 1) for block in blocks)
    answer = shortened(", ".join(result.answer for result in results))
    return Result(answer, tuple(result.totals[0] for result in results), working)


class _Roller:
    """Rolls the parts of one reading, whose explosions share one dice limit."""

    __slots__ = ("cup", "extra_dice", "reading")

    def __init__(self, reading: Reading, cup: Cup) -> None:
        self.reading, self.cup, self.extra_dice = reading, cup, 0

    def roll(self, part: Part) -> Result:
        match part:
            case Pool() | Arithmetic() | Number():
                total, working = self._total(part)
                return Result(str(total), (total,), working)
            case Count():
                return self._count(part)
            case Chain():
                return self._chain(part)
            case Guided():
                return self._chain(part.chain, guided=True)
            case Versus():
                return self._versus(part)
            case TotalTest():
                total, working = self._total(part.term)
                passed = part.passes(total)
                return Result(f"{'passed' if passed else 'failed'} ({total})", (int(passed),), working, passed)
            case Scatter():
                return self._scatter(part)
            case Artillery():
                (face,) = self.cup.roll(1, 6).faces
                value = ARTILLERY_FACES[face - 1]
                answer = "Misfire" if value == MISFIRE else str(value)
                return Result(answer, (value,), f"Artillery die: {answer} (face {face})")

    def _throw(self, pool: Pool) -> Handful:
        if not pool.explodes:
            return throw(pool, self.cup)
        handful = throw(pool, self.cup, MAX_DICE - size_of(self.reading.parts) - self.extra_dice)
        self.extra_dice += handful.extra_dice
        return handful

    def _total(self, term: Term) -> tuple[int, str]:
        if isinstance(term, Pool):
            handful = self._throw(term)
            return sum(handful.kept), show(f"{term.count}d{term.sides}", handful)
        lines: list[str] = []
        total, sums = self._work_out(term, lines)
        # A hyphen at the start of a line would make a list of it.
        return total, "\n".join([*lines, f"{sums} = {total}".replace("-", "−")])

    def _work_out(self, term: Term, lines: list[str]) -> tuple[int, str]:
        """The term's value, and its arithmetic with each pool's total filled in. The dice go into `lines`."""
        match term:
            case Number(value):
                return value, str(value)
            case Pool():
                total, working = self._total(term)
                lines.append(working)
                return total, str(total)
            case Arithmetic():
                sign = SIGNS[term.sign]
                left, left_sums = self._work_out(term.left, lines)
                right, right_sums = self._work_out(term.right, lines)
                return sign.apply(left, right), term.write(left_sums, f" {sign.shown} ", right_sums)

    def _versus(self, versus: Versus) -> Result:
        first, first_working = self._total(versus.first)
        second, second_working = self._total(versus.second)
        lead = first - second
        outcome = f"the {'first' if lead > 0 else 'second'} is higher by {abs(lead)}" if lead else "a tie"
        sides = [(versus.first, first_working), (versus.second, second_working)]
        working = "\n".join(working for term, working in sides if not isinstance(term, Number))
        return Result(f"{first} vs {second}: {outcome}", (lead,), working)

    def _count(self, count: Count) -> Result:
        pool, faces = count.pool, count.successes
        lines = []
        if count.shots:
            shots, working = roll_shots(count.shots, self.cup)
            pool = copy_with(pool, count=shots)
            lines.append(working)
        handful = self._throw(pool)
        successes = sum(face in faces for face in handful.kept)
        lines.append(show(f"{pool.count}d{pool.sides}", handful, faces))
        return Result(counted(successes, "success", "successes"), (successes,), "\n".join(lines))

    def _chain(self, chain: Chain, *, guided: bool = False) -> Result:
        count = chain.count
        lines = []
        if chain.shots:
            count, working = roll_shots(chain.shots, self.cup)
            lines.append(working)
        hits = roll_stage(chain.hit, count, self.cup, f"Hit on {chain.hit}")
        lines += [hits.working, f"→ {counted(hits.successes, 'hit')}"]
        wounds = roll_stage(chain.wound, hits.successes, self.cup, f"Wound on {chain.wound}")
        lines += [wounds.working, f"→ {counted(wounds.successes, 'wound')}"]
        if not chain.save:
            return Result(counted(wounds.successes, "wound"), (wounds.successes,), "\n".join(lines))

        sixes = wounds.faces.count(6) if guided else 0
        if sixes:
            lines[-1] += f", {sixes} with no save"
        saves = roll_stage(chain.save, wounds.successes - sixes, self.cup, f"Save on {chain.save}")
        lines += [saves.working, f"→ {saves.successes} saved"]
        unsaved = wounds.successes - saves.successes
        return Result(counted(unsaved, "unsaved wound"), (unsaved,), "\n".join(lines))

    def _scatter(self, scatter: Scatter) -> Result:
        (face,) = self.cup.roll(1, 6).faces
        (hour,) = self.cup.roll(1, CLOCK).faces
        hit = face in SCATTER_HITS
        shows, direction = "Hit" if hit else "Arrow", f"{hour} o'clock"
        working = f"Scatter die: {shows} (face {face})\nDirection: {direction}"
        if scatter.distance is None:
            return Result(f"{shows}, {direction}", (int(hit),), working)
        total, dice = self._total(scatter.distance)
        inches = max(total, 0)
        # Some weapons scatter even on a hit, so the direction and distance are always given.
        answer = f"Hit, {direction} ({inches}″)" if hit else f"{inches}″ towards {direction}"
        return Result(answer, (0 if hit else inches,), f"{working}\n{dice}")
