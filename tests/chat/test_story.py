import re
from pathlib import Path

from tests.chat.story import scenes

DOCS = Path(__file__).parents[2] / "docs"


async def test_the_manuals_turn_can_be_played_and_its_quotations_are_the_bots_words(club):
    shown = [scene async for scene in scenes(club)]
    pages = "".join((DOCS / page).read_text("utf-8") for page in ("playing.md", "combat.md"))
    assert set(re.findall(r"pictures/(.+?)\.png", pages)) == {name for name, _ in shown if name}
    said = {line for _, seen in shown for line in seen.text.splitlines()}
    assert [line for line in re.findall(r"^> (.+?)\\?$", pages, re.MULTILINE) if line not in said] == []
