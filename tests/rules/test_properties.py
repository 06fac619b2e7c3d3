from collections import Counter

import pytest

from bot.rules.core.replay import UNDO_DEPTH, replay
from bot.rules.core.table import InPlay
from bot.rules.core.undo import Undone
from bot.rules.faith.martyrdom import Martyred
from bot.rules.rulebook import events_as_json, read_events
from bot.values import copy_with
from tests.rules.random_play import random_game
from tests.rules.tabletop import MODERATOR

pytestmark = pytest.mark.parametrize("seed", range(25))


def test_no_pool_or_store_goes_below_zero_and_every_unit_makes_sense(seed):
    def watch(_, table):
        state = table.state
        assert min(state.faith_points) >= 0
        assert all(min(p.faith, p.affinity, p.destiny, p.models) >= 0 for p in state.pieces.values())
        in_units = [piece.id for unit in state.units() for piece in unit.members]
        assert sorted(in_units) == [piece.id for piece in state.pieces.values() if piece.on_table]
        assert all(unit.squad_models and {p.side for p in unit.members} == {unit.head.side} for unit in state.units())

    assert len(random_game(seed, watch=watch).entries) > 50


def test_no_contribution_returns_twice(seed):
    events = [event for entry in random_game(seed).log.not_undone for event in entry.events]
    refunds = Counter(event.piece.id for event in events if isinstance(event, Martyred) and event.points)
    assert set(refunds.values()) <= {1}


def test_undo_restores_the_table_exactly(seed):
    earlier = []

    def watch(before, table):
        if table.entries[-1].find(Undone):
            assert table.state == earlier.pop()
        elif table.entries[-1].is_move:
            earlier.append(before.table)
        else:
            assert table.state == before.table

    assert random_game(seed, watch=watch).log.undone


def test_what_the_table_keeps_about_its_pieces_is_never_out_of_date(seed):
    def watch(before, table):
        assert table.state.in_play == InPlay.among(table.state.pieces.values())

    random_game(seed, watch=watch)


def test_replaying_the_stored_log_gives_the_live_state(seed):
    table = random_game(seed)
    stored = [copy_with(entry, events=read_events(events_as_json(entry.events))) for entry in table.entries]
    kept = [[event.as_stored() for event in entry.events] for entry in table.entries]
    assert [list(entry.events) for entry in stored] == kept
    assert replay(stored) == copy_with(table.game, past=table.game.past[-UNDO_DEPTH:])


def test_whatever_a_game_master_does_is_marked_and_is_no_players_doing(seed):
    def watch(before, table):
        entry = table.entries[-1]
        assert entry.by_master == (entry.author == MODERATOR)
        if entry.by_master:
            assert table.game.players == before.players

    assert random_game(seed, watch=watch, with_master=True).game.masters == {MODERATOR}
