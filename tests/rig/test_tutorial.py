"""The tutorial quotes its programs exactly, and they draw the pictures that it shows."""
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/tutorial.md").read_text()


def unindented(code):
    return "\n".join(line.strip() for line in code.splitlines())


class Tutorial(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.output = "".join(
            subprocess.check_output([lesson], cwd=cls.folder, text=True) for lesson in sys.argv[1:]
        )

    def test_every_listing_is_in_the_examples(self):
        code = unindented("".join(c.read_text() for c in ROOT.glob("examples/tutorial/*.c")))
        listings = re.findall(r"```c\n(.*?)```", PAGE, re.DOTALL)
        self.assertTrue(listings)
        for listing in listings:
            self.assertTrue(unindented(listing) in code, f"not in the examples:\n{listing}")

    def test_the_lessons_draw_the_diagrams_on_the_page(self):
        drawn = list(self.folder.glob("*.svg"))
        self.assertCountEqual([p.name for p in drawn], re.findall(r"images/(\S+\.svg)", PAGE))
        for path in drawn:
            self.assertGreater(len(ElementTree.parse(path).getroot()), 10)
            self.assertNotRegex(path.read_text(), r"\b(nan|inf)\b")

    def test_the_foot_paths_rank_as_the_page_says(self):
        slide = {k: float(v) for k, v in re.findall(r"(.+): slide ([\d.]+)%", self.output)}
        self.assertGreater(slide["dragged, level"], 99)
        self.assertLess(slide["sine-lifted, level"], 1)
        self.assertLess(slide["sine-lifted, bumps"], slide["dragged, bumps"])
        self.assertLess(slide["planned, bumps"], 0.3)
        self.assertLess(slide["planned, bumps"], slide["sine-lifted, bumps"])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
