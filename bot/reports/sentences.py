"""Events as Markdown sentences, written once for announcements, the board, the log and the battle report."""

from collections.abc import Iterator
from functools import singledispatch

from bot.dice.chance import percent
from bot.dice.cup import Roll
from bot.phrasing import counted, listed
from bot.reports.markdown import bold, fit, plain
from bot.reports.profiles import figures, traits
from bot.rules import events as ev
from bot.rules.core.profiles import Kind
from bot.rules.entries import Entry
from bot.rules.five_acts import ACTS, Gear, Need
from bot.rules.forces import STORE_NAMES
from bot.rules.log import PlayerNames
from bot.rules.turns import phase_at, turn_at

Lines = Iterator[str]


class Aside(str):
    """A line that helps at the table, and that the log can do without."""


def lines(entry: Entry, company: PlayerNames) -> list[str]:
    return [line for event in entry.events for line in _tell(event, entry, company)]


def lead(entry: Entry) -> ev.Event:
    """The event that the entry is about, past any moving on or correcting on the way."""
    on_the_way = (ev.PhaseBegan, ev.Resized, ev.Overruled, ev.AttackDropped)
    return next((event for event in entry.events if not isinstance(event, on_the_way)), entry.events[0])


def headline(entry: Entry, company: PlayerNames) -> str:
    return next(_tell(lead(entry), entry, company))


def summary(entry: Entry, company: PlayerNames, limit: int, *, undone: bool = False) -> str:
    """The entry as one paragraph."""
    text = fit([line for line in lines(entry, company) if not isinstance(line, Aside)], limit, " ")
    return f"~~{text}~~ (undone)" if undone else text


def moment(step: int, side: int, company: PlayerNames) -> str:
    """A phase, as plain text."""
    return f"Turn {turn_at(step)} · {company.side(side)} · {phase_at(step).title()}"


def result(ended: ev.Ended, company: PlayerNames) -> str:
    if ended.winner is not None:
        return f"Victory for {bold(company.side(ended.winner))}."
    return "Abandoned, with no result." if ended.abandoned else "A draw."


def _names(pieces: tuple[ev.Ref, ...]) -> str:
    return listed([bold(piece.name) for piece in pieces])


def _source(roll: Roll) -> str:
    return " (table dice)" if roll.table else ""


def _label(entry: Entry) -> str:
    return f" ({plain(entry.text)})" if entry.text else ""


def _faces(rolls: tuple[Roll, ...]) -> str:
    """The faces, where there are few enough to read."""
    faces = [str(face) for roll in rolls for face in roll.faces]
    return f" ({' '.join(faces)})" if 1 < len(faces) <= 20 else ""


@singledispatch
def _tell(event: object, entry: Entry, company: PlayerNames) -> Lines:
    raise NotImplementedError(type(event))


@_tell.register
def _(event: ev.Started, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(entry.author))} opens {bold(entry.text) if entry.text else 'the game'}."
    if event.table_dice:
        yield "Dice rolled on the table may be recorded."


@_tell.register
def _(event: ev.Seated, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(event.player))} takes side {event.side + 1}."


@_tell.register
def _(event: ev.Unseated, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(event.player))} leaves the game."


@_tell.register
def _(event: ev.Agreed, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{plain(company.name(event.player))} agreed."


@_tell.register
def _(event: ev.Overruled, entry: Entry, company: PlayerNames) -> Lines:
    yield f"⚠️ **Overruled** by {plain(company.name(entry.author))}: {plain(' '.join(event.objections))}"


@_tell.register
def _(event: ev.Undone, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(entry.author))} takes back entry {event.entry}."


@_tell.register
def _(event: ev.Noted, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(entry.author))} writes: {plain(entry.text) or '(removed)'}"


@_tell.register
def _(event: ev.Ended, entry: Entry, company: PlayerNames) -> Lines:
    yield result(event, company)
    how = {"conceded": "conceded", "moderator": "ended it as a moderator", "corrected": "corrected it as a moderator"}
    yield f"{plain(company.name(entry.author))} {how.get(event.how, 'ended the game')}."


@_tell.register
def _(event: ev.Mustered, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.side(event.side))} musters {counted(len(event.pieces), 'piece')}."
    # Not a Markdown list, whose last item would take in the lines after it.
    yield from (Aside(f"• {line}") for line in roster(event))


