"""Retakes the pictures of docs/playing.md in Chromium, at phone width: python -m tests.screenshots"""

import asyncio
import shutil
import tempfile
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import async_playwright

from tests.chat.club import open_club
from tests.chat.story import scenes
from tests.rules.tabletop import SEED

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PHONE = {"width": 390, "height": 1600}


async def photograph(browser, club, message, path):
    async with club.env.preview(club.channel, viewers=[club.alice.actor], layout="channel") as preview:
        page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
        await page.goto(preview.url)
        await page.locator(f"article[data-message-id='{message.id}']").screenshot(path=path)
        await page.close()


async def main():
    with tempfile.TemporaryDirectory() as folder, patch("bot.referee.new_seed", lambda: SEED):
        async with open_club(Path(folder) / "games.db") as club, async_playwright() as playwright:
            club.env.backend.bot_user.name = "Faithkeeper"
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            async for name, seen in scenes(club):
                if name:
                    await photograph(browser, club, seen.message, PICTURES / f"{name}.png")
            await browser.close()


if __name__ == "__main__":
    asyncio.run(main())
