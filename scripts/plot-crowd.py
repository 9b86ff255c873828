#!/usr/bin/python3
"""Puts a benchmark's figures into docs/performance.md, and plots cost against crowd size for it.

Usage: scripts/plot-crowd.py FIGURES

FIGURES holds what build/walk-costs printed. It needs Debian's python3-matplotlib.
"""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt  # type: ignore[import]

ROOT = Path(__file__).resolve().parent.parent
SIZE_ROW = re.compile(r"^\| (\d+) \| (\d+) \| (\d+) \|$", re.MULTILINE)
STACK_ROW = re.compile(r"against the matrix stack \| \d+ \| (\d+) \|")
FRAME_NS = 1e9 / 60
OPENING, CLOSING = "<!-- walk-costs -->\n", "<!-- end -->\n"


def paste(figures: str) -> None:
    page = ROOT / "docs/performance.md"
    before, rest = page.read_text(encoding="utf-8").split(OPENING)
    after = rest.split(CLOSING)[1]
    page.write_text(f"{before}{OPENING}\n{figures}\n{CLOSING}{after}", encoding="utf-8")


def main(path: str) -> None:
    text = Path(path).read_text(encoding="utf-8")
    rows = [[int(cell) for cell in row] for row in SIZE_ROW.findall(text)]
    stack = STACK_ROW.search(text)
    if not rows or not stack:
        sys.exit(f"{path}: this is not the whole output of walk-costs")
    sizes, one, two = zip(*rows)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "amble"})
    figure, axes = plt.subplots(figsize=(8, 3.6), layout="constrained")
    axes.plot(sizes, one, "o-", color="tab:orange", label="amble, one thread")
    axes.plot(sizes, two, "s-", color="tab:blue", label="amble, two threads")
    axes.axhline(int(stack[1]), color="0.45", linestyle="--", label="The matrix stack alone")
    top = 1.1 * max(*one, *two, int(stack[1]))
    beyond = [FRAME_NS / top * 1.1**step for step in range(60)]
    axes.fill_between(beyond, [FRAME_NS / size for size in beyond], top, color="0.9",
                      label="Longer than a 60 Hz frame")
    axes.set(xscale="log", xlim=(0.8, 2 * sizes[-1]), ylim=(0, top), xlabel="Humans in the world",
             ylabel="ns for each human and tick")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="upper center")
    figure.savefig(ROOT / "docs/images/crowd-cost.svg", metadata={"Date": None})
    paste(text)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
