"""The rest of the log, which a report puts after its story: every roll and correction, and what was undone."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.reports.sentences import lines
from bot.rules.combat.progress import AttackStands
from bot.rules.core.exchanges import Continued
from bot.rules.core.game import Entry
from bot.rules.core.log import Log
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.rolls import Noted
from bot.rules.core.turns import player_turn_at
from bot.rules.core.undo import Undone
from bot.rules.core.writer import Progress, Writer


class Item(NamedTuple):
    """An entry, or those of one attack."""

    phase: str
    lines: list[str]
    undone: bool


class TranscriptTurn(NamedTuple):
    """The items of one player turn, told as they are asked for."""

    turn: int
    side: int
    items: Iterator[Item]


def transcript(log: Log, write: Writer, *, only_undone: bool = False) -> Iterator[TranscriptTurn]:
    entries = [entry for entry in log.entries if entry.number in log.undone] if only_undone else log.entries
    told = (entry for entry in entries if not _is_told_elsewhere(entry))
    for _, group in itertools.groupby(told, lambda entry: player_turn_at(entry.step)):
        in_turn = list(group)
        # Not the entry's own `active`: the first turn may have changed hands since.
        yield TranscriptTurn(in_turn[0].turn, log.game.table.active_at(in_turn[0].step), _items(log, in_turn, write))


def _is_told_elsewhere(entry: Entry) -> bool:
    """The story has the notes. Headings say that a phase began, and a struck line that something was undone."""
    first = entry.events[0]
    only_a_new_phase = isinstance(first, PhaseBegan) and not first.lapsed and len(entry.events) == 1
    return only_a_new_phase or isinstance(first, Undone | Noted)


def _items(log: Log, entries: Iterable[Entry], write: Writer) -> Iterator[Item]:
    def item_of(entry: Entry) -> tuple[str, int, bool]:
        undone = entry.number in log.undone
        return entry.phase.title(), entry.number if undone else _attack_of(entry), undone

    for (phase, _, undone), together in itertools.groupby(entries, item_of):
        said = [line for entry in together for line in lines(entry, write)]
        yield Item(phase, [line for line in said if not isinstance(line, Progress)] or said, undone)


def _attack_of(entry: Entry) -> int:
    """The number of the entry that began its attack, or else its own."""
    if stands := entry.find(AttackStands):
        return stands.attack.id
    continued = entry.find(Continued)
    return continued.exchange if continued else entry.number
