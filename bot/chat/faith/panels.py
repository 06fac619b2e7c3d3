"""Act, the unit, the Act."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.panels import panel
from bot.chat.status import status
from bot.chat.transport.context import Context
from bot.chat.transport.reply import Audience, Button, Reply, Style
from bot.chat.transport.taps import GameTap, game_button, move_button
from bot.dice.chance import percent
from bot.referee import Match
from bot.refusal import Refusal
from bot.reports.markdown import bold, plain
from bot.rules.core.table import Table
from bot.rules.faith.acts import ACTS, Act, Gear
from bot.rules.faith.attempts import Attempt
from bot.rules.faith.eligibility import FaithTester, fits_phase, has_acts, objections, tester, testers, why_not_faithful

TITLE = "🙏 Test of Faith"


def ranked(table: Table, sides: tuple[int, ...]) -> list[tuple[FaithTester, bool]]:
    """Who might test, and whether they can now. Those who can come first, then the rest of the Faithful."""
    timely = {side: [act for act in Act if fits_phase(table, side, act)] for side in sides}
    found = [
        (who, any(not objections(table, who, act) for act in timely[who.piece.side])) for who in testers(table, sides)
    ]
    return sorted(found, key=lambda pair: (not pair[1], bool(why_not_faithful(pair[0], table.step))))


def basis(who: FaithTester) -> str:
    return f"Ld {who.piece.profile.leadership or '?'}" if who.on_leadership else f"size {who.unit.size}"


def _tester(table: Table, piece_id: int, size: int | None = None) -> FaithTester:
    piece = table.present(piece_id)
    unit = table.unit_of(piece)
    if size:
        unit = unit._replace(head=unit.head._replace(models=size - len(unit.joined)))
    return tester(unit, piece)


@dataclass(frozen=True)
class ChooseTester(GameTap):
    page: int = 0

    verb = "acts"

    def is_useful(self, match: Match, sides: Sequence[int]) -> bool:
        pieces = match.game.table.pieces.values()
        return any(piece.side in sides and piece.on_table and has_acts(piece) for piece in pieces)

    async def answer(self, context: Context, match: Match) -> Reply:
        choices = ranked(match.game.table, context.sides(match))
        if not choices:
            raise Refusal("Your side has no Sororitas unit or Faithful character on the table, so it has no Acts.")

        def to_button(choice: tuple[FaithTester, bool]) -> Button:
            who, able = choice
            style = Style.PRIMARY if able else Style.PLAIN
            return game_button(f"{who.piece.name} · {basis(who)}", match, ChooseAct(who.piece.id), style)

        return panel(self, match, TITLE, "Who prays?", choices, to_button)


@dataclass(frozen=True)
class ChooseAct(GameTap):
    piece: int
    size: int | None = None
    using: Gear | None = None

    verb = "test"

    async def answer(self, context: Context, match: Match) -> Reply:
        context.sides(match)
        table, using = match.game.table, self.using
        who = _tester(table, self.piece, self.size)
        legal = [act for act in Act if not objections(table, who, act, using)]
        others = [act for act in Act if act not in legal]

        def to_button(act: Act) -> Button:
            label, style = (
                f"{ACTS[act].name} · {percent(who.chance(act, using))}",
                Style.PRIMARY if act in legal else Style.PLAIN,
            )
            return move_button(label, match, Attempt(self.piece, act, self.size, using), style)

        lines = [f"{bold(who.piece.name)}, {basis(who)}" + (f", with the {using.title()}." if using else ".")]
        if reason := why_not_faithful(who, table.step):
            lines.append(plain(reason))
        else:
            lines += [f"**{ACTS[act].name}** needs {who.need(act)}, {ACTS[act].moment}." for act in legal]
            lines.append(f"{'Any other' if legal else 'No Act fits now. Each'} Act offers to move to its phase.")
        rows = [[*map(to_button, legal)], [*map(to_button, others)], self._options(match, who)]
        return Reply(TITLE, "\n".join(lines), rows, Audience.PANEL, footer=status(match))

    def _options(self, match: Match, who: FaithTester) -> list[Button]:
        options = []
        if who.piece.is_squad:
            options.append(game_button("Change size", match, ChooseSize(self.piece, self.using)))
        for gear in Gear:
            usable = who.bearer(match.game.table, gear) and not (gear is Gear.SIMULACRUM and who.on_leadership)
            if gear is self.using:
                options.append(game_button(f"✓ {gear.title()}", match, ChooseAct(self.piece, self.size), Style.GOOD))
            elif usable:
                options.append(game_button(f"Use {gear.title()}", match, ChooseAct(self.piece, self.size, gear)))
        return [*options, game_button("Back", match, ChooseTester())]


@dataclass(frozen=True)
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
