"""Retakes the manual's picture of a battle report in Chromium: python -m tests.reports.picture"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.reports.battle import Battle
from tests.reports.files import as_html

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
PHONE = {"width": 390, "height": 760}


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=PHONE, device_scale_factor=2)
        page.set_content(as_html(Battle(seed=3).log).decode())
        page.screenshot(path=PICTURES / "report-top.png")
        page.get_by_role("heading", name="Turn 3").evaluate("heading => scrollTo(0, heading.offsetTop - 16)")
        page.screenshot(path=PICTURES / "report-turn.png")
        browser.close()


if __name__ == "__main__":
    main()
