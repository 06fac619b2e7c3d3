"""Times one dice library, in whichever Python has it: `dice_timer.py LIBRARY DICE...` prints JSON."""

import json
import sys
import time
import timeit
from functools import partial


def faithkeeper(cached):
    from bot.dice.cup import Cup
    from bot.dice.notation import read
    from bot.dice.rolling import roll

    parse = read if cached else read.__wrapped__

    def answer(dice):
        reading = parse(dice)
        result = roll(reading, Cup.loose())
        return f"{result.answer}\n{result.working}\n{reading.meaning}"

    return answer


def d20(cached):
    from d20 import Roller

    roller = Roller()
    if not cached:
        roller._parse_cache = _Forgetful()
    return lambda dice: str(roller.roll(dice))


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


def microseconds(call):
    """CPU time, so that other work on the machine does not count against either library."""
    number = max(1, int(0.02 / min(timeit.repeat(call, number=1, repeat=3))))
    return 1e6 * min(timeit.repeat(call, timer=time.process_time, number=number, repeat=3)) / number


if __name__ == "__main__":
    library = {"faithkeeper": faithkeeper, "d20": d20}[sys.argv[1]]
    cases = [partial(library(cached), dice) for dice in sys.argv[2:] for cached in (True, False)]
    print(json.dumps([microseconds(case) for case in cases]))
