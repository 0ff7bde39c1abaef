#!/usr/bin/env python3
"""Measures `tactus run` on headless servers with software rendering.

usage: bench/layer/measure.py BUILD_DIR {latency,cap,engine,overhead,programs,soak}...
"""

import csv
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

WITH_DISPLAY = str(Path(__file__).resolve().parents[2] / "scripts/with-display")
MUTTER = [WITH_DISPLAY, "mutter", "59.95", "--"]
XVFB = [WITH_DISPLAY, "xvfb", "60", "--"]
SMALL_CUBE = ["--width", "64", "--height", "64"]
VALIDATED = ["env", "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG=layer"]
WARM_UP = 120

Row = dict[str, str]


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.log = scratch / "frames.csv"
        self.engine = str(build / "bin/layer_engine")
        self.environment = os.environ | {
            "XDG_STATE_HOME": str(scratch),
            "PATH": os.environ["PATH"] + ":/usr/games",
        }

    def tactus(self, *options: str) -> list[str]:
        return [str(self.build / "bin/tactus"), "run", *options, "--"]

    def logged(self, *options: str) -> list[str]:
        return self.tactus("--log", str(self.log), *options)

    def run(self, command: list[str], allowed: tuple[int, ...] = (0,)) -> str:
        done = subprocess.run(command, env=self.environment, text=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        if done.returncode not in allowed:
            sys.exit(f"{' '.join(command)} ended with {done.returncode}:\n{done.stdout}")
        return done.stdout

    def rows(self) -> list[Row]:
        with self.log.open() as file:
            return list(csv.DictReader(file))


def column(rows: list[Row], name: str) -> list[float]:
    return [float(row[name]) for row in rows if row[name] != "NA"]


def rate(times_ms: list[float]) -> float:
    return 1000 * (len(times_ms) - 1) / (times_ms[-1] - times_ms[0])


def figures(output: str) -> dict[str, float]:
    return {name: float(value) for name, value in re.findall(r"^(\w+)=(-?[\d.]+)$", output, re.M)}


def mangohud(cap: float, *options: str) -> list[str]:
    """It lies below Tactus, which then only measures: its sleep is no part of the latency."""
    return ["env", f"MANGOHUD_CONFIG=fps_limit={cap},no_display", "mangohud", *options]


def latency(bench: Bench) -> None:
    cube = ["vkcube-wayland", "--present_mode", "2", "--c", str(WARM_UP + 480)]
    observed = bench.logged("--observe")
    print("vkcube-wayland on Mutter at 59.95 Hz   latency, mean  median  displayed")
    for name, command in {
        "unpaced": observed,
        "MangoHud, cap 60": observed + mangohud(60),
        "MangoHud, cap 58": observed + mangohud(58),
        "tactus run": bench.logged(),
    }.items():
        bench.run(MUTTER + command + cube)
        rows = bench.rows()[WARM_UP:]
        times = column(rows, "MsInstrumentedLatency")
        print(f"  {name:36} {statistics.mean(times):10.1f} ms {statistics.median(times):7.1f}"
              f" {rate(column(rows, 'TactusDisplayMs')):6.2f} fps")


def cap(bench: Bench) -> None:
    programs = {
        "Vulkan": (["vkcube", *SMALL_CUBE, "--c", "500"], []),
        "OpenGL": (["glmark2", "-s", "64x64", "-b", "build:duration=7"], ["--dlsym"]),
    }
    print("A cap of 72.5 on Xvfb       fps   error  frame time off its median: mean, 99th percentile")
    for api, (program, options) in programs.items():
        for name, command in {
            "MangoHud": bench.logged("--observe") + mangohud(72.5, *options),
            "tactus run": bench.logged("--fps", "72.5"),
        }.items():
            bench.run(XVFB + command + program)
            rows = bench.rows()[WARM_UP:]
            fps = rate(column(rows, "TactusStartMs"))
            times = column(rows, "MsBetweenSimulationStart")
            median = statistics.median(times)
            off = [abs(time - median) for time in times]
            print(f"  {api + ', ' + name:20} {fps:8.3f} {100 * (fps / 72.5 - 1):6.2f}%"
                  f" {statistics.mean(off):8.3f} ms {statistics.quantiles(off, n=100)[98]:8.3f} ms")


def engine(bench: Bench) -> None:
    print("Game and render threads of 3 ms each, as the engine measures itself")
    for display, server, frames in (("Mutter", MUTTER, 480), ("Xvfb, no vsync", XVFB, 1200)):
        for name, launcher, hook in (
            ("unpaced", [], "none"),
            ("no extension", bench.tactus(), "none"),
            ("Anti-Lag", bench.tactus(), "anti-lag"),
            ("Reflex", bench.tactus("--reflex"), "reflex"),
        ):
            found = figures(bench.run(
                server + launcher + [bench.engine, f"frames={frames}", f"hook={hook}"]))
            shown = f"{found['latency_ms']:6.1f} ms" if "latency_ms" in found else ""
            print(f"  {display + ', ' + name:30} {found['fps']:7.2f} fps"
                  f" {found['in_hook_us']:8.0f} µs in the hook {shown}")


def overhead(bench: Bench) -> None:
    game = [bench.engine, "frames=3000", "threads=1", "game_ms=0", "render_ms=0", "measure=0"]
    runs: dict[bool, list[dict[str, float]]] = {False: [], True: []}
    for observed in (False, True) * 5:
        launcher = bench.tactus("--observe") if observed else []
        runs[observed].append(figures(bench.run(XVFB + launcher + game)))
    print("CPU time a frame, Vulkan, best of five       plain  observed   added")
    for name, key in (("the game's thread", "thread_cpu_us"),
                      ("Tactus's own threads", "tactus_threads_cpu_us"),
                      ("all threads, the software GPU's too", "process_cpu_us")):
        plain, seen = (min(run[key] for run in runs[side]) for side in (False, True))
        print(f"  {name:38} {plain:9.1f} {seen:9.1f} {seen - plain:7.1f} µs")


def programs(bench: Bench) -> None:
    brief = ["timeout", "--preserve-status", "-s", "TERM", "4"]
    device = re.search(r"'(llvmpipe[^']*)'", bench.run(["mpv", "--vulkan-device=help"]))
    assert device, "mpv lists no software device"
    elsewhere = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/opt", "--ro-bind", str(bench.build),
                 "/opt/moved", "--tmpfs", str(bench.build), "--unshare-pid", "--proc", "/proc",
                 "/opt/moved/bin/tactus", *bench.logged()[1:]]
    cube = ["vkcube", *SMALL_CUBE, "--c", "120"]
    glmark = ["-s", "64x64", "-b", "build:duration=1"]
    for name, command in {
        "vkcube on X11": XVFB + bench.logged() + cube,
        "vkcube beside MangoHud": XVFB + bench.logged() + mangohud(0) + cube,
        "vkcube in bubblewrap": XVFB + elsewhere + cube,
        "mpv": MUTTER + bench.logged() + [
            "mpv", "--no-config", "--vo=gpu", "--gpu-api=vulkan", f"--vulkan-device={device[1]}",
            "--frames=60", "av://lavfi:testsrc=size=128x72:rate=30"],
        "glmark2, GLX": XVFB + bench.logged() + ["glmark2", *glmark],
        "glmark2, EGL": MUTTER + bench.logged() + ["glmark2-es2-wayland", *glmark],
        "chromium-bsu": XVFB + brief + bench.logged() + [
            "env", f"HOME={bench.log.parent}", "chromium-bsu", "--window", "--vidmode", "0",
            "--noaudio"],
    }.items():
        output = bench.run(command, allowed=(0, 143))
        summary = re.search(r"^tactus: .*(\n  .*)*", output, re.M)
        print(f"{name}: {len(bench.rows())} frames logged\n{summary[0] if summary else output}")


def soak(bench: Bench) -> None:
    game = [bench.engine, "frames=100000", "game_ms=0", "render_ms=0", "measure=0",
            "recreate_every=500", "second=own"]
    output = bench.run(XVFB + bench.logged() + VALIDATED + game)
    assert 'Inserted device layer "VK_LAYER_KHRONOS_validation"' in output, "it was not validated"
    print(f"{len(bench.rows())} frames logged, {output.count('Validation')} validation messages,"
          f" {figures(output)['memory_growth_kb']:.0f} kB of growth over the last four fifths")


def main() -> None:
    parts: dict[str, Callable[[Bench], None]] = {
        part.__name__: part for part in (latency, cap, engine, overhead, programs, soak)}
    if len(sys.argv) < 3 or not set(sys.argv[2:]) <= parts.keys():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[2:]:
            parts[name](Bench(Path(sys.argv[1]).resolve(), Path(scratch)))


if __name__ == "__main__":
    main()
