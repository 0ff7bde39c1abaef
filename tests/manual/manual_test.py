"""Compiles or runs each example in the manual. It needs scripts/test's build and an X display."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from blocks import PAGES, ROOT, anchors, blocks, prose

BIN = ROOT / "build/test/bin"
HERE = Path(__file__).resolve().parent
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused"]

# CI runs these in steps of their own.
OTHER_STEPS = ("scripts/test", "scripts/package")
# Timings take minutes and mean nothing on a busy machine, so these need only exist.
BENCHMARKS = ("bench/", "build/test/bin/bench_")
# These would change the machine.
INSTALLERS = ("sudo ", "micromamba ")
BUILDERS = ("cmake ", "scripts/install-packages ")

CAPTURES = ("game.csv", "capture.csv", "before.csv", "after.csv", "desktop.csv")
# Programs that would run until someone closed them.
BRIEF_PROGRAMS = {
    "bin/vkcube": f'exec {shutil.which("vkcube")} --c 30 "$@"',
    "bin/tactus-wheel": f'case $* in *--seconds*|*--frames*) ;; *) set -- --frames 30 "$@";; esac\n'
    f'exec {BIN}/tactus-wheel "$@"',
    "game": "exec vkcube",
}


def write_capture(path):
    """Eighty seconds of a made-up game, as PresentMon 2.x writes it."""
    rows = ["Application,ProcessID,SwapChainAddress,SyncInterval,CPUStartTime,FrameTime,CPUBusy,"
            "CPUWait,GPULatency,GPUTime,GPUBusy,DisplayLatency,DisplayedTime"]
    rows += [f"game.exe,7,0x1,1,{frame * 16.7:.1f},16.7,4,12.7,4,5,5,20,16.7" for frame in range(4800)]
    path.write_text("\n".join(rows) + "\n")


def has_keys_of(example, real):
    if isinstance(example, dict):
        return all(key == "..." or key in real and has_keys_of(value, real[key])
                   for key, value in example.items())
    return not isinstance(example, list) or all(map(has_keys_of, example, real))


class Manual(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "HOME": str(self.home), "XDG_STATE_HOME": str(self.home),
                            "XDG_CONFIG_HOME": str(self.home / ".config"),
                            "PATH": f"{self.home}/bin:{BIN}:{os.environ['PATH']}"}
        for name in CAPTURES:
            write_capture(self.home / name)

    def run_command(self, command, folder=None, text=""):
        words = ["bash", "-ec", command] if isinstance(command, str) else command
        done = subprocess.run(words, cwd=folder or self.home, env=self.environment, input=text,
                              capture_output=True, text=True, timeout=600)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-2000:]}{done.stderr}")
        return done.stdout

    def each(self, *languages):
        found = list(blocks(*languages))
        self.assertTrue(found)
        return found

    def test_every_block_says_what_it_is(self):
        for block in self.each():
            self.assertIn(block.language, ("c", "cpp", "cmake", "csv", "json", "sh", "text", "toml"), block)
        for page in PAGES:
            self.assertNotRegex(prose(page), r"\n\n {4}\S", f"{page} has a block with no fence")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_code_compiles(self):
        for block in self.each("c", "cpp"):
            with self.subTest(str(block)):
                compiler = ["cc", "-std=c99", "-xc"] if block.language == "c" else ["c++", "-std=c++20", "-xc++"]
                if block.page.name == "windows.md":
                    compiler[0] = "x86_64-w64-mingw32-g++-posix"
                includes = re.findall(r"^#include.*\n", block.text, re.MULTILINE)
                code = f'#line {block.line} "{block.page}"\n' + re.sub(r"(?m)^#include.*", "", block.text)
                if "int main" not in code:
                    code = f'#include "game.h"\nint snippet(void) {{\n{code}return 0;\n}}\n'
                self.run_command([*compiler, *WARNINGS, "-fsyntax-only", f"-I{ROOT}/include", f"-I{HERE}",
                                  "-isystem", f"{ROOT}/build/toolkits/include", "-"],
                                 text="".join(includes) + code)

    def test_cmake_projects_configure(self):
        for block in self.each("cmake"):
            with self.subTest(str(block)):
                project = self.home / f"{block.page.stem}-{block.line}"
                project.mkdir()
                (project / "tactus").symlink_to(ROOT)
                (project / "game.c").write_text("int main(void) { return 0; }\n")
                (project / "CMakeLists.txt").write_text(
                    "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\n"
                    + block.text)
                # The tests of the package fetch from git, build and run.
                command = ["cmake", "-G", "Ninja", "-B", "build", f"-DFETCHCONTENT_SOURCE_DIR_TACTUS={ROOT}"]
                if block.page.name == "windows.md":
                    command += ["--toolchain", f"{ROOT}/cmake/mingw-w64.cmake"]
                self.run_command(command, project)

    def test_files_are_read(self):
        for language, verb in (("toml", "simulate"), ("csv", "analyze")):
            for block in self.each(language):
                with self.subTest(str(block)):
                    if "[games." in block.text:
                        (self.home / ".config/tactus").mkdir(parents=True, exist_ok=True)
                        (self.home / ".config/tactus/config.toml").write_text(block.text)
                        self.assertNotIn("config.toml", self.run_command("tactus run -- true 2>&1"))
                        continue
                    (self.home / f"example.{language}").write_text(block.text)
                    self.run_command(f"tactus {verb} example.{language}")

    def test_json_has_real_keys(self):
        real = json.loads(self.run_command("tactus analyze game.csv --json"))
        for block in self.each("json"):
            self.assertTrue(has_keys_of(json.loads(block.text), real), block)

    def test_commands_succeed(self):
        (self.home / "bin").mkdir()
        for name, script in BRIEF_PROGRAMS.items():
            (self.home / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.home / name).chmod(0o755)
        (self.home / "scripts").symlink_to(ROOT / "scripts")
        (self.home / "frames.txt").write_text("33.3\n33.4\n" * 100)
        shutil.copy(ROOT / "tests/fuzz/inputs/macho/compositor", self.home / "wakeboardd")

        for block in self.each("sh"):
            for line in filter(None, block.text.replace("\\\n", "").splitlines()):
                with self.subTest(str(block), line=line):
                    if line.startswith(BENCHMARKS):
                        self.assertTrue(os.access(ROOT / shlex.split(line)[0], os.X_OK))
                    elif not line.startswith(OTHER_STEPS + INSTALLERS):
                        self.run_command(line, ROOT if line.startswith(BUILDERS) else self.home)


if __name__ == "__main__":
    unittest.main()
