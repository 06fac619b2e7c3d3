"""A2: time in a game is a step, the number of phases since the first one began."""

from bot.rules.core.profiles import Phase

PHASES = tuple(Phase)
PLAYER_TURN = len(PHASES)
GAME_TURN = 2 * PLAYER_TURN


def phase_at(step: int) -> Phase:
    return PHASES[step % PLAYER_TURN]


def turn_at(step: int) -> int:
    return step // GAME_TURN + 1


def player_turn_at(step: int) -> int:
    return step // PLAYER_TURN


def steps_after(step: int) -> range:
    """The next of each of the six phases, both sides' counted."""
    return range(step + 1, step + 1 + GAME_TURN)
