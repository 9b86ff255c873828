"""Finds the includes that break the table of docs/architecture.md."""
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CORE = "amble"
PUBLIC = Path("include/amble")
ROW = re.compile(r"^\| (`[^|]+`) \|(?: `([^|]+)`)? \|", re.MULTILINE)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"](.+?)[>"]', re.MULTILINE)
SEARCHED = [Path("src"), Path("include")]  # after the file's own folder
CHECKED = ["apps", "bench", "examples", "include", "src", "web/native"]

# These two replace or measure the core's insides, and are built only along with it.
INSIDERS = {Path("bench/footprint.c"), Path("web/native/left_out.c")}


@dataclass(frozen=True)
class Layer:
    depth: int  # from the top of the table
    folder: Path
    library: str


def read_layers(root: Path) -> list[Layer]:
    rows = ROW.findall((root / "docs/architecture.md").read_text(encoding="utf-8"))
    folders = [(Path(folder), library) for cell, library in rows
               for folder in re.findall(r"`(.+?)`", cell)]
    return [Layer(depth, *folder) for depth, folder in enumerate(folders)]


def includes_of(root: Path, file: Path) -> Iterator[Path]:
    """Those that are the project's own, from its root."""
    for name in INCLUDE.findall((root / file).read_text(encoding="utf-8")):
        places = ((root / folder / name).resolve() for folder in [file.parent, *SEARCHED])
        found = next((place for place in places if place.is_file()), None)
        if found:
            yield found.relative_to(root)


def public_layers(root: Path, layers: list[Layer]) -> dict[Path, Layer]:
    """A library's public headers are its own, NAME.h, and all that no lower library's bring in.

    Each counts as its library's lowest folder, so that the whole library may include it.
    """
    owners: dict[Path, Layer] = {}
    for layer in reversed(layers):
        if layer.library:
            owners.setdefault(PUBLIC / f"{layer.library.removeprefix('amble-')}.h", layer)
    for header, layer in list(owners.items()):
        waiting = [header]
        while waiting:
            for included in includes_of(root, waiting.pop()):
                if included.is_relative_to(PUBLIC) and included not in owners:
                    owners[included] = layer
                    waiting.append(included)
    return owners


def fault_of(file: Path, own: Layer, included: Path, other: Layer) -> str:
    if other.depth < own.depth:
        return f"{other.folder} is above {own.folder}"
    if included.is_relative_to(PUBLIC):
        return ""
    if file.is_relative_to(PUBLIC):
        return "a public header may include only public ones"
    if other.library == CORE and own.library != CORE and file not in INSIDERS:
        return "the core is reached only through its public headers"
    return ""


def faults(root: Path) -> Iterator[str]:
    root = root.resolve()
    layers = read_layers(root)
    public = public_layers(root, layers)

    def layer_of(file: Path) -> Layer | None:
        inside = (layer for layer in layers if file.is_relative_to(layer.folder))
        return public.get(file) or next(inside, None)

    for path in sorted(path for folder in CHECKED for path in (root / folder).rglob("*.[ch]")):
        file = path.relative_to(root)
        own = layer_of(file)
        if not own:
            yield f"{file} is in no layer"
            continue
        for included in includes_of(root, file):
            other = layer_of(included)
            fault = fault_of(file, own, included, other) if other else "that is in no layer"
            if fault:
                yield f"{file} includes {included}: {fault}"
