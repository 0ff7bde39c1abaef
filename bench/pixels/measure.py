"""Times one game from input to the pixels on headless Mutter.

Nothing of Tactus takes part: the game draws its frame number and prints when it read input, and a probe
in Mutter logs when each number is shown.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from games import HERE, Game, compiled

STAMP_NUMBERS = 4096
START_UP_S = 30


@dataclass
class Figures:
    mean_ms: float
    fps: float
    on_cadence: float  # The share of intervals within a quarter of a refresh of the median one.
    summary_ms: float | None
    latencies_ms: dict[int, float]  # By frame number.

    def __str__(self) -> str:
        said = f", summary {self.summary_ms:.1f}" if self.summary_ms is not None else ""
        return f"{self.mean_ms:.1f} ms at {self.fps:.1f} fps, {self.on_cadence:.1%} on cadence{said}"


def latencies_us(game_output: str, shown_log: str) -> list[tuple[int, int, int]]:
    """When each frame was first shown, its number, and its latency. The first fifth is left out."""
    wall_clock_ahead_us = (time.time_ns() - time.monotonic_ns()) // 1000
    inputs = {int(frame) % STAMP_NUMBERS: int(us) - wall_clock_ahead_us
              for frame, us in re.findall(r"^input (\d+) (\d+)\s*$", game_output, re.M)}
    frames = []
    for line in shown_log.splitlines():
        number, shown_us = map(int, line.split())
        if number in inputs and 0 < shown_us - inputs[number] < 500_000:
            frames.append((shown_us, number, shown_us - inputs.pop(number)))
    return frames[len(frames) // 5:]


def measure(game: Game, launcher: list[str | Path], options: argparse.Namespace) -> Figures:
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        shown = Path(home, "shown")
        environment = os.environ | {
            "HOME": home, "XDG_STATE_HOME": home, "PIXELS_SHOWN": str(shown), "PIXELS_FRAMES": str(options.frames),
            "SDL_VIDEODRIVER": "wayland", "SDL_AUDIODRIVER": "dummy", "XDG_SESSION_TYPE": "wayland",
            "MUTTER_PRELOAD": str(compiled("mutter_probe.so", "mutter_probe.c", "-shared", "-fPIC"))}
        limit_s = START_UP_S + options.frames // 10  # Godot sometimes hangs as it quits on Wayland.
        ran = subprocess.run([HERE.parent.parent / "scripts/with-display", "mutter", options.hz, "--", "timeout", str(limit_s),
                              *game.before_tactus, *launcher, *game.command],
                             env=environment, capture_output=True, text=True, errors="replace")
        frames = latencies_us(ran.stdout, shown.read_text() if shown.exists() else "")
    if len(frames) < 2:
        sys.exit(f"No stamp was seen. The game said:\n{ran.stderr[-2000:]}")
    if options.summaries and "tactus: " in ran.stderr:
        print(ran.stderr[ran.stderr.index("tactus: "):], file=sys.stderr)
    said = re.search(r"Latency ([\d.]+) ms", ran.stderr)
    latencies = {number: latency / 1000 for _, number, latency in frames}
    fps = 1e6 * (len(frames) - 1) / (frames[-1][0] - frames[0][0])
    intervals = [later[0] - earlier[0] for earlier, later in zip(frames, frames[1:])]
    usual = statistics.median(intervals)
    even = statistics.mean(abs(interval - usual) < 250_000 / float(options.hz) for interval in intervals)
    return Figures(statistics.mean(latencies.values()), fps, even, float(said[1]) if said else None, latencies)


def median_run(runs: Iterable[Figures]) -> Figures:
    ordered = sorted(runs, key=lambda run: run.mean_ms)
    return ordered[len(ordered) // 2]


def common_options(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("build", type=Path, help="a build folder, such as build/test")
    parser.add_argument("--frames", type=int, default=900, help="at most 4000")
    parser.add_argument("--runs", type=int, default=1, help="of which the median is given")
    parser.add_argument("--hz", default="59.95")
    parser.add_argument("--summaries", action="store_true", help="also print what Tactus says")
    return parser


def tactus_run(options: argparse.Namespace, *arguments: str) -> list[str | Path]:
    return [options.build.resolve() / "bin/tactus", "run", *arguments, "--"]


def print_row(*cells: object, heading: bool = False) -> None:
    print("| " + " | ".join(map(str, cells)) + " |" + ("\n|" + "---|" * len(cells) if heading else ""), flush=True)
