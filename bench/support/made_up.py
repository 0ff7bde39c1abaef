"""Captures of made-up games, in each tool's format."""

import itertools
import json
import random
from pathlib import Path

PRESENTMON_HEADER = (
    "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,"
    "AllowsTearing,PresentMode,CPUStartTime,FrameTime,CPUBusy,CPUWait,GPULatency,GPUTime,GPUBusy,"
    "GPUWait,DisplayLatency,DisplayedTime,AnimationError,AnimationTime,MsFlipDelay,"
    "AllInputToPhotonLatency,ClickToPhotonLatency"
)


def write_presentmon(path: Path, rows: int) -> None:
    """A made-up game at about 120 fps with vsync off, in PresentMon 2.x's columns."""
    noise = random.Random(1)
    start, last_start, last_shown = 8000.0, 7992.0, 8006.0
    with path.open("w", newline="\r\n") as file:
        print(PRESENTMON_HEADER, file=file)
        for _ in range(rows):
            busy = round(noise.lognormvariate(2.05, 0.15) + (40 if noise.random() < 0.001 else 0), 4)
            wait = round(noise.uniform(0.15, 0.25), 4)
            gpu = noise.lognormvariate(1.9, 0.1)
            shown = max(start + busy + gpu, last_shown + 1)
            error = (start - last_start) - (shown - last_shown)
            times = (start, busy + wait, busy, wait, busy, gpu, gpu, 0, shown - start,
                     shown - last_shown, error, start)
            print("Game.exe,15904,0x2700ABEFAE0,DXGI,0,512,1,Hardware: Independent Flip",
                  *(f"{value:.4f}" for value in times), "NA,NA,NA", sep=",", file=file)
            last_start, last_shown = start, shown
            start += busy + wait


def frame_times(rows: int, hitches: float = 0.001) -> list[float]:
    noise = random.Random(2)
    return [round(noise.lognormvariate(2.4, 0.12) + (35 if noise.random() < hitches else 0), 4)
            for _ in range(rows)]


def write_hitchy_column(path: Path, rows: int) -> None:
    path.write_text("".join(f"{time}\n" for time in frame_times(rows, hitches=0.05)))


def write_mangohud(path: Path, rows: int) -> None:
    times = frame_times(rows)
    lines = (f"{1000 / time:.3f},{time},30,80,{elapsed * 1e6:.0f}\n"
             for time, elapsed in zip(times, itertools.accumulate(times)))
    path.write_text("os,cpu,gpu,ram,kernel,driver\nLinux,a,b,1,6,c\n"
                    "fps,frametime,cpu_load,gpu_load,elapsed\n" + "".join(lines))


def write_capframex(path: Path, rows: int) -> None:
    times = frame_times(rows)
    columns = {"TimeInSeconds": [time / 1000 for time in itertools.accumulate(times)],
               "MsBetweenPresents": times, "MsUntilDisplayed": [9] * rows,
               "GpuActive": [round(0.8 * time, 4) for time in times], "Dropped": [False] * rows}
    path.write_text(json.dumps({"Info": {"GameName": "Game"}, "Runs": [{"CaptureData": columns}]}))


def write_unreal(path: Path, rows: int) -> None:
    header = "EVENTS,FrameTime,GameThreadTime,RenderThreadTime,RHIThreadTime,GPUTime\n"
    lines = (f",{time},{0.9 * time:.4f},{0.5 * time:.4f},2,7\n" for time in frame_times(rows))
    path.write_text(header + "".join(lines) + header + "[HasHeaderRowAtEnd],1\n")
