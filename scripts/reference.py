#!/usr/bin/python3
"""Writes the API reference, docs/api, from the public headers.

    scripts/reference.py           rewrites it
    scripts/reference.py --check   fails if it is out of date

Either way, it fails on a declaration or a field that has no comment.
"""
import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Index, TokenKind, TranslationUnit

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "include"
PAGES = ROOT / "docs/api"

# Each library's headers, in reading order. The first is the one to include.
LIBRARIES = {
    "amble": "amble base vectors rig shapes builder skeleton ground generators queries world "
             "walker style actions events posture steer poses snapshot overlay",
    "amble-pool": "pool",
    "amble-scene": "scene scene_data player model image meter",
    "amble-io": "io bake",
    "amble-render": "render",
}
NOTICE = "<!-- Written by scripts/reference.py from include/amble. Edit the header instead. -->"
SIZE_MEANING = "of this struct, so that it can grow"


@dataclass
class Member:
    """One line of a struct or an enum."""
    code: str
    meaning: str


@dataclass
class Entry:
    """A declaration, or with no name a comment that stands alone."""
    line: int
    name: str
    code: str
    text: str
    members: list[Member] = field(default_factory=list)
    is_enum: bool = False


@dataclass
class Header:
    name: str
    introduction: list[str]
    entries: list[Entry]


def paragraphs(comment: str) -> list[str]:
    bare = re.sub(r"^\s*/?\*+(?!/) ?|\s*\*/$", "", comment, flags=re.MULTILINE)
    return [" ".join(part.split()) for part in bare.split("\n\n")]


def stem(cursor: Cursor) -> str:
    return Path(cursor.location.file.name).stem


def start_of(cursor: Cursor) -> int:
    return int(cursor.extent.start.offset)


class Reader:
    """Pairs the declarations that Clang finds in one header with their comments."""

    def __init__(self, unit: TranslationUnit, path: Path, problems: list[str]) -> None:
        self.path, self.problems = path, problems
        self.source = path.read_text()
        self.above: dict[int, str] = {}  # by the line that follows the comment
        self.beside: dict[int, str] = {}
        self.lines = self.source.splitlines()
        for token in unit.get_tokens(extent=unit.get_extent(str(path), (0, len(self.source)))):
            if token.kind != TokenKind.COMMENT:
                continue
            start, end = token.extent.start, token.extent.end
            if self.lines[start.line - 1][:start.column - 1].strip():
                self.beside[start.line] = paragraphs(token.spelling)[0]
            else:
                self.above[end.line + 1] = "\n\n".join(paragraphs(token.spelling))

    def code(self, first: Cursor, last: Cursor) -> str:
        return self.source[start_of(first):last.extent.end.offset]

    def comment(self, cursor: Cursor) -> str:
        above = self.above.get(cursor.extent.start.line, "")
        return self.beside.get(cursor.extent.end.line, above)

    def require(self, text: str, cursor: Cursor) -> str:
        if not text:
            place = f"{self.path.relative_to(ROOT)}:{cursor.extent.start.line}"
            self.problems.append(f"{place}: {cursor.spelling} has no comment")
        return text

    def members(self, declaration: Cursor) -> list[Member]:
        """An enum's values, and a struct of one line, need no more than their type's comment."""
        runs = [list(run) for _, run in groupby(declaration.get_children(), start_of)]
        members = []
        for run in runs:
            code = " ".join(self.code(run[0], run[-1]).split())
            meaning = SIZE_MEANING if code == "size_t size" else self.comment(run[0])
            if declaration.kind == CursorKind.STRUCT_DECL and len(runs) > 1:
                self.require(meaning, run[0])
            members.append(Member(code, meaning))
        return members

    def entry(self, cursor: Cursor) -> Entry:
        text = self.require(self.above.get(cursor.extent.start.line, ""), cursor)
        entry = Entry(cursor.extent.start.line, cursor.spelling, self.code(cursor, cursor), text)
        if cursor.kind == CursorKind.MACRO_DEFINITION:
            entry.code = f"#define {entry.code}"
        elif cursor.kind == CursorKind.FUNCTION_DECL:
            entry.code = prototype(entry.code)
        elif "{" in entry.code:
            declaration = cursor.underlying_typedef_type.get_declaration()
            entry.members = self.members(declaration)
            entry.is_enum = declaration.kind == CursorKind.ENUM_DECL
        else:
            entry.code += ";"
        return entry

    def header(self, cursors: list[Cursor]) -> Header:
        introduction = self.above[min(self.above)].split("\n\n")
        if not any(part.startswith("Threads: ") for part in introduction):
            self.problems.append(f"{self.path.relative_to(ROOT)}: its first comment says nothing "
                                 'of "Threads: "')
        entries = [self.entry(cursor) for cursor in cursors]
        entries += [Entry(line, "", "", text) for line, text in self.above.items()
                    if not self.lines[line - 1]]
        return Header(self.path.stem, introduction, sorted(entries, key=lambda entry: entry.line))


def prototype(code: str) -> str:
    """Without its body or its linkage, and with its later lines still under its bracket."""
    lines = re.sub(r"^(AMBLE_API|static inline) ", "", code.split(" {")[0]).splitlines()
    indent = " " * (lines[0].find("(") + 1)
    return "\n".join([lines[0], *(indent + line.strip() for line in lines[1:])]) + ";"


