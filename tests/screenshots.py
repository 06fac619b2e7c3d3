"""Retakes the README's pictures by playing the demo in Chromium: python -m tests.screenshots"""

import asyncio
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot import demo

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


class Screen:
    def __init__(self, page):
        self.page = page

    @property
    def newest(self):
        return self.page.locator("#channel-message-list article:has(.component-button)").last

    async def _settled(self):
        await self.page.wait_for_timeout(300)
        await expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=30_000)
        await self.page.evaluate("document.querySelector('#channel-timeline').scrollTop = 1e9")

    async def view_as(self, name):
        await self.page.select_option("#viewer-picker", label=name)
        await self._settled()

    async def tap(self, *labels):
        for label in labels:
            await self.newest.locator(".component-button", has_text=label).first.click()
            await self._settled()

    async def photograph(self, path, message=None):
        await self.page.mouse.move(0, 0)
        await (message or self.newest).screenshot(path=path)


@asynccontextmanager
async def screen(url, width=390, height=1300):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=2)
        await page.goto(url)
        await page.locator(".component-button").first.wait_for(state="attached")
        yield Screen(page)
        await browser.close()


async def main():
    async with demo.table() as preview, screen(preview.url) as phone:
        await phone.tap("Act", "Agna", "Hand of the Emperor", "Move to Assault and test")
        await phone.photograph(PICTURES / "test-of-faith.png")
        board = phone.page.locator("article.channel-message", has_text="📋 Board").last
        await phone.photograph(PICTURES / "board.png", board)
        await phone.view_as("Heretic")
        await phone.tap("Cast", "Dread", "Empire Barge")
        await phone.view_as("Sister")
        await phone.photograph(PICTURES / "opposed-roll.png")


if __name__ == "__main__":
    asyncio.run(main())
