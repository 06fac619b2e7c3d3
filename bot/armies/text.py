"""Army text: telling a list's entries from its headings, bullets and totals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.armies.entries import read_entry
from bot.armies.heads import read_head
from bot.armies.known import mentioned_in, mistaken_for
from bot.armies.lists import ArmyList, Entry, blaming, check_pieces, enlist
from bot.armies.phrases import COST, MAX_LINE, RunTogether, cut, outside_quotes
from bot.armies.vocabulary import meant, read_traits, stray_trait, trait_phrases
from bot.armies.words import quote, shorten, stems, tidy, visible
from bot.names import name_key
from bot.refusal import Refusal
from bot.rules.core.profiles import Kind

__all__ = ["MAX_TEXT", "RunTogether", "read_army"]

MAX_TEXT = 40_000
_ARMY_COST = 500  # a first line that costs this much is the army's title

_SLOTS = (
    r"(?:hqs?|headquarters|elites?|troops?|fast attack|heavy support|(?:dedicated )?transports?|allies|retinues?"
    r"|characters|heroes|lords?(?: of war)|core|flyers|fortifications)(?: choices?)?"
)
_DOTS = "•◦‣⁃·▪▫■□●○►▸➤→☐✓✔"
_BULLET = re.compile(rf"(?:(?:[-–—{_DOTS}]+|[*+>o] |#?\d{{1,3}}[.)](?!\d)|#\d{{1,3}} |[a-z][.)] |\[[ x]\]) ?)+")
_RULE = re.compile(r"[-–—=_*~#+.,;:`|─━═ ]*|```\w+")
_TRIM = r"[-–—=_*~#+:\[\]() ]*"
_SLOT = re.compile(rf"{_TRIM}{_SLOTS}(?: \d)?{_TRIM}(?:(?:{COST}|(?<=[(\[])[\d/-]+){_TRIM})?", re.I)
_SLOT_LABEL = re.compile(rf"\**(?:\[{_SLOTS}\]|{_SLOTS}(?: ?\d)?\**(?::| [-–—]))\** ?", re.I)
_REMARK = re.compile(
    r"#+ |//|(?:army(?: name| list)?|list|title|player|faction|date|notes?):|(==+|--+|~~+) ?\w.*\1$", re.I
)
_TOTAL = re.compile(
    r"\W*(?:(?:(?:grand|army|sub|points|list) ?)?totals?(?: (?:army|roster|cost|models|faith|points|pts))*"
    r"|(?:faith )?points:|models:|(?=\d[\d,./ ]*p))(?:[\W\d]|pts?|points?|models|faith|total|limit)*",
    re.I,
)
_EXPORT = re.compile(r"[*`]*\+\+.*\+\+|[*`]*\+ [^+]+ \+\**$|\. \d+x |created with battlescribe", re.I)
_ROSTER = re.compile(r'\{ ?"roster"|"roster" ?:|<\?xml |<roster ')
# What is left of a list's layout once its line ends have become spaces.
_FLATTENED = rf"[^\s,;] [{_DOTS}] |[^\s,;]  +\w|[^\s;] {_SLOTS}:|[^\s;] total\b"


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str  # without its bullet; empty for a blank line or a rule
    bullet: str
    indent: int

    def source(self, entry: str) -> str:
        return f"Line {self.number}, {quote(entry, 50)}"


def read_army(text: str, *, flattened: bool = False) -> ArmyList:
    """The army in a text. `flattened` says that its line ends may have become spaces, as in a slash option."""
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"Army text can run to {MAX_TEXT:,} characters. Leave out the notes and gear, or add it in parts."
        )
    try:
        return _read(text, flattened=flattened)
    except RunTogether as refusal:
        if flattened:
            raise
        # The player has seen these lines as lines, so another box would not help.
        raise Refusal(str(refusal)) from None


def _read(text: str, *, flattened: bool) -> ArmyList:
    lines = [_line(number, raw, flattened=flattened) for number, raw in enumerate(text.splitlines(), start=1)]
    entries: list[Entry] = []
    notes: list[str] = []
    for line in _entry_lines(lines, notes):
        for phrase in cut(line.text, ";"):
            source = line.source(phrase.text)
            with blaming(source):
                read, remarks = read_entry(_unlabelled(phrase.text), source, flattened=flattened)
            entries += read
            notes += remarks
            check_pieces(len(entries))
    if not entries:
        raise Refusal("There are no pieces in that. Write one a line, such as “10 Battle Sisters, veteran”.")
    army_list = enlist(entries, notes)
    if flattened:
        _check_joins(army_list)
    return army_list


def _line(number: int, raw: str, *, flattened: bool) -> _Line:
    indent = len(raw.expandtabs(4)) - len(raw.expandtabs(4).lstrip())
    spaced = visible(re.sub(r"(?<=[^\s\d.,:)*•-])\t+(?=\S)", ", ", raw)).strip()  # a table's cells are traits
    text = tidy(spaced)
    if _RULE.fullmatch(text):
        return _Line(number, "", "", indent)
    if _EXPORT.match(text[:MAX_LINE]):
        raise Refusal(
            "That looks like BattleScribe's text export, which cannot be read reliably. "
            "Upload the roster file (.rosz or .ros) with /army add instead."
        )
    if _ROSTER.match(text):
        raise Refusal("That is the inside of a roster file. Upload the file itself, as it was saved, with /army add.")
    bullet = None if _REMARK.match(text[:MAX_LINE]) else _BULLET.match(text)
    line = _Line(number, text[bullet.end() if bullet else 0 :].strip("` "), bullet[0].strip() if bullet else "", indent)
    with blaming(line.source(text)):
        if any(len(phrase.text) > MAX_LINE for phrase in cut(text, ";")):
            raise RunTogether(f"An entry can run to {MAX_LINE:,} characters. Give each piece its own line.")
        bullet_again = line.bullet and re.search(rf"[^;] {re.escape(line.bullet)} (?!\d+ ?p)", text)
        if flattened and (bullet_again or any(outside_quotes(_FLATTENED, spaced))):
            raise RunTogether
    return line


def _unlabelled(entry: str) -> str:
    """An entry without a bullet or an "HQ:" before it."""
    for prefix in (_BULLET, _SLOT_LABEL):
        if (match := prefix.match(entry)) and match.end() < len(entry):
            entry = entry[match.end() :]
    return entry


def _entry_lines(lines: Sequence[_Line], notes: list[str]) -> Iterator[_Line]:
    """The lines that hold entries. The others go into the notes."""
    written = [line for line in lines if line.text]
    above: _Line | None = None
    for line in written:
        with blaming(line.source(line.text)):
            first = line is written[0] and len(written) > 1
            if _TOTAL.fullmatch(line.text[:MAX_LINE]):
                notes.append(f"Skipped: {shorten(line.text)}")
                continue
            if _is_heading(line) or (first and _is_title(line, stands_apart=not lines[line.number].text)):
                notes.append(f"Heading: {shorten(line.text)}")
                above = None
                continue
            if above and line.bullet and line.indent > above.indent + 1 and not read_head(line.text).known:
                raise Refusal(
                    f"This is indented under line {above.number}. If it is that piece's gear, put it on that line "
                    "after a comma. If it is a piece, remove the indent."
                )
        above = line
        yield line


def _is_heading(line: _Line) -> bool:
    text = line.text
    if len(text) > MAX_LINE:
        return False
    return bool(_SLOT.fullmatch(text) or _REMARK.match(text) or (text.rstrip("*_").endswith(":") and _only_words(text)))


def _is_title(line: _Line, *, stands_apart: bool) -> bool:
    if line.bullet or len(line.text) > MAX_LINE or len(cut(line.text, ";")) > 1:
        return False
    costs = (int(re.sub(r"\.\d$|\D", "", match["cost"])) for match in outside_quotes(COST, line.text))
    if max(costs, default=0) >= _ARMY_COST:
        return _only_words(line.text, may_be_known=True)
    if stands_apart and stems(line.text) == stems("Sisters of Battle"):  # the army's name as well as a squad's
        raise Refusal("Is this a title or a squad? Put # before a title, or a count before a squad.")
    return stands_apart and _only_words(line.text)


def _only_words(text: str, *, may_be_known: bool = False) -> bool:
    """Whether a line has no count, trait or known entry, nor a slip for one."""
    head = read_head(_unlabelled(text))
    if any(count < _ARMY_COST for count in head.counts) or (head.name is not None and not head.entry):
        return False
    if _SLOT_LABEL.match(text) or stray_trait(head.entry):
        return False
    for phrase in trait_phrases(head.rest):
        if re.fullmatch(r"x? ?\d{1,2}(?: ?x| models)?", phrase.text, re.I) or read_traits(phrase.text):
            return False
        if phrase.mark == "," and meant(phrase.text):
            return False
    leads = any(place == 0 and known.profile.kind is Kind.CHARACTER for place, known in mentioned_in(head.entry))
    return may_be_known or not (head.known or mistaken_for(head.entry) or leads)


def _check_joins(army_list: ArmyList) -> None:
    """In "joins Empire Barge Escort", the name of the unit has swallowed the next entry."""
    names = {name_key(recruit.profile.name) for recruit in army_list.army}
    for recruit in army_list.army:
        if isinstance(recruit.joins, str):
            words = recruit.joins.split()
            starts = {
                name_key("".join(words[:end])) for end in range(1, len(words)) if not "".join(words[end:]).isdecimal()
            }
            if starts & names:
                raise RunTogether