def is_listed(cursor: Cursor) -> bool:
    if not cursor.location.file or not Path(cursor.location.file.name).is_relative_to(INCLUDE):
        return False
    if cursor.kind == CursorKind.MACRO_DEFINITION:
        return cursor.spelling not in ("AMBLE_API", f"AMBLE_{stem(cursor).upper()}_H")
    if cursor.kind == CursorKind.ENUM_DECL:
        return not cursor.spelling  # a named one comes with its typedef
    return cursor.kind in (CursorKind.FUNCTION_DECL, CursorKind.TYPEDEF_DECL, CursorKind.VAR_DECL)


def parse_headers() -> TranslationUnit:
    includes = [f"#include <amble/{path.name}>\n" for path in sorted(INCLUDE.glob("amble/*.h"))]
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    return Index.create().parse(
        "all.c", [f"-I{INCLUDE}", f"-resource-dir={resources}", "-fparse-all-comments"],
        [("all.c", "".join(includes))], TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)


def read_headers(problems: list[str]) -> dict[str, Header]:
    paths = sorted(INCLUDE.glob("amble/*.h"))
    unit = parse_headers()
    problems.extend(str(diagnostic) for diagnostic in unit.diagnostics)
    listed = " ".join(LIBRARIES.values()).split()
    problems.extend(f"add {path.stem} to LIBRARIES in scripts/reference.py"
                    for path in paths if path.stem not in listed)
    cursors = [cursor for cursor in unit.cursor.get_children() if is_listed(cursor)]
    return {path.stem: Reader(unit, path, problems).header(
        [cursor for cursor in cursors if stem(cursor) == path.stem]) for path in paths}


class Writer:
    """Markdown, with each name that a comment mentions linked to its entry."""

    def __init__(self, headers: dict[str, Header], problems: list[str]) -> None:
        self.headers, self.problems = headers, problems
        self.links = {f"{name}.h": page_of(name) for name in headers}
        for header in headers.values():
            for entry in header.entries:
                values = [member.code.split()[0] for member in entry.members if entry.is_enum]
                for name in entry.name, *values:
                    self.links[name] = f"{page_of(header.name)}#{entry.name.lower()}"

    def link(self, name: str) -> str:
        if name not in self.links:
            self.problems.append(f"a comment mentions {name}, which is not declared")
        return f"[`{name}`]({self.links.get(name)})"

    def prose(self, text: str) -> str:
        return re.sub(r"`?\b((?:amble|AMBLE)_\w+|\w+\.h)\b`?", lambda m: self.link(m[1]), text)

    def introduction(self, header: Header) -> list[str]:
        return [self.prose(re.sub(r"^(\w+): ", r"**\1.** ", part)) for part in header.introduction]

    def table(self, entry: Entry) -> str:
        if not any(member.meaning for member in entry.members):
            return ", ".join(f"`{member.code}`" for member in entry.members)
        rows = [f"| `{member.code}` | {self.prose(as_phrase(member.meaning))} |"
                for member in entry.members]
        return "\n".join([f"| {'Value' if entry.is_enum else 'Field'} | Meaning |",
                          "| --- | --- |", *rows])

    def entries(self, header: Header) -> Iterator[str]:
        for entry in header.entries:
            if not entry.name:
                yield self.prose(re.sub(r"^-{4} (.*?) -+$", r"## \1", entry.text))
                continue
            yield f"### {entry.name}"
            if not entry.members:
                yield f"```c\n{entry.code}\n```"
            yield self.prose(entry.text)
            if entry.members:
                yield self.table(entry)

    def page(self, library: str, header: Header) -> Iterator[str]:
        first = LIBRARIES[library].split()[0]
        yield f"# {header.name}.h"
        yield (f"[API reference](README.md) · `#include <amble/{first}.h>` · link `{library}` · "
               f"[source](../../include/amble/{header.name}.h)")
        yield from self.introduction(header)
        yield from self.entries(header)

    def index(self) -> Iterator[str]:
        yield "# API reference"
        yield "New to amble? Start with [Embedding](../embedding.md)."
        yield from self.introduction(self.headers["amble"])
        for library, names in LIBRARIES.items():
            yield f"## {library}"
            rows = [f"| {self.link(name + '.h')} | {summary(self.headers[name])} |"
                    for name in names.split() if name != "amble"]
            yield "\n".join(["| Header | About |", "| --- | --- |", *rows])

    def pages(self) -> dict[str, str]:
        parts = {page_of(name): self.page(library, self.headers[name])
                 for library, names in LIBRARIES.items() for name in names.split()}
        parts["README.md"] = self.index()
        return {name: "\n\n".join([NOTICE, *page]) + "\n" for name, page in parts.items()}


def page_of(header: str) -> str:
    return "README.md" if header == "amble" else f"{header}.md"


def as_phrase(text: str) -> str:
    """A comment from beside a field, or from above it, in one style."""
    return (text[:1].upper() + text[1:]).removesuffix(".")


def summary(header: Header) -> str:
    return as_phrase(re.sub(r"^`[\w-]+`: ", "", header.introduction[0]).split(". ")[0])


def main() -> int:
    parser = argparse.ArgumentParser(description="Writes docs/api from the public headers.")
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    only_check = parser.parse_args().check

    problems: list[str] = []
    wanted = Writer(read_headers(problems), problems).pages()
    found = {path.name: path.read_text(encoding="utf-8") for path in PAGES.glob("*.md")}
    for name in sorted(wanted.keys() | found.keys()):
        if wanted.get(name) == found.get(name):
            continue
        if only_check:
            problems.append(f"docs/api/{name} is out of date: run scripts/reference.py")
        elif name in wanted:
            (PAGES / name).write_text(wanted[name], encoding="utf-8")
        else:
            (PAGES / name).unlink()
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
