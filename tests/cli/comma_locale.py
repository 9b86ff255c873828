"""A locale whose numbers have a decimal comma, as on a German or a French desktop."""

import os
import subprocess


def comma_locale(folder):
    """Makes it in the folder, and gives an environment that uses it."""
    source = folder / "comma.def"
    source.write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\n'
                      "END LC_NUMERIC\n")
    # It warns of each category that is left out, and so never reports success.
    subprocess.run(["localedef", "-c", "-i", source, folder / "comma"], capture_output=True)
    others = {name: value for name, value in os.environ.items() if not name.startswith("LC_")}
    # glibc's newlocale leaks its copy of LOCPATH.
    (folder / "leaks.txt").write_text("leak:__argz_add_sep\n")
    environment = others | {"LOCPATH": str(folder), "LANG": "C", "LC_NUMERIC": "comma",
                            "LSAN_OPTIONS": f"suppressions={folder}/leaks.txt:print_suppressions=0"}
    mark = subprocess.check_output(["locale", "decimal_point"], env=environment, text=True)
    assert mark.strip() == ",", "localedef could not make the locale"
    return environment
