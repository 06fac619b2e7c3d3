import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.chat.features import COMMANDS

ROOT = Path(__file__).parent.parent
EVERY_COMMAND = [
    command for top in COMMANDS for command in (top.commands if isinstance(top, app_commands.Group) else [top])
]


@pytest.mark.parametrize("command", EVERY_COMMAND, ids=lambda command: command.qualified_name)
def test_every_command_is_documented_with_its_options(command):
    options = [option.display_name if option.required else f"[{option.display_name}]" for option in command.parameters]
    assert f"| `/{' '.join([command.qualified_name, *options])}` |" in (ROOT / "docs/commands.md").read_text("utf-8")


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
