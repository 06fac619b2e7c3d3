"""What a Match remembers from move to move is always what it would work out afresh."""

import pytest

from bot.chat.controls import controls
from bot.chat.features import FEATURES
from bot.chat.status import status
from bot.match import Match
from bot.rules.core.ending import End
from bot.rules.core.game import Game
from bot.rules.core.replay import advance
from bot.rules.core.seats import LeaveSeat, TakeSeat
from tests.rules.combat.test_random_battles import battle
from tests.rules.random_play import random_game
from tests.rules.tabletop import ALICE, BOB, CAROL, THEIRS


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("play", [random_game, battle])
def test_the_buttons_and_the_footer_are_never_out_of_date(play, seed):
    table = play(seed)
    table.do(LeaveSeat(), BOB)
    table.do(TakeSeat(), CAROL, agreed_by=ALICE)
    table.do(End(winner=THEIRS))
    log = table.log

    def afresh(game):
        return Match.of(log.id, log.seed, log.name, game, log.people, 9)

    match = afresh(Game())
    for entry in log.entries:
        match = match.after(advance(match.game, entry, depth=1000))
        assert controls(FEATURES, match) == controls(FEATURES, afresh(match.game))
        assert status(match) == status(afresh(match.game))


def test_a_match_does_not_show_its_seed():
    assert "s3cret" not in repr(Match.of(7, "s3cret", "", Game(), {}, 0))
