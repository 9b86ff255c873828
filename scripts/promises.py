#!/usr/bin/python3
"""Holds today's interface to the lists in tests/promises/lists. It needs a whole build in build/,
and `npm ci --prefix web`.

    scripts/promises.py             fails on what is gone or changed, and on what is not listed yet
    scripts/promises.py --add       lists what is new, unless a promise is broken
    scripts/promises.py --release   also freezes this release's declarations
"""
import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from clang.cindex import Cursor, CursorKind, TranslationUnit
from reference import INCLUDE, LIBRARIES, ROOT, is_listed, parse_headers, stem

PROMISES = ROOT / "tests/promises"
BUILD = ROOT / "build"
# What is promised, by name: a line of a list is "NAME: VALUE".
Facts = dict[str, str]
Fact = tuple[str, str]

MOVING_MACROS = {"AMBLE_VERSION", "AMBLE_SCENE_VERSION", "AMBLE_RIG_FILE_VERSION"}
# amble_skeleton_def carries the sizes of these.
SIZED_ELSEWHERE = {"amble_mechanics", "amble_leg_hint", "amble_bone_hint"}
# scene.h lets its library's structs grow, but programs index or fill in these.
FIXED_IN_SCENES = {"amble_uv", "amble_image", "amble_window"}
# In a line of --help: a flag, the words that it takes, and a default that is one word or number.
FLAG = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(.*)", re.MULTILINE)
BETWEEN_CHOICES = r"(?:\||, | or )"
CHOICES = re.compile(rf"=(?:\S+ +(?:Any of |.*; or )?)?([a-z0-9]+(?:{BETWEEN_CHOICES}[a-z0-9]+)+)")
DEFAULT = re.compile(r"(?<=\(default: )[\w.]+(?=[,;)])|\w+(?= \(default\))")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list",
              dict: "object"}
REPORTS = {
    "bench": "bench --walkers 1 --ticks 1",
    "check": "check --rig robot.rig.json --passes 0 --duration 1",
    "inspect body": "inspect mech",
    "inspect character": "inspect overrides.rig.json",
    "inspect robot": "inspect robot.rig.json",
    "inspect grid": "inspect heights.r16 --columns 12",
    "inspect level": "inspect floor.obj",
    "inspect scene": "inspect whole.scene.json",
}
GROWING = re.compile(r"(\d+)(?: bytes)? or more")


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def code_of(cursor: Cursor) -> str:
    """On one line, and without its comments."""
    source = Path(cursor.location.file.name).read_text()
    code = source[cursor.extent.start.offset:cursor.extent.end.offset]
    return " ".join(re.sub(r"/\*.*?\*/|AMBLE_API ", "", code, flags=re.DOTALL).split())


def signature_of(function: Cursor) -> str:
    """With its arguments' names, since nothing else tells two of one type apart."""
    return code_of(function).split(" {")[0].replace(function.spelling, "", 1)


def default_facts(function: Cursor) -> Iterator[Fact]:
    """What an inline function puts in each field of the struct that it returns."""
    given: dict[str, list[str]] = {}
    for targets, value in re.findall(r"((?:\w+\.[\w.]+ = )+)([^;]+);", code_of(function)):
        for field, part in re.findall(r"\w+\.(\w+)([\w.]*)", targets):
            given.setdefault(field, []).append(f"{part} = {value}" if part else value)
    for member in function.result_type.get_canonical().get_fields():
        yield f"{function.spelling}.{member.spelling}", ", ".join(given.get(member.spelling, ["0"]))


def macro_value(macro: Cursor) -> str:
    if macro.spelling in MOVING_MACROS:
        return "follows the release"
    value = code_of(macro).removeprefix(f"{macro.spelling} ")
    if power := re.fullmatch(r"\(1 << (\d+)\)", value):
        value = str(1 << int(power[1]))
    comment = Path(macro.location.file.name).read_text().splitlines()[macro.location.line - 2]
    return f"{value} or more" if "_MAX_" in macro.spelling and "is final" not in comment else value


