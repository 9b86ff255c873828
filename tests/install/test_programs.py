"""The installed programs' manual pages and Bash completion, against their own --help."""

import os
import re

from tools import InstalledTest, output_of

PROGRAMS = os.environ["AMBLE_PROGRAMS"].split()

# Calls the function as Bash does, with the words as Bash would have split them.
COMPLETE = """
source "$1"; shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) typed=${*: -1}
read -r _ _ function _ < <(complete -p "$1")
"$function" "$1" "${typed#=}"
printf '%s\\n' "${COMPREPLY[@]}"
"""


def flags_in(text):
    return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.MULTILINE))


class Programs(InstalledTest):
    def help_of(self, program, *words):
        return output_of(self.prefix / "bin" / program, *words, "--help")

    def commands(self):
        listing = self.help_of("amble").split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in listing.splitlines()]

    def page_of(self, program):
        return (self.prefix / f"share/man/man1/{program}.1").read_text().replace("\\-", "-")

    def offered(self, *words):
        script = self.prefix / "share/bash-completion/completions" / words[0]
        lines = output_of("bash", "-c", COMPLETE, "bash", script, *words,
                          cwd=self.prefix / "share/amble/scenes",
                          PATH=f"{self.prefix}/bin:{os.environ['PATH']}")
        return set(lines.split())

    def test_each_command_has_its_flags_in_the_page_and_in_completion(self):
        page = self.page_of("amble")
        self.assertEqual(self.offered("amble", ""), set(self.commands()))
        for command in self.commands():
            flags = flags_in(self.help_of("amble", command))
            self.assertEqual(self.offered("amble", command, "--"), flags)
            self.assertIn(f'.SS "amble {command} ', page)
            for flag in flags - {"--help"}:
                self.assertIn(f"{flag}\\fR", page)

    def test_the_lab_has_its_flags_in_its_page_and_in_every_shell(self):
        if "amble-lab" not in PROGRAMS:
            self.skipTest("the lab is not built")
        flags = flags_in(self.help_of("amble-lab"))
        self.assertEqual(self.offered("amble-lab", "-"), flags)
        self.assertEqual(self.offered("amble-lab", "h"), {"human", "hexapod"})
        for text, pattern in [
            (self.page_of("amble-lab"), r"--([a-z-]+)"),
            (next(self.prefix.rglob("_amble")).read_text(), r"--([a-z-]+)=?\["),
            (next(self.prefix.rglob("amble-lab.fish")).read_text(), r" -l ([a-z-]+)"),
        ]:
            self.assertEqual({f"--{name}" for name in re.findall(pattern, text)}, flags)

    def test_values_are_completed(self):
        for line, expected in [
            ("render --rig m", "mech muster.json"),
            ("render --rig = q", "quadruped"),
            ("bake --avoidance =", "on off"),
            ("bake --style s", "sneak"),
            ("bake --gait tr", "trot tripod"),
            ("bake --clip i", "idle"),
            ("check --terrain st", "stairs stroll.json stunts.json styles.json"),
            ("render --camera o", "orbit"),
            ("render --overlay steps,foot", "steps,footprints steps,footfalls"),
            ("render --strip pa", "patrol.json"),
            ("render -o arm", "army.json"),
            ("render --speed a", ""),
            ("bench --lanes =", "4 8"),
            ("terrain r", "ramp"),
            ("help ba", "bake"),
            ("nonsense --", ""),
        ]:
            with self.subTest(line):
                self.assertEqual(self.offered("amble", *line.split()), set(expected.split()))
