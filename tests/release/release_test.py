"""What users made with release 0.1.0 still works. `freeze` wrote the archive that this reads."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "manual"))
from blocks import FENCE, ROOT  # noqa: E402

BUILD = Path(os.environ.get("TACTUS_BUILD", ROOT / "build/test"))
WARNINGS = ["-Wall", "-Wextra", "-Werror", "-Wno-unused"]
MINGW = "x86_64-w64-mingw32-g++-posix"


class Release(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.old = Path(folder.name)
        with tarfile.open(HERE / "0.1.0.tar.xz") as archive:
            archive.extractall(cls.old)
        cls.environment = dict(os.environ)

    @classmethod
    def run_command(cls, *words):
        done = subprocess.run(words, cwd=cls.old, env=cls.environment, capture_output=True, text=True, timeout=200)
        assert done.returncode == 0, f"{words}\n{done.stdout[-2000:]}{done.stderr}"
        return done.stdout


class Programs(Release):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.old / "prefix"
        cls.run_command("cmake", "--install", BUILD, "--prefix", cls.prefix)
        packages = next(cls.prefix.rglob("tactus.pc")).parent
        cls.environment.update(PKG_CONFIG_PATH=str(packages), LD_LIBRARY_PATH=str(packages.parent))

    def flags(self, *packages):
        # Reading the processor's intrinsics for SDL would be most of the compiler's work.
        return ["-DSDL_DISABLE_IMMINTRIN_H", *self.run_command("pkg-config", "--cflags", "--libs", *packages).split()]

    def blocks(self):
        """Each C or C++ block of the manual, as a file that defines the function snippet."""
        for page in [self.old / "README.md", *sorted(self.old.glob("docs/*.md"))]:
            for number, (language, text) in enumerate(FENCE.findall(page.read_text())):
                if language in ("c", "cpp"):
                    includes = "".join(re.findall(r"(?m)^#include.*\n", text))
                    linkage = 'extern "C"' if language == "cpp" else ""
                    game = '#include "game.h"'
                    if linkage and page.stem != "windows":
                        game = f'#include <SDL2/SDL.h>\nextern "C" {{\n{game}\n}}'
                    source = self.old / f"{page.stem}-{number}.{language}"
                    source.write_text(f"{includes}{game}\n{linkage} int snippet(void) {{\n"
                                      f"{re.sub(r'(?m)^#include.*', '', text)}return 0;\n}}\n")
                    yield source

    def test_the_examples_build_and_run(self):
        helpers = sorted(self.old.glob("src/feedback/clients/*.cpp"))
        for example, compiler, packages, extra, says in [
            ("plain_loop.c", "cc", ["tactus-virtual_display"], [], r"^20 frames, .* latency \d"),
            ("emulator.cpp", "c++", ["tactus-virtual_display"], ["-std=c++17"], r"^20 frames, 0\.333 s emulated"),
            ("sdl_opengl.c", "cc", ["tactus-opengl", "sdl2", "gl"], [], "Display times: wp_presentation"),
            ("threaded_vulkan.cpp", "c++", ["tactus-vulkan", "sdl2", "vulkan"], ["-std=c++20", "-Isrc", *helpers],
             "Display times: wp_presentation"),
        ]:
            with self.subTest(example):
                self.run_command(compiler, f"examples/{example}", *extra, *self.flags(*packages), "-o", "example")
                display = [ROOT / "scripts/with-display", "mutter", "60", "--"] if "sdl2" in packages else []
                self.assertRegex(self.run_command(*display, "./example", "20"), says)

    def test_the_manuals_code_builds_and_runs(self):
        flags = ["-Itests/manual", *WARNINGS,
                 *self.flags("tactus-opengl", "tactus-vulkan", "tactus-virtual_display", "sdl2", "vulkan")]
        self.run_command("cc", "-c", HERE / "game.c", *flags)
        sources = [source for source in self.blocks() if not source.name.startswith("windows")]
        self.assertEqual(len(sources), 15)
        for source in sources:
            # With its own headers, it stands for a program that was built then and is not rebuilt.
            for headers in self.prefix / "include", self.old / "include":
                with self.subTest(source.name, headers=headers):
                    compiler = "cc" if source.suffix == ".c" else "c++"
                    self.run_command(compiler, source, "game.o", f"-I{headers}", *flags, "-o", "block")
                    if not source.name.startswith("adapters"):
                        self.run_command("./block")

    @unittest.skipUnless(shutil.which(MINGW), "MinGW is not installed")
    def test_the_manuals_windows_code_compiles(self):
        sources = [source for source in self.blocks() if source.name.startswith("windows")]
        self.assertEqual(len(sources), 2)
        self.run_command(MINGW, "-fsyntax-only", *WARNINGS, "-Itests/manual", f"-I{self.prefix}/include", *sources)

    def test_cmake_finds_the_version_that_was_asked_for(self):
        (self.old / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nfind_package(tactus 0.1 REQUIRED)\n"
            "add_executable(game examples/plain_loop.c)\n"
            "target_link_libraries(game PRIVATE tactus::tactus tactus::virtual_display)\n")
        self.run_command("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_command("cmake", "--build", "build")
        self.assertRegex(self.run_command("build/game", "5"), "^5 frames")


def keys_in(value, path=""):
    """The path of every key in nested objects. What a list holds depends on the findings."""
    if not isinstance(value, dict):
        return set()
    return {found for key, inner in value.items() for found in (f"{path}/{key}", *keys_in(inner, f"{path}/{key}"))}


class Files(Release):
    def tactus(self, *words):
        return json.loads(self.run_command(BUILD / "bin/tactus", *words, "--json"))

    def assert_same_figures(self, then, now):
        self.assertEqual(now["frames"], then["frames"])
        for figure in "latency_ms", "frame_time_ms", "display_interval_ms", "animation_error_ms":
            for statistic in ("mean", "min", "max") if then[figure] else ():
                self.assertAlmostEqual(now[figure][statistic], then[figure][statistic], 3, f"{figure}.{statistic}")
        for stage, work in then["mean_work_ms"].items():
            self.assertAlmostEqual(now["mean_work_ms"][stage], work, 3, stage)

    def test_recordings_and_exports_open_whole(self):
        files = sorted(self.old.glob("stored/*.csv"))
        self.assertEqual(len(files), 3)
        for file in files:
            with self.subTest(file.name):
                then = json.loads(file.with_suffix(".json").read_text())["runs"]
                now = self.tactus("analyze", file, "--all")["runs"]
                rows = list(csv.DictReader(file.read_text().splitlines()))
                self.assertEqual(sum(run["frames"] for run in now), len(rows))
                self.assertEqual([run["name"] for run in now], [run["name"] for run in then])
                for pair in zip(then, now):
                    self.assert_same_figures(*pair)

    def test_json_keeps_its_keys(self):
        then = json.loads((self.old / "stored/recording.json").read_text())
        now = self.tactus("analyze", "stored/recording.csv")
        self.assertEqual(now["schema_version"], then["schema_version"])
        self.assertEqual(keys_in(then) - keys_in(now), set())
        self.assertEqual(keys_in(then["runs"][0]) - keys_in(now["runs"][0]), set())

    def test_scenarios_open_whole(self):
        scenarios = sorted(self.old.glob("scenarios/*.toml"))
        self.assertEqual(len(scenarios), 15)
        for scenario in scenarios:
            with self.subTest(scenario.name):
                then = json.loads((self.old / f"stored/simulated/{scenario.stem}.json").read_text())["runs"]
                now = self.tactus("simulate", scenario)["runs"]
                self.assertEqual([run["name"] for run in now], [run["name"] for run in then])
                # The pacer may do better now. What the scenario itself sets must not have changed.
                for old, new in zip(then, now):
                    self.assertEqual(new["display"], old["display"])
                    self.assertAlmostEqual(new["duration_s"] / old["duration_s"], 1, delta=0.05)
                    for stage, work in old["mean_work_ms"].items():
                        self.assertAlmostEqual(new["mean_work_ms"][stage], work, delta=0.05 * (work or 0))


if __name__ == "__main__":
    unittest.main()