def may_grow(typedef: Cursor, fields: list[Cursor]) -> bool:
    name, comment = typedef.spelling, re.sub(r"[\s*]+", " ", typedef.raw_comment or "")
    is_sized = fields[0].spelling == "size" and fields[0].type.spelling in ("size_t", "uint32_t")
    is_of_scenes = stem(typedef) in LIBRARIES["amble-scene"].split() and name not in FIXED_IN_SCENES
    return is_sized or is_of_scenes or name in SIZED_ELSEWHERE or "may add fields" in comment


def type_facts(typedef: Cursor) -> Iterator[Fact]:
    name, meaning = typedef.spelling, typedef.underlying_typedef_type
    declaration = meaning.get_declaration()
    members = list(declaration.get_children()) if declaration.is_definition() else []
    if declaration.kind == CursorKind.ENUM_DECL:
        yield from ((f"{name}.{each.spelling}", str(each.enum_value)) for each in members)
    elif declaration.kind == CursorKind.STRUCT_DECL and members:
        yield name, f"{meaning.get_size()} bytes{' or more' if may_grow(typedef, members) else ''}"
        for field in members:
            if not field.spelling.endswith("_room"):  # which shrinks as the field before it grows
                offset = field.get_field_offsetof() // 8
                yield f"{name}.{field.spelling}", f"{field.type.spelling} at {offset}"
    else:
        yield name, meaning.spelling


def exports() -> Facts:
    """The library that each symbol is in."""
    return {line.split()[-1]: library for library in LIBRARIES
            for line in output_of("nm", "--dynamic", "--defined-only",
                                  next(BUILD.glob(f"src/**/lib{library}.so"))).splitlines()}


def header_facts(unit: TranslationUnit) -> dict[str, Facts]:
    lists: dict[str, Facts] = {"functions": {}, "defaults": {}, "structs": {}, "values": {}}
    exported = exports()
    for cursor in filter(is_listed, unit.cursor.get_children()):
        name = cursor.spelling
        if cursor.kind == CursorKind.FUNCTION_DECL and cursor.is_definition():
            lists["functions"][name] = signature_of(cursor)
            lists["defaults"].update(default_facts(cursor))
        elif cursor.kind == CursorKind.FUNCTION_DECL:
            library = exported.get(name, "no library")
            lists["functions"][name] = f"{signature_of(cursor)} in {library}"
        elif cursor.kind == CursorKind.MACRO_DEFINITION:
            lists["values"][name] = macro_value(cursor)
        else:
            is_enum = cursor.underlying_typedef_type.spelling.startswith("enum ")
            lists["values" if is_enum else "structs"].update(type_facts(cursor))
    lists["headers"] = {path.name: "header" for path in sorted(INCLUDE.glob("amble/*.h"))}
    return lists


def help_facts(command: str, text: str) -> Iterator[Fact]:
    for short, flag, rest in FLAG.findall(text):
        yield f"{command} {flag}", "takes a value" if rest.startswith("=") else "stands alone"
        if short:
            yield f"{command} {short}", flag
        if default := DEFAULT.search(rest):
            yield f"{command} {flag} by default", default[0]
        if choices := CHOICES.match(rest.replace(" (default)", "")):
            for word in re.split(BETWEEN_CHOICES, choices[1]):
                yield f"{command} {flag} {word}", "choice"


def flag_facts() -> Iterator[Fact]:
    listing = output_of(BUILD / "amble", "--help").split("Commands:\n")[1].split("\n\n")[0]
    commands = [["amble", line.split()[0]] for line in listing.splitlines()]
    for program, *words in [*commands, ["amble-lab"]]:
        text = output_of(BUILD / program, *words, "--help")
        yield from help_facts(" ".join([program, *words]), text)


def fields_of(report: object, place: str) -> Iterator[Fact]:
    if isinstance(report, list):
        for item in report:
            yield from fields_of(item, f"{place}[]")
    elif isinstance(report, dict):
        for name, value in report.items():
            yield f"{place}.{name}", JSON_TYPES.get(type(value), "null")
            yield from fields_of(value, f"{place}.{name}")


