"""The buttons under every public result, so that the newest message is always enough."""

from collections.abc import Sequence

from bot.chat.panels import panel
from bot.chat.status import question, questions
from bot.chat.transport.button_ids import Flag
from bot.chat.transport.context import Context
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import MAX_ROWS, ROW, Button, Reply, Rows, Style, in_rows
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.match import Match
from bot.refusal import Refusal
from bot.rules.core.phases import ChangePhase
from bot.rules.core.table import Exchange
from bot.rules.core.undo import Undo
from bot.values import copy_with

_PHONE_ROW = 4  # short labels that fit across a phone
_LIKELIEST_ANSWERS = 5
_AFTER_A_ROLL = ("dice", "attackers", "phase")  # the verbs of Dice, Attack and Next phase


def controls(
    features: Sequence[Feature], match: Match, *extra: Button, spare: int = 0, showing: Exchange | None = None
) -> Rows:
    """The answers to what waits, then any extras, then the standing controls. It leaves `spare` rows free.

    On the message that is `showing` an exchange, that one's answers rewrite the message.
    """
    standing = _standing(features, match)
    waiting = [] if match.game.result else match.game.table.waiting
    if waiting and (lock := match.game.table.locked_by):  # play waits for it, so little else is likely
        likely = [*answers_to(features, match, lock)[:_LIKELIEST_ANSWERS], *extra, *_with_verbs(standing, [Undo.verb])]
        return in_rows([*likely, _more(match)], _PHONE_ROW)
    if len(waiting) > 1:
        extra = (*extra, game_button(f"All {len(waiting)} waiting…", match, ChooseWaiting()))
    standing_rows = in_rows(standing, _PHONE_ROW if len(standing) <= 2 * _PHONE_ROW else ROW)
    rows = in_rows(extra) + standing_rows
    if waiting:
        room = MAX_ROWS - spare - len(rows)
        exchange = showing if showing and showing in waiting else waiting[0]
        answers = answers_to(features, match, exchange)
        if exchange is showing:
            answers = [in_place(answer) for answer in answers]
        if len(answers) > room * ROW:
            more = game_button("More answers…", match, ChooseAnswer(exchange.id))
            answers = [*answers[: max(room * ROW - 1, 0)], more]
        rows = in_rows(answers) + rows
    return rows[: MAX_ROWS - spare]


def controls_after_a_roll(features: Sequence[Feature], match: Match, *extra: Button) -> Rows:
    """A plain roll changes nothing in the game, so it has one row, and the rest is behind More."""
    likely = [*extra]
    if waiting := match.game.table.waiting:
        lock = match.game.table.locked_by
        tap = ChooseAnswer((lock or waiting[0]).id) if lock or len(waiting) == 1 else ChooseWaiting()
        likely.append(game_button("Answer…", match, tap, Style.PRIMARY))
    likely += _with_verbs(_standing(features, match), _AFTER_A_ROLL[:1] if waiting else _AFTER_A_ROLL)
    return [[*likely[: ROW - 1], _more(match)]]


def _standing(features: Sequence[Feature], match: Match) -> list[Button]:
    game, menus, moves = match.game, _menus(features, match), []
    if not game.result and not game.table.locked_by:
        moves.append(move_button("Next phase", match, ChangePhase()))
    if not game.result and game.past:
        moves.append(move_button("Undo", match, Undo()))
    return [*menus[:-1], *moves, menus[-1]]  # Board stays at the end


def _menus(features: Sequence[Feature], match: Match) -> Sequence[Button]:
    """They depend only on who is playing, what is on the table, and whether an opposed roll holds up play."""
    table = match.game.table
    depends_on = table.in_play, table.locked_by is None
    return match.remembered("menus", depends_on, lambda: [menu for each in features for menu in each.menus(match)])


def _with_verbs(buttons: Sequence[Button], verbs: Sequence[str]) -> list[Button]:
    by_verb = {button.id.payload.verb: button for button in buttons}
    return [by_verb[verb] for verb in verbs if verb in by_verb]


def _more(match: Match) -> Button:
    return game_button("More…", match, ShowControls())


def answers_to(features: Sequence[Feature], match: Match, exchange: Exchange) -> list[Button]:
    return [button for feature in features for button in feature.answers(match, exchange)]


def in_place(button: Button) -> Button:
    """A move whose result rewrites the message that it is on."""
    return copy_with(button, id=copy_with(button.id, flags=button.id.flags + Flag.IN_PLACE))


class ShowControls(GameTap):
    """All of them, for a message that has room only for the likeliest."""

    page: int = 0

    verb = "controls"

    async def answer(self, context: Context, match: Match) -> Reply:
        waiting = [] if match.game.result else match.game.table.waiting
        buttons = _standing(context.features, match)
        if len(waiting) > 1:
            buttons.append(game_button(f"All {len(waiting)} waiting…", match, ChooseWaiting()))
        if waiting:
            buttons += answers_to(context.features, match, match.game.table.locked_by or waiting[0])
        return panel(self, match, "🎛️ Controls", "\n".join(questions(match)), buttons, lambda button: button)


class ChooseWaiting(GameTap):
    page: int = 0

    verb = "waiting"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        waiting = list(enumerate(match.game.table.waiting, 1))

        def to_button(numbered: tuple[int, Exchange]) -> Button:
            place, exchange = numbered
            return game_button(f"{place}. {exchange.name.removeprefix('the ')}", match, ChooseAnswer(exchange.id))

        text = "The oldest comes first. Which one?" if waiting else "Nothing is waiting."
        return panel(self, match, "⏳ Waiting", text, waiting, to_button)


class ChooseAnswer(GameTap):
    exchange: int
    page: int = 0

    verb = "answers"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        exchange = next((each for each in match.game.table.waiting if each.id == self.exchange), None)
        if exchange is None:
            raise Refusal("That is no longer waiting for an answer.")
        answers = answers_to(context.features, match, exchange)
        return panel(self, match, "⏳ Waiting", question(match, exchange), answers, lambda answer: answer)


CONTROLS = Feature(taps=[ShowControls, ChooseWaiting, ChooseAnswer])
