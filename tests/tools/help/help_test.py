"""The man page under mandoc, and completion in real shells, against --help: help_test.py PROGRAM"""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TACTUS = sys.argv.pop(1)
HERE = Path(__file__).resolve().parent


def output(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=60, **options).stdout


VERBS = re.findall(r"(?m)^  ([a-z-]+)", output(TACTUS, "--help").split("Subcommands:")[1].split("\n\n")[0])
# An option's names, with commas between them, are the first word of its line.
OPTIONS = {verb: {name for names in re.findall(r"(?m)^  (-\S+)", output(TACTUS, verb, "--help"))
                  for name in re.findall(r"--[\w-]+", names)} for verb in VERBS}


class Help(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "capture.csv").touch()
        for kind, name in ("man", "tactus.1"), ("bash", "tactus.bash"), ("zsh", "_tactus"), ("fish", "tactus.fish"):
            (self.folder / name).write_text(output(TACTUS, "--help-as", kind))

    def run_here(self, *words):
        return output(*words, cwd=self.folder, env={"HOME": str(self.folder), "PATH": os.environ["PATH"]})

    def test_the_man_page_is_valid_and_has_every_option(self):
        self.assertIn("--fps", OPTIONS["run"])
        # A date would make each build differ.
        complaints = subprocess.run(["mandoc", "-Tlint", "-Wwarning", self.folder / "tactus.1"],
                                    capture_output=True, text=True).stdout
        self.assertEqual([line for line in complaints.splitlines() if "missing date" not in line], [])
        page = re.sub(".\b", "", self.run_here("mandoc", "-Tascii", "tactus.1"))
        self.assertNotIn("--help-as", page)
        for verb, options in OPTIONS.items():
            section = re.search(rf"(?s)\n   tactus {verb}\n(.*?)\n {{0,3}}\S", page)[1]
            self.assertLessEqual(options, set(re.findall(r"--[\w-]+", section)))

    def check_completion(self, complete, offers_files=True):
        self.assertLessEqual(set(VERBS), complete("tactus "))
        self.assertEqual(complete("tactus simu"), {"simulate"})
        for verb, options in OPTIONS.items():
            self.assertEqual(complete(f"tactus {verb} --"), options, verb)
        self.assertEqual(complete("tactus simulate --display "), {"fixed", "variable", "immediate"})
        self.assertEqual(complete("tactus simulate --mode sy"), {"sync1", "sync2"})
        self.assertEqual(complete("tactus run --fps "), set())
        self.assertIn("mandoc", complete("tactus run --observe -- mando"))
        if offers_files:
            self.assertEqual(complete("tactus analyze --all cap"), {"capture.csv"})
            self.assertEqual(complete("tactus demo --workload cap"), {"capture.csv"})

    def test_bash(self):
        # compopt works only at a prompt, where it has bash itself offer the files.
        script = """. ./tactus.bash
            compopt() { :; }
            COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
            _tactus tactus "${@: -1}" "${@: -2:1}"
            echo "${COMPREPLY[@]}" """
        self.check_completion(lambda line: set(self.run_here("bash", "-c", script, "-", *line.split(" ")).split()),
                              offers_files=False)

    def test_fish(self):
        def complete(line):
            offers = self.run_here("fish", "--no-config", "-c", f"source tactus.fish; complete -C '{line}'")
            return {offer.split("\t")[0] for offer in offers.splitlines()}
        self.check_completion(complete)

    def test_zsh(self):
        self.check_completion(lambda line: set(self.run_here("zsh", "-f", HERE / "complete.zsh", line).split()))


if __name__ == "__main__":
    unittest.main()