def report_facts() -> Iterator[Fact]:
    """The fields that --json prints, and their types."""
    for name, line in REPORTS.items():
        text = subprocess.check_output([BUILD / "amble", *line.split(), "--json"],
                                       cwd=PROMISES / "0.1.0/files", stderr=subprocess.DEVNULL)
        yield from fields_of(json.loads(text), name)


def facts_in(text: str) -> Facts:
    return dict(line.split(": ", 1) for line in text.splitlines())


def broken(promised: Facts, found: Facts) -> Iterator[str]:
    for name, old in promised.items():
        new = found.get(name)
        was, now = GROWING.fullmatch(old), GROWING.fullmatch(new or "")
        if new is None:
            yield f"{name} is gone"
        elif new != old and not (was and now and int(now[1]) > int(was[1])):
            yield f"{name} was {old}, and is now {new}"


def misplaced(promised: Facts, found: Facts) -> Iterator[str]:
    """New fields, unless they lie past the end of a struct that may grow."""
    for name, layout in found.items():
        struct = name.split(".")[0]
        if name in promised or struct not in promised:
            continue
        size = GROWING.fullmatch(promised[struct])
        if not size:
            yield f"{name} is added to a struct that may not grow"
        elif int(layout.split()[-1]) < int(size[1]):
            yield f"{name} is added within the {size[1]} bytes that {struct} already had"


def uncalled(functions: Facts) -> Iterator[str]:
    code = "".join(path.read_text() for path in PROMISES.glob("*/*.c"))
    for name in sorted(functions.keys() - set(re.findall(r"(\w+)\(", code))):
        yield f"{name} is called by no program in tests/promises"


def freeze_declarations(unit: TranslationUnit) -> None:
    """All the headers as one, without their comments."""
    lines = [f"#include <{name}.h>" for name in ("math", "stdbool", "stddef", "stdint", "string")]
    for cursor in filter(is_listed, unit.cursor.get_children()):
        code = code_of(cursor)
        is_macro = cursor.kind == CursorKind.MACRO_DEFINITION
        lines.append(f"#define {code}" if is_macro else code if code[-1] == "}" else f"{code};")
    version = next(line for line in lines if line.startswith("#define AMBLE_VERSION")).split('"')[1]
    with open(PROMISES / version / "declarations.inc", "x", encoding="utf-8") as file:
        print(f"/* The headers of {version}, frozen by scripts/promises.py. */", *lines, sep="\n",
              file=file)


def main() -> int:
    parser = argparse.ArgumentParser(description="Holds the interface to tests/promises/lists.")
    parser.add_argument("--add", action="store_true", help="list what is new")
    parser.add_argument("--release", action="store_true", help="also freeze the declarations")
    options = parser.parse_args()

    unit = parse_headers()
    npm = json.loads(output_of("node", ROOT / "web/tools/names.mjs", *PROMISES.glob("*/npm/*.ts")))
    lists = header_facts(unit) | {
        "flags": dict(flag_facts()),
        "reports": dict(report_facts()),
        "npm": npm["names"]}
    problems = [str(diagnostic) for diagnostic in unit.diagnostics]
    for kind, found in lists.items():
        path = PROMISES / f"lists/{kind}.txt"
        promised = facts_in(path.read_text())
        faults = list(broken(promised, found))
        if kind == "structs":
            faults += misplaced(promised, found)
        problems += [f"{kind}: a promise is broken: {fault}" for fault in faults]
        if faults or promised == found:
            continue
        if options.add or options.release:
            path.write_text("".join(f"{name}: {value}\n" for name, value in found.items()))
        else:
            problems += [f"{kind}: {name} is new or has grown: run scripts/promises.py --add"
                         for name, value in found.items() if promised.get(name) != value]
    problems += uncalled(lists["functions"])
    problems += [f"{name} is used by no program in tests/promises" for name in npm["unused"]]
    for problem in problems:
        print(problem, file=sys.stderr)
    if options.release and not problems:
        freeze_declarations(unit)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
