"""The buttons under every public result, so that the newest message is always enough."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.panels import panel
from bot.chat.status import question
from bot.chat.transport.button_ids import Flag
from bot.chat.transport.context import Context
from bot.chat.transport.feature import Feature
from bot.chat.transport.reply import MAX_ROWS, ROW, Button, Reply, Rows, in_rows
from bot.chat.transport.taps import GameTap, game_button
from bot.referee import Match
from bot.refusal import Refusal
from bot.rules.core.table import Exchange


def controls(
    features: Sequence[Feature], match: Match, *extra: Button, spare: int = 0, showing: Exchange | None = None
) -> Rows:
    """The answers to what waits, then any extras, then the standing controls. It leaves `spare` rows free.

    On the message that is `showing` an exchange, that one's answers rewrite the message.
    """
    standing = in_rows([button for feature in features for button in feature.controls(match)])
    waiting = [] if match.game.result else match.game.table.waiting
    if len(waiting) > 1:
        extra = (*extra, game_button(f"All {len(waiting)} waiting…", match, ChooseWaiting()))
    room = MAX_ROWS - spare - len(standing) - len(in_rows(extra))
    answers: Sequence[Button] = []
    if waiting:
        exchange = showing if showing and showing in waiting else match.game.table.locked_by or waiting[0]
        answers = answers_to(features, match, exchange)
        if exchange is showing:
            answers = [in_place(answer) for answer in answers]
        if len(answers) > room * ROW:
            more = game_button("More answers…", match, ChooseAnswer(exchange.id))
            answers = [*answers[: max(room * ROW - 1, 0)], more]
    return [*in_rows(answers), *in_rows(extra), *standing][: MAX_ROWS - spare]


def answers_to(features: Sequence[Feature], match: Match, exchange: Exchange) -> list[Button]:
    return [button for feature in features for button in feature.answers(match, exchange)]


def in_place(button: Button) -> Button:
    """A move whose result rewrites the message that it is on."""
    return button._replace(id=button.id._replace(flags=button.id.flags + Flag.IN_PLACE))


@dataclass(frozen=True)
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


@dataclass(frozen=True)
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


CONTROLS = Feature(taps=[ChooseWaiting, ChooseAnswer])
