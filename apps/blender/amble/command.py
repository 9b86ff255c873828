"""Runs the amble command, and passes on what it says."""

import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from .spaces import Array, array, moved

NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)"
PLACE = re.compile(rf"\[{NUMBER}, (?:{NUMBER}, )?{NUMBER}\]")
SPELT_PLACE = re.compile(rf"\bx {NUMBER}, (?:y {NUMBER}, )?z {NUMBER}")
WALKER = re.compile(r"walkers\[0\](?:\.\w+| \([^)]*\))?")
AXIS_ADVICE = re.compile(r'give "(up|forward)" in a rig file')
AXIS_TAKEN = re.compile(r"(?<=is taken as )(?:[-+][XYZ]|\([^)]*\))")
PLUMBING = re.compile(r'(?<=: )(?:--rig|--terrain|model|rig "rig"): ')
# It is a line of the add-on's copy of the rig file, and not of the user's.
LINE_NUMBER = re.compile(r"(?<=: )line \d+: ")
REWORDED = {
    "amble: --speed: ": "amble: Speed: ",
    "Give its real height with --height":
        "If that is wrong, scale it or set the scene's Unit Scale",
    "move the path, or give a goal to have a route found": "move the curve",
}


class Refusal(Exception):
    """Something for the user to mend."""


def find_program(preferred: str) -> str:
    program = shutil.which(preferred or "amble")
    if program:
        return str(Path(program).absolute())
    problem = f"{preferred} is not a program" if preferred else "There is no amble on the PATH"
    raise Refusal(f"{problem}. Install amble, or give its place in the add-on's preferences")


@dataclass
class Command:
    program: str
    folder: Path
    to_blender: Array  # from amble's world
    warnings: list[str]
    names: dict[str, str] = field(default_factory=dict)  # what each file in the folder stands for
    walker: str = ""

    def bake(self, *flags: str) -> None:
        try:
            done = subprocess.run([self.program, "bake", *flags], cwd=self.folder,
                                  stdin=subprocess.DEVNULL, capture_output=True,
                                  encoding="utf-8", errors="replace")
        except OSError as error:
            raise Refusal(f"{self.program} cannot be run: {error.strerror}") from error
        errors = []
        for line in map(self.in_blenders_terms, done.stderr.splitlines()):
            if not line.startswith("amble: warning: "):
                errors.append(line)
            elif (warning := line.replace("warning: ", "", 1)) not in self.warnings:
                self.warnings.append(warning)
        if done.returncode != 0:
            raise Refusal(" ".join(errors) or f"amble stopped with status {done.returncode}")

    def in_blenders_terms(self, line: str) -> str:
        """The user knows objects and Blender's coordinates, and never sees the files."""
        for pattern in (PLACE, SPELT_PLACE):
            line = pattern.sub(self.place_in_blender, line)
        line = WALKER.sub(lambda _: self.walker, PLUMBING.sub("", line))
        line = AXIS_ADVICE.sub(lambda match: f"set {match[1].title()} in the Rig panel", line)
        line = AXIS_TAKEN.sub(lambda match: f"{match[0]} (in glTF's axes, with Y up)", line)
        line = LINE_NUMBER.sub("", line)
        for commands, blenders in REWORDED.items():
            line = line.replace(commands, blenders)
        files = "|".join(map(re.escape, self.names))
        return re.sub(rf"(?:(?:\./)?(?:{files}): )*(?:\./)?({files})",
                      lambda match: self.names[match[1]], line)

    def place_in_blender(self, match: re.Match[str]) -> str:
        x, y, z = moved(self.to_blender, array([float(part or 0) for part in match.groups()]))
        return f"(X {x:.2f}, Y {y:.2f}" + (f", Z {z:.2f})" if match[2] else ")")