def roster(event: ev.Mustered) -> list[str]:
    """How each piece was read."""
    sizes = {piece.id: piece.profile.models for piece in event.pieces}
    for piece in event.pieces:
        if piece.unit and piece.unit.id in sizes:
            sizes[piece.unit.id] += 1

    def line(piece: ev.Enlisted) -> str:
        profile, unit = piece.profile, piece.unit
        size = [f"size {sizes[piece.id]}"] if profile.kind is Kind.SQUAD else []
        joins = [f"with {unit.name}"] if unit and not profile.name.startswith(unit.name) else []
        about = plain(", ".join(size + traits(profile) + joins))
        return f"{bold(profile.name)}: {about}" if about else bold(profile.name)

    return [line(piece) for piece in event.pieces]


@_tell.register
def _(event: ev.Edited, entry: Entry, company: PlayerNames) -> Lines:
    name = event.profile.name
    yield f"{bold(event.piece.name)} is {'corrected' if name == event.piece.name else f'now {bold(name)}'}."
    if event is entry.events[0] and (about := figures(event.profile) + traits(event.profile)):
        yield Aside(plain(", ".join(about)))


@_tell.register
def _(event: ev.Removed, entry: Entry, company: PlayerNames) -> Lines:
    yield f"Taken out of the game: {_names(event.pieces)}."


@_tell.register
def _(event: ev.Returned, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.piece.name)} returns to the table."


@_tell.register
def _(event: ev.Joined, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.character.name)} joins {bold(event.unit.name)}."
    if event.dims_the_light:
        yield "The squad is not Fearless while it has a character who lacks the Light."


@_tell.register
def _(event: ev.Left, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.character.name)} is no longer with {bold(event.unit.name)}."


@_tell.register
def _(event: ev.Resized, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{plain(event.squad.name)}: size {event.size_before} → **{event.size}**."


@_tell.register
def _(event: ev.Changed, entry: Entry, company: PlayerNames) -> Lines:
    owner = event.piece.name if event.piece else company.side(event.side)
    yield f"{plain(owner)}: {STORE_NAMES[event.store]} {event.before} → **{event.after}**."


@_tell.register
def _(event: ev.Adjusted, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(company.name(entry.author))} makes a correction" + (f": “{plain(entry.text)}”" if entry.text else ".")


@_tell.register
def _(event: ev.FirstTurnGiven, entry: Entry, company: PlayerNames) -> Lines:
    yield f"The first turn goes to {bold(company.side(event.side))}."


@_tell.register
def _(event: ev.PhaseBegan, entry: Entry, company: PlayerNames) -> Lines:
    phase = phase_at(event.step).title()
    yield f"**{phase}** begins for {bold(company.side(event.side))}, turn {turn_at(event.step)}."
    for act, rule in ACTS.items() if event.lapsed else ():
        if units := [plain(lapsed.unit) for lapsed in event.lapsed if lapsed.act is act]:
            yield f"{rule.name} ends for {listed(units)}."


@_tell.register
def _(event: ev.Tested, entry: Entry, company: PlayerNames) -> Lines:
    rule, roll = ACTS[event.act], event.roll
    yield f"{bold(event.unit.name)} {'passes' if event.passed else 'fails'} **{rule.name}**."
    if roll is None:
        yield f"Size {event.size}. Litanies of Faith: no test, and no point spent."
    else:
        need = Need(event.leadership, under=True) if event.leadership else Need.by_size(event.act, event.size)
        basis = f"Leadership {event.leadership}" if event.leadership else f"Size {event.size}"
        yield f"{basis} needs {need} ({percent(event.chance)})."
        kept = list(roll.faces)
        spare = ""
        if event.using is Gear.SIMULACRUM:
            kept.remove(dropped := sum(kept) - need.total(kept))
            spare = f"; the Simulacrum drops a {dropped}"
        yield f"Rolled {kept[0]} + {kept[1]} = **{sum(kept)}**{spare}{_source(roll)}."
    if event.passed:
        yield from _effect(event)


def _effect(event: ev.Tested) -> Lines:
    rule = ACTS[event.act]
    own = next((figure.value for figure in event.figures if figure.name == event.unit.name), None)
    yield Aside(f"**{rule.effect.format(own or rule.unknown_figure)}.**")
    for figure in event.figures[bool(own) : 4]:
        yield Aside(f"{plain(figure.name)}: {rule.effect[0].lower()}{rule.effect[1:].format(figure.value)}.")
    if event.leadership and len(event.covers) < event.size:
        yield Aside("It covers her alone.")
    lasts = "Until its next Movement" if rule.until_own_movement else "This phase"
    yield Aside(f"*{lasts}; tested {rule.moment}.*")


@_tell.register
def _(event: ev.Slain, entry: Entry, company: PlayerNames) -> Lines:
    others = tuple(piece for piece in event.fallen if piece != event.unit)
    if event.size and event.count == len(others):
        yield f"{_names(others)} is slain, leaving {plain(event.unit.name)} at size **{event.size}**."
        others = ()
    elif event.size:
        yield f"{bold(event.unit.name)} loses {counted(event.count, 'model')}: size **{event.size}**."
    else:
        yield f"{bold(event.unit.name)} is {'slain' if event.count == 1 and not others else 'destroyed'}."
    if others:
        yield f"Among the fallen: {_names(others)}."
    if event.stays_faithful:
        yield Aside("The unit is Faithful at least until this phase ends.")


@_tell.register
def _(event: ev.Fled, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{_names(event.pieces)} {'flees' if len(event.pieces) == 1 else 'flee'} the table."
    if event.faithful:
        yield Aside("Fleeing returns no points.")


@_tell.register
def _(event: ev.Martyred, entry: Entry, company: PlayerNames) -> Lines:
    gives = {
        None: f"returns {counted(event.points, 'Faith Point')}",
        "already": "has fallen before, and returns nothing",
        "forsaken": "returns nothing, since Celestine fell",
    }
    yield f"Martyrdom: {bold(event.piece.name)} {gives[event.withheld]}."


@_tell.register
def _(event: ev.SaintFell, entry: Entry, company: PlayerNames) -> Lines:
    yield f"The loss of {bold(event.piece.name)} costs D6 Faith Points: **{event.roll.faces[0]}**{_source(event.roll)}."
    if event.forsaken:
        yield "That is more than the pool held, so martyrdom returns nothing from now on."


@_tell.register
def _(event: ev.PowerCast, entry: Entry, company: PlayerNames) -> Lines:
    at = f" at {bold(event.target.name)}" if event.target else ""
    yield f"{bold(event.caster.name)} casts {bold(event.power)}{at}."


@_tell.register
def _(event: ev.Resisted, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.hero.name)} resists {bold(event.power)} with {event.faith} Faith ({percent(event.chance)})."
    bonus = f"{event.roll.faces[0]} + {event.faith - 1} = " if event.faith > 1 else ""
    yield f"Faith rolls {bonus}**{event.faith_total}**, Affinity **{event.affinity_total}**{_source(event.roll)}."


@_tell.register
def _(event: ev.DestinySpent, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.piece.name)} spends {event.points} Destiny."
    yield f"Faith **{event.faith_total}**, Affinity **{event.affinity_total}**."


