"""The project's Markdown pages, parsed."""

import subprocess
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
TRACKED = [ROOT / name for name in subprocess.check_output(
    ["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0") if name]
PAGES = [path for path in TRACKED if path.suffix == ".md"]


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or []]
