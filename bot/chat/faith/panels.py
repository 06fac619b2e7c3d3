"""Act, the unit, the Act."""

from collections.abc import Collection

from bot.chat.panels import panel
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.offers import ASKS_FIRST
from bot.chat.transport.refusals import refused
from bot.chat.transport.reply import Audience, Button, Line, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.dice.chance import percent
from bot.match import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.rules.core.table import Table
from bot.rules.faith.acts import ACTS, Act, Gear
from bot.rules.faith.attempts import Attempt
from bot.rules.faith.eligibility import (
    FaithTester,
    default_gear,
    lack_of_means,
    may_attempt,
    simulacrum_objection,
    tester,
    testers,
    why_not_faithful,
    why_not_now,
)
from bot.values import copy_with

TITLE = "🙏 Test of Faith"


def ranked(table: Table, sides: tuple[int, ...]) -> list[tuple[FaithTester, bool]]:
    """Who might test, and whether they can now. Those who can come first, then the rest of the Faithful."""
    found = [
        (who, any(may_attempt(table, who, act, default_gear(table, who.piece.side)) for act in Act))
        for who in testers(table, sides)
    ]
    return sorted(found, key=lambda pair: (not pair[1], bool(why_not_faithful(pair[0], table.step))))


def basis(who: FaithTester) -> str:
    return f"Ld {who.piece.profile.leadership or '?'}" if who.on_leadership else f"size {who.unit.size}"


def _tester(table: Table, piece_id: int, size: int | None = None) -> FaithTester:
    piece = table.present(piece_id)
    unit = table.unit_of(piece)
    if size:
        unit = copy_with(unit, head=copy_with(unit.head, models=size - len(unit.joined)))
    return tester(unit, piece)


class ChooseTester(GameTap):
    page: int = 0

    verb = "acts"
    in_any_game = True

    def useful_to(self, match: Match) -> Collection[int]:
        return match.game.table.in_play.with_acts

    async def answer(self, context: Context, match: Match) -> Reply:
        table = match.game.table
        choices = ranked(table, context.sides(match))
        if not choices:
            raise Refusal("Your side has no Sororitas unit or Faithful character on the table, so it has no Acts.")
        text = "Who takes the test? Blue can attempt an Act in this phase."
        if not any(table.faith_points[who.piece.side] for who, _ in choices):
            choices = [(who, able) for who, able in choices if who.bearer(table, Gear.LITANIES)]
            way_out = "Litanies of Faith need none. Who uses them?" if choices else "Martyrdom returns some."
            text = f"An Act costs 1 Faith Point, and the pool is empty. {way_out}"

        def to_button(choice: tuple[FaithTester, bool]) -> Button:
            who, able = choice
            label = f"{who.piece.name} · {'not Faithful' if why_not_faithful(who, table.step) else basis(who)}"
            using = default_gear(table, who.piece.side) if who.bearer(table, Gear.LITANIES) else None
            return game_button(
                label, match, ChooseAct(who.piece.id, None, using), Style.PRIMARY if able else Style.PLAIN
            )

        return panel(self, match, TITLE, text, choices, to_button)


class ChooseAct(GameTap):
    piece: int
    size: int | None = None
    using: Gear | None = None
    to_overrule: bool = False  # show the Acts of a unit that is not Faithful

    verb = "test"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table, using = match.game.table, self.using
        who = _tester(table, self.piece, self.size)
        text = f"{bold(who.piece.name)}, {basis(who)}" + (f", with the {using.title()}." if using else ".")
        lines, options = [], self._options(match, who)
        faithless = why_not_faithful(who, table.step)
        if lack := lack_of_means(table, who, using):
            text += f"\n{refused(lack).text}"
        elif faithless and not self.to_overrule:
            text += f"\n{plain(faithless)}"
            options = [game_button("Overrule…", match, copy_with(self, to_overrule=True))]
        else:
            text += " No test, and no point spent." if using is Gear.LITANIES else " A test costs 1 Faith Point."
            acts = sorted(Act, key=lambda act: not may_attempt(table, who, act, using))
            lines = [self._line(match, who, act) for act in acts]
        rows = [[*options, game_button("Back", match, ChooseTester())]]
        return Reply(TITLE, text, rows, Audience.PANEL, footer=status(match), lines=lines)

    def _line(self, match: Match, who: FaithTester, act: Act) -> Line:
        table, rule, using = match.game.table, ACTS[act], self.using
        attempt, chance = Attempt(self.piece, act, self.size, using), percent(who.chance(act, using))
        effect = f"**{rule.name}**: {rule.gist}."
        need = "" if using is Gear.LITANIES else f" Needs {who.need(act)} ({chance})."
        if may_attempt(table, who, act, using):
            button = move_button(f"{rule.name} · {chance}", match, attempt, Style.PRIMARY)
            return Line(f"{effect}{need}\n-# Take it {rule.moment}.", button)
        button = move_button(f"{rule.name}{ASKS_FIRST}", match, attempt)
        return Line(f"{effect}\n-# {why_not_now(table, who, act, using)}{need}", button)

    def _options(self, match: Match, who: FaithTester) -> list[Button]:
        table, options = match.game.table, []
        if who.piece.is_squad and not lack_of_means(table, who, self.using):
            options.append(game_button("Change size", match, ChooseSize(self.piece, self.using)))
        for gear in Gear:
            spent = gear is Gear.SIMULACRUM and simulacrum_objection(table, who)
            if gear is self.using:
                options.append(game_button(f"✓ {gear.title()}", match, copy_with(self, using=None), Style.GOOD))
            elif not spent and not lack_of_means(table, who, gear):
                options.append(game_button(f"Use {gear.title()}", match, copy_with(self, using=gear)))
        return options


class ChooseSize(GameTap):
    piece: int
    using: Gear | None = None
    page: int = 0

    verb = "size"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        unit = _tester(match.game.table, self.piece).unit

        def to_button(size: int) -> Button:
            return game_button(str(size), match, ChooseAct(self.piece, size, self.using))

        text = f"How many models has {bold(unit.head.name)} now, counting characters and its Priest?"
        return panel(self, match, TITLE, text, range(unit.full_size, unit.least_size - 1, -1), to_button)
