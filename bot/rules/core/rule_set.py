from bot.rules.core import (
    attachments,
    corrections,
    ending,
    exchanges,
    game,
    losses,
    marks,
    muster,
    phases,
    returns,
    rolls,
    ruling,
    score,
    seats,
    secrets,
    stores,
    undo,
)

CORE = ruling.RuleSet(
    actions=(
        seats.TakeSeat, ending.End, undo.Undo, phases.GiveFirstTurn, phases.ChangePhase, exchanges.Drop, muster.Muster,
        attachments.Join, attachments.Leave, returns.Return, marks.SetMark, score.Score,
        losses.Casualty, losses.Wound, losses.Destroy, losses.Flee,
    ),
    events=(
        seats.Started, seats.Seated, seats.Unseated, ending.Ended, undo.Undone, ruling.Agreed, ruling.Overruled,
        game.ByMaster, phases.FirstTurnGiven, phases.PhaseBegan, exchanges.Continued, exchanges.Dropped,
        muster.Mustered, attachments.Joined, attachments.Left, returns.Returned, marks.Marked, marks.Unmarked,
        corrections.Edited, corrections.Removed, corrections.Resized, corrections.Adjusted, stores.Changed,
        score.Scored, losses.Wounded, losses.Slain, losses.Fled, rolls.Rolled, rolls.RolledOff, rolls.Noted,
        secrets.WasSealed,
    ),
    answers={phases.PhaseBegan: marks.end_lapsed_marks},
)  # fmt: skip
