import random

import pytest

from bot.rules.core.game import Entry, Game
from bot.rules.core.phases import PhaseBegan
from bot.rules.core.profiles import Phase
from bot.rules.core.replay import advance, with_past_refilled
from bot.rules.core.undo import Undone


class LongGame:
    """It keeps what the referee keeps, and notes how many entries each undo had to replay."""

    def __init__(self, moves):
        self.game, self.standing, self.replayed = Game(), [], []
        for _ in range(moves):
            self.move()

    def _add(self, event):
        entry = Entry(self.game.entries + 1, 0, 1, 0, 0, 1, Phase.MOVEMENT, 0, (event,))
        self.game = advance(self.game, entry)
        return entry

    def move(self):
        before = self.game.table
        self.standing.append((self._add(PhaseBegan(before.step + 1, 0, ())), before))

    def undo(self):
        entry, before = self.standing.pop()
        self._add(Undone(entry.number))
        assert self.game.table == before
        if not self.game.past:
            since = [entry for entry, _ in self.standing if entry.number > self.game.checkpoints[-1].entry]
            self.game = with_past_refilled(self.game, since)
            self.replayed.append(len(since))


@pytest.mark.parametrize("seed", range(10))
def test_undos_and_moves_in_any_order_go_back_to_the_empty_table(seed):
    rng, long = random.Random(seed), LongGame(100)
    for _ in range(20):
        for _ in range(rng.randrange(60)):
            long.move()
        for _ in range(rng.randrange(min(60, len(long.standing) + 1))):
            long.undo()
    while long.standing:
        long.undo()
    assert long.game.past == ()


@pytest.mark.parametrize("moves", [100, 3000, 4100, 10_000])
def test_a_long_game_keeps_few_tables_and_its_undos_replay_few_entries(moves):
    long = LongGame(moves)
    assert len(long.game.checkpoints) <= 12
    for _ in range(30):
        long.undo()
    assert max(long.replayed) <= 64
