"""Showing dice in Discord markdown, in lines that fit a phone. No mark-up spans two lines."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from bot.dice.limits import MAX_DICE
from bot.dice.rolling.handful import Handful

_WIDTH = 35  # characters in a line on a phone
_MOST_LISTED = 20
# A tally of many-sided dice is no shorter than the list, until there are very many.
_MOST_LISTED_IF_MANY_SIDED = 100
_MOST_TALLIED_FACES = 20
_BANDS = 10


def show(heading: str, handful: Handful, successes: range | None = None) -> str:
    """Each die, or a tally of a large pool. Successes are bold and dropped dice struck through."""
    many_sided = handful.pool.sides > _MOST_TALLIED_FACES
    if len(handful.faces) <= (_MOST_LISTED_IF_MANY_SIDED if many_sided else _MOST_LISTED):
        text = _listed(heading, handful, successes)
    else:
        text = _tallied(heading, handful, successes)
    return f"{text}\nExplosions stop at {MAX_DICE:,} dice." if handful.cut_short else text


def cut_to_fit(text: str, room: int) -> str:
    """As many whole lines as there is room for, saying so if some are left out."""
    if len(text) <= room:
        return text
    note = "\n… (too long to show it all)"
    return text[: room - len(note) + 1].rpartition("\n")[0] + note


def _listed(heading: str, handful: Handful, successes: range | None) -> str:
    pool, faces, dropped = handful.pool, handful.faces, handful.dropped
    cells = list(map(str, faces))
    width = len(str(pool.sides)) + 2
    if pool.explodes:
        cells = [f"{face}!" if face in pool.explodes else str(face) for face in faces]
        width += 1
    if successes is not None:
        for place, face in enumerate(faces):
            if face in successes and place not in dropped:
                cells[place] = f"**{cells[place]}**"
    if handful.rerolled:
        for place, first in handful.rerolled.items():
            cells[place] = f"{first}→{cells[place]}" if place in dropped else f"~~{first}~~→{cells[place]}"
        width += len(str(pool.sides)) + 1
    for place in dropped:
        cells[place] = f"~~{cells[place]}~~"
    if len(heading) + width * len(cells) <= _WIDTH:
        return f"{heading}: {', '.join(cells) or 'no dice'}"
    return "\n".join([f"{heading}:", *_rows(cells, min(10, _WIDTH // width), ", ")])


def _tallied(heading: str, handful: Handful, successes: range | None) -> str:
    faces, kept = handful.faces, handful.kept
    lines = [f"{heading}:"]
    if successes is None:
        lines += _tally(kept)
    else:
        lines += _tally([face for face in kept if face not in successes])
        lines += _tally([face for face in kept if face in successes], "**")
    if handful.dropped:
        lines += ["Dropped:", *_tally([faces[place] for place in handful.dropped], "~~")]
    if handful.rerolled:
        lines += [f"After rerolling {len(handful.rerolled)}:", *_tally(list(handful.rerolled.values()), "~~")]
        lines += ["into:", *_tally([faces[place] for place in handful.rerolled])]
    if extra := len(faces) - handful.pool.count:
        lines.append(f"Explosions added {extra} of these.")
    return "\n".join(lines)


def _tally(faces: Sequence[int], mark: str = "") -> list[str]:
    counts = sorted(Counter(faces).items())
    if len(counts) <= _MOST_TALLIED_FACES:
        cells = [f"{face}s ×{count}" for face, count in counts]
    else:
        span = math.ceil(counts[-1][0] / _BANDS)
        bands = [list(band) for _, band in itertools.groupby(counts, lambda pair: (pair[0] - 1) // span)]
        cells = [f"{band[0][0]}–{band[-1][0]} ×{sum(count for _, count in band)}" for band in bands]
    across = min(3, _WIDTH // (max(map(len, cells), default=0) + 3))
    return [mark + row + mark for row in _rows(cells, across, " · ")]


def _rows(cells: list[str], across: int, between: str) -> list[str]:
    return [between.join(cells[start : start + across]) for start in range(0, len(cells), across)]
