"""The lines of a list, without their bullets, and what sort of line each is."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.armies.doubts import blaming
from bot.armies.traits.marks import COST, MAX_LINE, RunTogether, outside_quotes
from bot.armies.traits.phrases import Phrase
from bot.armies.words import quote, tidy, visible
from bot.refusal import Refusal

_SLOTS = (
    r"(?:hqs?|headquarters|elites?|troops?|fast(?: attack)?|heavy(?: support)?|(?:dedicated )?transports?|allies"
    r"|retinues?|leaders|characters|heroes|lords?(?: of war)|core|flyers|fortifications|battleline|other datasheets"
    r"|units|behemoths|enhancements)"
    r"(?: choices?)?"
)
_DOTS = "•◦‣⁃·▪▫■□●○►▸➤→☐✓✔"
_NUMBERING = r"#?\d{1,3}[.)](?!\d)|#\d{1,3} |[a-z][.)] "
_BULLET = re.compile(rf"(?:(?:[-–—{_DOTS}]+|[*+>o] |\+(?=[^\W\d])|\.+ |\[[ x]\]|(?P<number>{_NUMBERING})) ?)+")
_FORUM_TAG = re.compile(r"\[/?(?:[biu]|size|color|spoiler|quote|list|\*)(?:=[^\]]{0,20})?\]", re.I)
_TRIM = r"[-–—=_*~#+:\[\]() ]*"
# "Troops: 10 Boyz", "[HQ] Canoness", "Char1: 1x Captain"
_SLOT_LABEL = re.compile(rf"\**(?:\[{_SLOTS}\]|(?:{_SLOTS}|char(?= ?\d))(?: ?\d+)?\**(?::| [-–—=]))\** ?(?=\S)", re.I)
# The same as a first column: "HQ   Canoness", "FA   5 Seraphim"
_SLOT_COLUMN = re.compile(rf"\s*(?:{_SLOTS}|t|tr|e|el|fa|hs)(?:  |\t)\s*(?=(?:\d+x?\s+)?\W?[^\W\d]{{3}})", re.I)
_ROSTER = re.compile(r'\{ ?"roster"|"roster" ?:|<\?xml |<roster ')
# What is left of a list's layout once its line ends have become spaces.
_FLATTENED = rf"[^\s,;] [{_DOTS}.] |[^\s,;]  +\w|[^\s;] {_SLOTS}:|[^\s;] total\b|\+\+ \S.*\+\+"


class Sort(Enum):
    BLANK = auto()
    APP_HEADING = auto()
    HEADING = auto()
    REMARK = auto()
    SETTING = auto()
    TOTAL = auto()
    TEXT = auto()


# The first that matches a whole line gives its sort.
_SORTS = {
    Sort.BLANK: r"[-–—=_*~#+.,;:`|─━═ ]*|```\w+",
    # "++ Patrol [500pts] ++", "+ HQ +", "+ DETACHMENT: Gladius", "Created with BattleScribe"
    Sort.APP_HEADING: r"[#*` ]*(?:\+\+.*\+\+.*|\+ [^+]+ \+\**|\+ (?-i:[A-Z ]{4,}):.*|(?:created|exported) with .*)",
    # "Total: 1,500 pts", "Faith Points: 6", "= 150 pts"
    Sort.TOTAL: r"\W*(?:(?:(?:grand|army|sub|points|list|squad|unit) ?)?totals?"
    r"(?: (?:army|roster|cost|models|faith|points|pts))*|(?:faith )?points(?: cost)?:|models:|allies:|(?=\d[\d,./ ]*p))"
    r"(?:[\W\d]|pts?|points?|models|faith|total|limit)*",
    # "Fast Attack (176 pts)", "**HQ**", or a table's "Unit | Size | Points"
    Sort.HEADING: rf"{_TRIM}{_SLOTS}(?: \d)?{_TRIM}(?:(?:{COST}|(?<=[(\[])[\d/-]+){_TRIM})?"
    r"|[| ]*(?:name|unit)s?(?:[,| ]+(?:models|size|count|number|points|pts|cost|wargear|gear|notes))+[| ]*",
    # "# My army", "== Allies =="
    Sort.REMARK: r"(?:#+ |//|https?://).*|(==+|--+|~~+) ?\w.*\1",
    # "Player: Ann", "- Mortal Realm: Ghur", "Drops: 2"
    Sort.SETTING: r"(?:army|list|title|wounds|reinforced units|extra command points):.*"
    r"|(?:- )?(?:\w+ ){0,2}(?:name|list|player|(?:sub)?faction|allegiance|date|note|realm|battlepack|limit|role|trait"
    r"|artefact|prayer|strategy|triumph|drop)s?(?: of \w+)?:.*",
}
_SORT_PATTERNS = {sort: re.compile(pattern, re.I) for sort, pattern in _SORTS.items()}


@dataclass(slots=True)
class Line:
    number: int
    text: str
    sort: Sort = Sort.TEXT
    depth: int = 0  # the column at which its text starts, as if every bullet were two wide
    bullet: str = ""
    has_slot: bool = False  # "Troops: 10 Boyz" is a unit, whatever stands above it
    under: list["Line"] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)  # of a piece named inside another's line: "in a Rhino with…"

    @property
    def source(self) -> str:
        return f"Line {self.number}, {quote(self.text, 50)}"

    @property
    def points(self) -> int:
        """The first cost in points on the line, or 0."""
        place = 0
        while cost := outside_quotes(COST, self.text[:MAX_LINE], place):
            if cost["points"]:
                return int(re.sub(r"\.\d$|\D", "", cost["cost"]))
            place = cost.end()
        return 0


def read_line(number: int, raw: str, *, flattened: bool) -> Line:
    column = _SLOT_COLUMN.match(raw)
    raw = raw[column.end() :] if column else raw
    expanded = raw.expandtabs(4)
    indent = len(expanded) - len(expanded.lstrip())
    spaced = visible(
        re.sub(r"(?<=[^\s\d.,:)*•-])\t+(?=\S)|(?<=\d)\t+(?=\d+\b)", ", ", raw)
    ).strip()  # a table's cells are traits
    text = tidy(_FORUM_TAG.sub("", spaced))
    if _ROSTER.match(text):
        raise Refusal("That is the inside of a roster file. Upload the file itself, as it was saved, with /army add.")
    bullet = _BULLET.match(text)
    line = Line(number, text, depth=indent + _width(bullet), bullet=bullet[0].strip() if bullet else "")
    if flattened:
        bullet_again = line.bullet and re.search(rf"[^;] {re.escape(line.bullet)} (?!\d+ ?p)", text)
        if bullet_again or outside_quotes(_FLATTENED, spaced):
            with blaming(line.source):
                raise RunTogether
    if len(text) <= MAX_LINE:
        line.sort = next((sort for sort, pattern in _SORT_PATTERNS.items() if pattern.fullmatch(text)), Sort.TEXT)
    if line.sort is Sort.TEXT:
        line.has_slot = bool(column or _SLOT_LABEL.match(text, bullet.end() if bullet else 0))
        line.text = unlabelled(text).strip("`| ")
    return line


def _width(bullet: re.Match[str] | None) -> int:
    if not bullet or bullet["number"]:
        return 0
    levels = bullet[0].count(".") or 1  # BattleScribe adds a dot for each level
    is_hollow = bullet[0][0] in "◦○▫□"  # the second level, even where the indents have been lost
    return 2 * levels + 2 * is_hollow


def unlabelled(text: str) -> str:
    """An entry without a bullet or an "HQ:" before it."""
    for prefix in (_BULLET, _SLOT_LABEL):
        if (match := prefix.match(text)) and match.end() < len(text):
            text = text[match.end() :]
    return text
