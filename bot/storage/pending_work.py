"""What is still to be posted about a game's result. It is stored with the result, so that a kill loses none of it."""

from enum import StrEnum
from typing import NamedTuple

from sqlite_utils import Database


class Task(StrEnum):
    FINAL_BOARD = "final_board"
    RECAP = "recap"
    LOG_CHANNEL_COPY = "log_channel_copy"


class Work(NamedTuple):
    id: int
    task: Task


def add(db: Database, game_id: int) -> None:
    """Ask for a fresh final board and recap. Call it in the commit that sets or corrects the game's result."""
    for task in Task:
        db.execute("INSERT OR REPLACE INTO pending_work (game, task) VALUES (?, ?)", [game_id, task])


def unfinished_games(db: Database) -> list[int]:
    return [game_id for (game_id,) in db.execute("SELECT DISTINCT game FROM pending_work ORDER BY game")]


def of_game(db: Database, game_id: int) -> list[Work]:
    rows = db.execute("SELECT id, task FROM pending_work WHERE game = ? ORDER BY id", [game_id])
    return [Work(work_id, Task(task)) for work_id, task in rows]


def remove(db: Database, work: Work) -> None:
    db.execute("DELETE FROM pending_work WHERE id = ?", [work.id])
