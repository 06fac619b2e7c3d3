"""Figures against their targets, as Markdown."""

import os
import platform
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

import discord
import psutil


class Target(NamedTuple):
    unit: str  # a format for the figure
    must: float | None = None
    aim: float | None = None
    at_least: bool = False

    def _reaches(self, figure, bound):
        return figure >= bound if self.at_least else figure <= bound

    def missed_by(self, figure):
        return self.must is not None and not self._reaches(figure, self.must)

    def verdict(self, figure):
        if self.must is None:
            return ""
        if self.missed_by(figure):
            return "**missed**"
        return "met, and the aim" if self.aim is not None and self._reaches(figure, self.aim) else "met"

    def __str__(self):
        if self.must is None:
            return ""
        aim = "" if self.aim is None else f" (aim {self.unit.format(self.aim)})"
        return f"{'≥' if self.at_least else '≤'} {self.unit.format(self.must)}{aim}"


MS, TIMES, COUNT = "{:,.0f} ms", "{:.2f}×", "{:,.0f}"


class Row(NamedTuple):
    measure: str
    figure: float
    target: Target
    detail: str = ""


def table(title, rows):
    lines = [f"## {title}", "", "| Measure | Result | Target | | Detail |", "|---|--:|---|---|---|"]
    for measure, figure, target, detail in rows:
        lines.append(f"| {measure} | {target.unit.format(figure)} | {target} | {target.verdict(figure)} | {detail} |")
    return "\n".join([*lines, ""])


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"load {psutil.getloadavg()[0]:.1f} at the start. "
        f"Python {platform.python_version()}, discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}."
    )
