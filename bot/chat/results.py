"""The public announcement of an entry."""

from bot.chat.controls import controls
from bot.chat.status import awaited, status
from bot.chat.transport.button_ids import link, move
from bot.chat.transport.reply import MAX_TEXT, Audience, Button, Reply, Style, Tone, button
from bot.dice.cup import seal
from bot.phrasing import counted, listed
from bot.referee import Outcome
from bot.reports import sentences
from bot.reports.markdown import fit, plain
from bot.rules import actions as do
from bot.rules import events as ev
from bot.rules.acts import open_acts
from bot.rules.entries import Entry
from bot.rules.five_acts import ACTS
from bot.rules.turns import phase_at, player_turn_at, turn_at

SILENCE = 60 * 60  # seconds after which a player is told that their turn has begun

_TITLES: dict[type, tuple[str, Tone]] = {
    ev.Started: ("⚔️ A game begins", Tone.PLAIN),
    ev.Seated: ("🪑 Players", Tone.PLAIN),
    ev.Unseated: ("🪑 Players", Tone.PLAIN),
    ev.Ended: ("🏁 The game is over", Tone.PLAIN),
    ev.Undone: ("↩️ Undone", Tone.QUIET),
    ev.Noted: ("📜 Note", Tone.QUIET),
    ev.Mustered: ("📯 Muster", Tone.PLAIN),
    ev.Returned: ("📯 Back on the table", Tone.PLAIN),
    ev.Joined: ("👥 Characters", Tone.PLAIN),
    ev.Left: ("👥 Characters", Tone.PLAIN),
    ev.Edited: ("✏️ Correction", Tone.QUIET),
    ev.Removed: ("✏️ Correction", Tone.QUIET),
    ev.Adjusted: ("✏️ Correction", Tone.QUIET),
    ev.FirstTurnGiven: ("⏩ First turn", Tone.QUIET),
    ev.Slain: ("💀 Losses", Tone.PLAIN),
    ev.Fled: ("🏳️ Fled", Tone.PLAIN),
    ev.PowerCast: ("🔮 A power is cast", Tone.WAITING),
    ev.Resisted: ("🔮 Opposed roll", Tone.WAITING),
    ev.DestinySpent: ("🔮 Destiny turns the roll", Tone.WAITING),
    ev.Invoked: ("✨ Faith action", Tone.GOOD),
}


def announcement(outcome: Outcome) -> Reply:
    entry, match, _ = outcome
    lead, contest = sentences.lead(entry), match.game.table.contest
    title, tone = _title(entry, lead)
    closing = _closing(outcome, lead)
    if contest and not match.game.result:
        closing.append(awaited(match, contest))
    text = fit(sentences.lines(entry, match.company), MAX_TEXT - sum(len(line) + 1 for line in closing))
    return Reply(
        title,
        "\n".join([text, *closing]),
        controls(match, *_extras(outcome, lead)),
        Audience.PUBLIC,
        tone,
        byline=match.company.name(entry.author),
        footer="" if match.game.result else status(match),
        ping=[match.people[player].user for player in _who_must_answer(outcome, lead) if player != entry.author],
    )


def _title(entry: Entry, lead: ev.Event) -> tuple[str, Tone]:
    match entry.find(ev.Settled) or lead:
        case ev.Settled(negated=True):
            return "🛡️ Power negated", Tone.GOOD
        case ev.Settled(how=how):
            return "💥 Power takes effect", Tone.PLAIN if how == "unopposed" else Tone.BAD
        case ev.Tested(passed=passed):
            return ("✅ Test of Faith passed", Tone.GOOD) if passed else ("❌ Test of Faith failed", Tone.BAD)
        case ev.PhaseBegan(step):
            return f"⏩ Turn {turn_at(step)}: {phase_at(step).title()}", Tone.QUIET
        case ev.AttackRolled(stage):
            return {"hit": "🎯 To hit", "wound": "🩸 To wound", "save": "🛡️ Saves"}[stage], Tone.PLAIN
        case ev.Slain() if entry.find(ev.Martyred):
            return "🕯️ Martyrdom", Tone.PLAIN
    return _TITLES.get(type(lead), ("🎲 Dice", Tone.PLAIN))


def _closing(outcome: Outcome, lead: ev.Event) -> list[str]:
    """What the announcement adds to the log's own words."""
    _, match, before = outcome
    table, company = match.game.table, match.company
    match lead:
        case ev.Started():
            return [
                "Tap **Muster** to put an army on the table.",
                f"\nThe dice are sealed with this hash, and can be checked when the game ends:\n`{seal(match.seed)}`",
            ]
        case ev.Ended():
            return [f"\nThe dice seed, for checking an export:\n`{match.seed}`"]
        case ev.Undone():
            return [f"~~{sentences.summary(before.past[-1].entry, company, 1500)}~~"]
        case ev.PhaseBegan():
            open_now = ((side, open_acts(table, side)) for side in table.sides_with_pools)
            return [
                f"{plain(company.side(side))} can attempt {listed([ACTS[act].name for act in acts], 'or')}."
                for side, acts in open_now
                if acts
            ]
    return []


def _extras(outcome: Outcome, lead: ev.Event) -> list[Button]:
    match = outcome.match
    table, extras = match.game.table, []
    if isinstance(lead, ev.Started | ev.Unseated) and not (match.game.holders(0) and match.game.holders(1)):
        extras.append(button("Join the game", link("seat", match.id), Style.PRIMARY))
    if isinstance(lead, ev.Mustered) and not table.begun:
        other = 1 - table.first
        extras.append(move(f"First turn: {match.company.side(other)}", match, do.GiveFirstTurn(other)))
    if isinstance(lead, ev.AttackRolled) and (target := lead.attack.target) and (losses := lead.attack.unsaved):
        label = f"{target.name} loses {counted(losses, 'model')}"
        extras.append(move(label, match, do.TakeToll(target.id, losses), Style.DANGER))
    return extras


def _who_must_answer(outcome: Outcome, lead: ev.Event) -> list[int]:
    entry, match, before = outcome
    game, table = match.game, match.game.table
    if game.result:
        return []
    if table.contest and table.contest != before.table.contest:
        return game.holders(table.contest.awaited)
    if isinstance(lead, ev.AttackRolled) and lead.stage == "wound" and lead.attack.unsaved is None:
        return game.holders(1 - lead.attack.side)
    if player_turn_at(table.step) > player_turn_at(before.table.step):
        return [player for player in game.holders(table.active) if entry.at - game.players[player].seen >= SILENCE]
    return []