@_tell.register
def _(event: ev.Settled, entry: Entry, company: PlayerNames) -> Lines:
    how = {"unopposed": " unopposed", "declined": " unresisted", "conceded": ", the roll conceded", "rolled": ""}
    yield f"{bold(event.power)} {'is negated' if event.negated else 'takes effect'}{how[event.how]}."
    if event.for_absentee:
        yield f"{plain(company.name(entry.author))} answered for the absent player."


@_tell.register
def _(event: ev.Invoked, entry: Entry, company: PlayerNames) -> Lines:
    yield f"{bold(event.hero.name)} invokes {bold(event.action)}."


@_tell.register
def _(event: ev.Rolled, entry: Entry, company: PlayerNames) -> Lines:
    who = plain(company.name(entry.author))
    yield f"{who} rolls {plain(event.dice)}{_label(entry)}: {bold(event.answer)}{_faces(event.rolls)}."


@_tell.register
def _(event: ev.RolledOff, entry: Entry, company: PlayerNames) -> Lines:
    totals = " against ".join(" then ".join(map(str, rounds)) for rounds in event.totals)
    yield f"{plain(company.name(entry.author))} calls a roll-off on {plain(event.dice)}: {totals}."


@_tell.register
def _(event: ev.AttackRolled, entry: Entry, company: PlayerNames) -> Lines:
    attack = event.attack
    scored, rolled = {
        "hit": (counted(attack.hits, "hit"), attack.chain.count),
        "wound": (counted(attack.wounds or 0, "wound"), attack.hits),
        "save": (counted(attack.unsaved or 0, "unsaved wound"), attack.wounds),
    }[event.stage]
    at = f" on {bold(attack.target.name)}" if attack.target else ""
    yield f"{bold(attack.unit.name)}{_label(entry)} scores **{scored}**{at}."
    yield Aside(event.working) if event.working else f"{rolled} to {event.stage} on {event.needs}{_faces(event.rolls)}."
    if event.stage == "wound" and attack.sixes:
        yield f"Divine Guidance: no armour save against **{counted(attack.sixes, 'wounding 6')}**."


@_tell.register
def _(event: ev.AttackDropped, entry: Entry, company: PlayerNames) -> Lines:
    yield f"The unfinished attack by {plain(event.unit.name)} is dropped."


@_tell.register
def _(event: ev.TollTaken, entry: Entry, company: PlayerNames) -> Lines:
    yield from ()  # the losses say it all
