"""C1: the figures that an attack needs. One that is missing is asked for when first needed, and kept."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any

from bot.refusal import Refusal
from bot.rules.core.corrections import veteran_of
from bot.rules.core.descriptions import figures
from bot.rules.core.game import Entry, Heading, TableEvent
from bot.rules.core.pieces import Piece, Ref
from bot.rules.core.profiles import Profile
from bot.rules.core.refusals import RuleRefusal
from bot.rules.core.ruling import Action, Ruling
from bot.rules.core.table import Table
from bot.rules.core.weapons import WeaponRule
from bot.rules.core.writer import Lines, Writer
from bot.values import copy_with


class Stat(StrEnum):
    """Each is a field of `Profile`."""

    WEAPONS = "weapons"
    WEAPON_SKILL = "weapon_skill"
    BALLISTIC_SKILL = "ballistic_skill"
    STRENGTH = "strength"
    TOUGHNESS = "toughness"
    WOUNDS = "wounds"
    INITIATIVE = "initiative"
    ATTACKS = "attacks"
    LEADERSHIP = "leadership"
    SAVE = "save"

    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


_TO_BE_HURT = (Stat.TOUGHNESS, Stat.WOUNDS, Stat.SAVE)
_TO_STRIKE = (Stat.WEAPON_SKILL, Stat.STRENGTH, Stat.INITIATIVE, Stat.ATTACKS)
_WITH_A_WHOLE_PROFILE = ("invulnerable", "vehicle", "two_weapons", "fearless")


class MissingFigures(Refusal):
    def __init__(self, piece: Piece, stats: Sequence[Stat]) -> None:
        super().__init__(f"The bot does not know the {stats[0].label} of {piece.name}.")
        self.piece, self.stats = piece, stats


def check_known(piece: Piece, stats: Iterable[Stat]) -> None:
    if missing := [stat for stat in stats if getattr(piece.profile, stat) is None]:
        raise MissingFigures(piece, missing)


def check_can_shoot(pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        weapons = piece.profile.weapons
        if weapons is None or any(not gun.is_melee and WeaponRule.TEMPLATE not in gun.rules for gun in weapons):
            check_known(piece, (Stat.WEAPONS, Stat.BALLISTIC_SKILL))


def check_can_be_hurt(pieces: Sequence[Piece]) -> None:
    if not pieces[0].profile.vehicle:
        for piece in pieces:
            check_known(piece, _TO_BE_HURT)


def check_can_fight(pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        if fights(piece):
            check_known(piece, _TO_STRIKE if piece.profile.vehicle else _TO_STRIKE + _TO_BE_HURT)


def fights(piece: Piece) -> bool:
    """Of vehicles, only a walker does."""
    return piece.profile.vehicle is None or piece.profile.weapon_skill is not None


def majority(pieces: Sequence[Piece], stat: Stat) -> int:
    """C4: the figure that most models have, or the higher of two that are as common."""
    models: defaultdict[int, int] = defaultdict(int)
    for piece in pieces:
        models[getattr(piece.profile, stat) or 0] += piece.models
    return max(models, key=lambda value: (models[value], value))


class Supplied(TableEvent, tag="supplied"):
    piece: Ref
    profile: Profile
    given: tuple[str, ...]

    def apply(self, table: Table) -> Table:
        return table.with_piece(self.piece.id, profile=self.profile)

    def heading(self, entry: Entry) -> Heading:
        return Heading("✏️ Figures")

    def tell(self, write: Writer, entry: Entry) -> Lines:
        who = write.plain(write.player(entry.author))
        yield f"{who} gives {write.bold(self.piece.name)}: {write.plain(', '.join(self.given))}."


class Supply(Action):
    """Either side fills in the figures that a piece lacks, and those of its Veteran. None that it has is changed."""

    piece: int
    figures: Profile

    def decide(self, ruling: Ruling) -> None:
        ruling.check_takes_part()
        piece = ruling.table.present(self.piece)
        if not self._gaps(piece.profile):
            raise RuleRefusal(f"The bot has those figures already for {piece.name}. Its player can correct them.")
        for each in filter(None, (piece, veteran_of(ruling.table, piece))):
            if gaps := self._gaps(each.profile):
                given = figures(Profile("", **gaps)) or ["no guns"]
                ruling.record(Supplied(each.ref, copy_with(each.profile, **gaps), tuple(given)))

    def _gaps(self, profile: Profile) -> dict[str, Any]:
        names: list[str] = [stat.value for stat in Stat if getattr(profile, stat) is None]
        if profile.toughness is None and profile.vehicle is None:
            names += [
                name for name in _WITH_A_WHOLE_PROFILE if getattr(self.figures, name) and not getattr(profile, name)
            ]
        return {name: getattr(self.figures, name) for name in names if getattr(self.figures, name) is not None}
