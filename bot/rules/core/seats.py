"""Starting a game, and who plays it."""

from collections.abc import Hashable
from typing import NamedTuple

from bot.rules.core.game import Entry, Game, GameEvent, Heading, Player
from bot.rules.core.refusals import Remedy, RuleRefusal
from bot.rules.core.ruling import Action, ButtonAction, Ruling
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with

_PLAYERS = Heading("🪑 Players")


class Started(GameEvent, tag="started"):
    table_dice: bool
    edition: int = 4
    earlier_armies: tuple[int, ...] = ()

    def apply(self, game: Game, entry: Entry) -> Game:
        table = copy_with(game.table, edition=self.edition)
        return copy_with(game, table_dice=self.table_dice, table=table, earlier_armies=self.earlier_armies)

    def heading(self, entry: Entry) -> Heading:
        return Heading("⚔️ A game begins")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        name = write.bold(entry.text) if entry.text else "the game"
        yield f"{write.bold(write.player(entry.author))} opens {name}."
        if self.edition != 4:
            yield f"It is played to the {self.edition}th edition."
        if self.table_dice:
            yield "Dice rolled on the table may be recorded."


class Seated(GameEvent, tag="seated"):
    """A player who is seated by somebody else is only invited."""

    player: int
    side: int

    def apply(self, game: Game, entry: Entry) -> Game:
        player = game.players.get(self.player, Player(self.side, seen=entry.at))
        return game.with_players({**game.players, self.player: copy_with(player, seated=True)})

    def heading(self, entry: Entry) -> Heading:
        return _PLAYERS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        does = "takes" if self.player == entry.author else "is invited to take"
        yield f"{write.bold(write.player(self.player))} {does} side {self.side + 1}."


class Unseated(GameEvent, tag="unseated"):
    player: int

    counts_as_play = False

    def apply(self, game: Game, entry: Entry) -> Game:
        return copy_with(game.with_player(self.player, seated=False), departures=game.departures + 1)

    def heading(self, entry: Entry) -> Heading:
        return _PLAYERS

    def tell(self, write: Writer, entry: Entry) -> Lines:
        yield f"{write.bold(write.player(self.player))} leaves the game."


class Setup(NamedTuple):
    """How a game is to be played."""

    table_dice: bool = False
    edition: int = 4
    earlier_armies: tuple[int, ...] = ()


class Start(Action):
    """Whoever starts a game without a seat in it is its master."""

    sides: tuple[tuple[int, ...], ...]  # the players of each
    setup: Setup

    def decide(self, ruling: Ruling) -> None:
        players = [player for side in self.sides for player in side]
        if players.count(ruling.player) > 1:
            raise RuleRefusal("To keep both sides yourself, start the game without an opponent.")
        if len(set(players)) < len(players):
            raise RuleRefusal("Nobody can be their own opponent. Name two different people.")
        if ruling.player not in players and not ruling.as_master():
            raise RuleRefusal("Only a moderator (Manage Messages) opens a game for others. To play, leave out player.")
        ruling.record(Started(*self.setup))
        for side, its_players in enumerate(self.sides):
            for player in its_players:
                ruling.record(Seated(player, side))


class BecomeMaster(Action):
    """A moderator's first typed command does this too."""

    def decide(self, ruling: Ruling) -> None:
        if not ruling.as_master():
            raise RuleRefusal("A game's master is a moderator (Manage Messages) who has had no seat in it.")
        if ruling.player in ruling.game.masters:
            raise RuleRefusal("You are a master of this game already.")


class TakeSeat(ButtonAction):
    """Ask for a seat, or accept an invitation to one."""

    side: int | None = None

    verb = "seat"
    stale = "the players have changed since"

    def relies_on(self, game: Game) -> Hashable:
        return game.departures

    def decide(self, ruling: Ruling) -> None:
        game = ruling.game
        side = _usual_side(game, ruling.player) if self.side is None else self.side
        accepts = ruling.player in game.invited and game.side_of(ruling.player) == side
        if not accepts:
            _check_seat(ruling, ruling.player, side)
            ruling.needs_consent(game.holders(side) or game.holders(1 - side), side, or_moderator=True)
        ruling.record(Seated(ruling.player, side))


def _usual_side(game: Game, player: int) -> int:
    if player in game.players:
        return game.players[player].side
    only_first_is_empty = game.holders(1) and not game.holders(0)
    return 0 if only_first_is_empty else 1


class LeaveSeat(Action):
    allowed_when_full = True

    def decide(self, ruling: Ruling) -> None:
        side = ruling.own_side()
        is_last = ruling.game.holders(side) + ruling.game.holders(1 - side) == [ruling.player]
        if is_last and not ruling.game.masters:
            raise RuleRefusal("You are the last player. Let someone join first, or close the game.", Remedy.END_GAME)
        ruling.record(Unseated(ruling.player))


class Replace(Action):
    old: int
    new: int

    def decide(self, ruling: Ruling) -> None:
        side = ruling.game.side_of(self.old)
        if side is None:
            raise RuleRefusal("The player to replace is not in this game. The board shows who is.")
        if not ruling.request.actor.moderator:
            raise RuleRefusal("Only a moderator (Manage Messages) replaces a player. Or they can join, and you leave.")
        _check_seat(ruling, self.new, side)
        ruling.record(Unseated(self.old))
        ruling.record(Seated(self.new, side))


def _check_seat(ruling: Ruling, player: int, side: int) -> None:
    known = ruling.game.players.get(player)
    who = "You have" if player == ruling.player and not ruling.request.agreed_by else "That player has"
    if known and known.seated:
        raise RuleRefusal(f"{who} a seat in this game already.")
    if known and known.side != side:
        raise RuleRefusal(f"{who} played for the other side, and nobody changes sides in play.")
