"""The public headers compile in any program, and every call in them has a test of misuse."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parent.parent / "include"
HEADERS = sorted(INCLUDE.glob("amble/*.h"))
WARNINGS = ["-pedantic-errors", "-Werror", "-Wall", "-Wextra", "-Wshadow", "-Wconversion",
            "-Wundef", "-Wcast-qual", "-Wdouble-promotion"]
C99 = [os.environ.get("CC", "cc"), "-xc", "-std=c99", "-Wstrict-prototypes"]
CXX = [os.environ.get("CXX", "c++"), "-xc++", "-Wold-style-cast"]
# Macros of windows.h, X11 and Qt, which a program may well have included first.
TAKEN = "near far small min max interface Status Bool None signals slots emit".split()
SPOILERS = re.findall(r"#define (\w+)", (HERE / "spoil.h").read_text())


def code_of(paths):
    return re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in paths), flags=re.DOTALL)


def functions():
    return dict(re.findall(r"AMBLE_API [^;(#]*?(amble_\w+)\(([^;]*)\);", code_of(HEADERS)))


def arguments_given(name, code):
    for call in re.finditer(rf"\b{name}\(", code):
        depth, end = 1, call.end()
        while depth:
            depth += {"(": 1, ")": -1}.get(code[end], 0)
            end += 1
        yield code[call.end():end - 1]


class Headers(unittest.TestCase):
    def compile(self, command, sources):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in sources.items():
                Path(folder, name).write_text(text)
            flags = [*WARNINGS, "-fsyntax-only", f"-I{INCLUDE}"]
            result = subprocess.run([*command, *flags, *sources],
                                    cwd=folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_each_compiles_alone_and_twice(self):
        sources = {path.stem: f"#include <amble/{path.name}>\n" * 2 for path in HEADERS}
        self.compile(C99, sources)
        self.compile([*CXX, "-std=c++11"], sources)

    def test_every_function_has_c_linkage_in_the_latest_cxx(self):
        everything = "".join(f"#include <amble/{path.name}>\n" for path in HEADERS)
        again = "".join(f'extern "C" decltype({name}) {name};\n' for name in functions())
        self.compile([*CXX, "-std=c++20"], {"all": everything + again})

    def test_they_use_no_name_that_a_platform_takes_and_no_extension(self):
        words = set(re.findall(r"\w+", code_of(HEADERS)))
        self.assertEqual(words & set(TAKEN), set())
        self.assertEqual({word for word in words if word.startswith("__")},
                         {"__cplusplus", "__GNUC__", "__attribute__"})  # the last is for AMBLE_API

    def test_the_core_is_one_include(self):
        core = re.findall(r"#include <(amble/\w+\.h)>", (INCLUDE / "amble/amble.h").read_text())
        needed = re.findall(r"#include <(amble/\w+\.h)>", code_of(INCLUDE / name for name in core))
        self.assertLessEqual(set(needed), set(core))

    def test_every_function_is_misused_by_a_test(self):
        code = code_of(HERE.glob("test_*.c"))
        local = re.findall(r"#define (\w+)", code)
        spoilt = re.compile(rf"\b({'|'.join(set(SPOILERS + local) - {'WHY'})})\b|^NULL\b")
        self.assertGreater(len(functions()), 200)
        untested = [name for name, parameters in functions().items() if parameters != "void"
                    and not any(map(spoilt.search, arguments_given(name, code)))]
        self.assertEqual(untested, [], "add each to a test in tests/misuse; see spoil.h")


if __name__ == "__main__":
    unittest.main()
