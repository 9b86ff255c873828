"""Includes run one way, and each way of breaking that is seen."""
import pathlib
import shutil
import tempfile
import unittest

from includes import faults

ROOT = pathlib.Path(__file__).resolve().parents[2]


def faults_with(files):
    """Of a tree with the real table and public headers, and this text added to these files."""
    with tempfile.TemporaryDirectory() as folder:
        root = pathlib.Path(folder)
        shutil.copytree(ROOT / "include", root / "include")
        table = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
        empty = dict.fromkeys(["src/base/b.h", "src/world/w.h", "src/scene/s.h"], "")
        for name, text in {"docs/architecture.md": table, **empty, **files}.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            with open(root / name, "a", encoding="utf-8") as file:
                file.write(text)
        return list(faults(root))


class Includes(unittest.TestCase):
    maxDiff = None

    def test_the_project_keeps_to_its_table(self):
        self.assertEqual(list(faults(ROOT)), [])

    def test_each_fault_is_named(self):
        for file, included, fault in [
                ("src/gait/plan/x.c", '"world/w.h"', "src/world is above src/gait"),
                ("src/gait/x.c", '"../world/w.h"', "src/world is above src/gait"),
                ("src/gait/x.c", "<world/w.h>", "src/world is above src/gait"),
                ("src/model/x.c", '"scene/s.h"', "src/scene is above src/model"),
                ("src/world/x.c", "<amble/player.h>", "src/model is above src/world"),
                ("src/scene/x.c", "<amble/bake.h>", "src/io is above src/scene"),
                ("src/scene/x.c", '"base/b.h"', "only through its public headers"),
                ("examples/x.c", '"../src/world/w.h"', "only through its public headers"),
                ("include/amble/world.h", "<amble/io.h>", "src/io is above src/base"),
                ("include/amble/world.h", '"base/b.h"', "may include only public ones"),
                ("src/new/x.c", "<math.h>", "is in no layer")]:
            with self.subTest(file=file, included=included):
                found = faults_with({file: f"#include {included}\n"})
                self.assertEqual(len(found), 1, found)
                self.assertRegex(found[0], f"^{file} .*{fault}$")


if __name__ == "__main__":
    unittest.main()
