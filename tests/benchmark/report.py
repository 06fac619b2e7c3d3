"""Figures as Markdown."""

import os
import platform
import re
import sqlite3
from pathlib import Path
from typing import NamedTuple

import discord
import psutil


class Row(NamedTuple):
    measure: str
    result: str
    detail: str = ""


def table(title, rows):
    lines = [f"## {title}", "", "| Measure | Result | Detail |", "|---|--:|---|"]
    return "\n".join([*lines, *(f"| {' | '.join(row)} |" for row in rows), ""])


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"load {psutil.getloadavg()[0]:.1f} at the start. "
        f"Python {platform.python_version()}, discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}."
    )
