"""Reads what a compiler made of the core: test_binaries.py CLASS TOOL FILE."""
import re
import subprocess
import sys
import unittest
from pathlib import Path

TOOL, FILE = sys.argv[2], Path(sys.argv[3])
HEADERS = Path(__file__).resolve().parents[2] / "include" / "amble"

# IEEE 754 gives each of these one right answer. sin, pow and their like differ between C libraries.
EXACT_MATHS = "(sqrt|fabs|floor|ceil|trunc|round|fmod|copysign)f?"
# qsort is not here, since C libraries order equal items differently.
PLAIN_C = "malloc|free|mem(cpy|move|set|cmp|chr)|str(n?cmp|len|chr|str)|(__mingw_)?v?snprintf"
FROM_COMPILERS = ("_GLOBAL_OFFSET_TABLE_|__cpu_model|__aarch64_\\w+|___chkstk_ms|__stack_chk_\\w+"
                  "|__\\w+_chk|bcmp")


def read(*options, file=FILE):
    return subprocess.run([TOOL, *options, file], check=True, capture_output=True, text=True).stdout


class Imports(unittest.TestCase):
    def test_the_core_calls_nothing_that_differs_between_platforms(self):
        names = set(re.findall(r"^ +U (\S+)$", read("--undefined-only"), re.M))
        self.assertIn("malloc", names)
        allowed = "|".join([r"amb(le)?_\w+", EXACT_MATHS, PLAIN_C, FROM_COMPILERS])
        self.assertEqual([name for name in sorted(names) if not re.fullmatch(allowed, name)], [])


class Neon(unittest.TestCase):
    def test_the_tick_and_the_pose_work_on_four_lanes(self):
        members = re.split(r"^(?=\S+: +file format)", read("--disassemble"), flags=re.M)
        kernel = "".join(member for member in members if member.startswith("kernel."))
        operands = re.findall(r"\sf(?:add|sub|mul|div|sqrt)\s+(\S+),", kernel)
        vectors = sum(operand.endswith(".4s") for operand in operands)
        print(f"{vectors} of {len(operands)} arithmetic instructions are NEON's")
        self.assertGreater(vectors, 0.9 * len(operands))


def exports_of(dll):
    table = read("-p", file=dll).split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
    return set(re.findall(r"\] (\S+)$", table, re.M))


def imports_of(dll):
    return set(re.findall(r"DLL Name: (\S+)", read("-p", file=dll).replace("KERNEL", "kernel")))


def functions_of(header):
    text = (HEADERS / header).read_text()
    names = set(re.findall(r"^AMBLE_API [^(;]*?(amble_\w+)\(", text, re.M))
    return names, re.findall(r"#include <amble/(\S+)>", text)


class Dll(unittest.TestCase):
    def test_it_exports_the_api_and_nothing_else(self):
        declared, parts = functions_of("amble.h")
        declared = declared.union(*(functions_of(part)[0] for part in parts))
        self.assertEqual(exports_of(FILE), declared)
        self.assertEqual(exports_of(FILE.with_name("amble-pool.dll")), functions_of("pool.h")[0])

    def test_it_needs_only_what_comes_with_windows(self):
        for dll in FILE, FILE.with_name("amble-pool.dll"):
            self.assertEqual(imports_of(dll), {"kernel32.dll", "msvcrt.dll"})

    def test_no_avx_move_relies_on_the_alignment_of_the_stack(self):
        moves = re.findall(r"\s(vmov\w+)\s+(?=.*%ymm).*\(", read("--disassemble"))
        self.assertIn("vmovups", moves)
        self.assertEqual(set(moves) & {"vmovaps", "vmovapd", "vmovdqa"}, set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:2])
