"""The games that the benchmark runs, and how each is fetched or built under build/pixels."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

HERE = Path(__file__).resolve().parent
WORK = HERE.parent.parent / "build/pixels"
GRAPHICS = ("mesa-vulkan-drivers,libvulkan1,libgl1-mesa-dri,libegl1,libgl1,libgles2,xkb-data,"
            "libwayland-egl1,libwayland-cursor0,libxkbcommon0")
APT = "apt-get -o APT::Sandbox::User=root"
SYSTEM_DRIVERS: list[str | Path] = ["env", f"LD_LIBRARY_PATH=/usr/lib/{os.uname().machine}-linux-gnu"]


@dataclass
class Game:
    command: list[str | Path]
    before_tactus: list[str | Path] = field(default_factory=list)


def compiled(name: str, source: str, *flags: str, compiler: str = "cc") -> Path:
    output = WORK / name
    WORK.mkdir(parents=True, exist_ok=True)
    if not output.exists() or output.stat().st_mtime < (HERE / source).stat().st_mtime:
        subprocess.run([compiler, "-O2", HERE / source, "-o", output, *flags], check=True)
    return output


def sdl2_flags() -> list[str]:
    return subprocess.check_output(["pkg-config", "--cflags", "--libs", "sdl2", "gl"], text=True).split()


def conda_flags(*flags: str) -> list[str]:
    prefix = WORK / "toolkits"
    if not prefix.exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "sdl3", "glfw>=3.5",
                        "wgpu-native", "webgpu-headers"], check=True)
    # The toolkit is conda-forge's, but the drivers must be the system's.
    return [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib,--allow-shlib-undefined", *flags]


def debian(suite: str, packages: str) -> list[str | Path]:
    """A command that runs another inside a newer Debian, which only root can fetch."""
    root = WORK / suite
    inside: list[str | Path] = ["bwrap", "--bind", root.resolve(), "/", "--dev", "/dev", "--proc", "/proc"]
    if not root.exists():
        subprocess.run(["debootstrap", "--variant=minbase", suite, root], check=True)
    wanted = f"{GRAPHICS},{packages}".split(",")
    if subprocess.run([*inside, "dpkg", "--status", *wanted], capture_output=True).returncode != 0:
        subprocess.run([*inside, *APT.split(), "install", "-y", "--no-install-recommends", *wanted],
                       check=True, stdout=sys.stderr)
    project = HERE.parent.parent
    return [*inside, "--bind", "/tmp", "/tmp", "--bind", project, project]


def gl_game(toolkit: str, *arguments: str) -> Game:
    flags = {"sdl2": sdl2_flags,
             "sdl3": lambda: conda_flags("-DWITH_SDL3", "-lSDL3", "-lGL"),
             "glfw": lambda: conda_flags("-DWITH_GLFW", "-lglfw", "-lGL")}[toolkit]()
    return Game([compiled(toolkit, "gl_game.c", *flags), *arguments], SYSTEM_DRIVERS)


def godot_command(project: Path, *arguments: str) -> list[str | Path]:
    return [*debian("sid", "godot"), "godot", "--path", project, "--audio-driver", "Dummy", *arguments]


def godot(driver: str, method: str, hide_sdl: bool = False, project: Path = HERE / "godot_project") -> Game:
    hidden = ["env", f"LD_PRELOAD={compiled('hide_sdl.so', 'hide_sdl.c', '-shared')}"] if hide_sdl else []
    return Game(godot_command(project, "--display-driver", "wayland", "--rendering-driver", driver,
                              "--rendering-method", method), hidden)


def direct3d(*arguments: str, bits: int = 64) -> Game:
    wine_root = debian("trixie", "wine,wine64,dxvk-wine64")
    if bits == 32 and not (WORK / "trixie/usr/lib/dxvk/wine32").exists():
        subprocess.run([*wine_root, "sh", "-c", "dpkg --add-architecture i386 && " + APT + " update && " + APT +
                        " install -y --no-install-recommends wine32:i386 dxvk-wine32:i386 mesa-vulkan-drivers:i386"],
                       check=True)
    (WORK / f"d3d{bits}").mkdir(exist_ok=True)
    game = compiled(f"d3d{bits}/game.exe", "d3d_game.cpp", "-std=c++20", "-static", "-ld3d11", "-ld3d9",
                    compiler=f"{'x86_64' if bits == 64 else 'i686'}-w64-mingw32-g++-posix")
    for name in "d3d9", "d3d11", "dxgi":
        shutil.copy(WORK / f"trixie/usr/lib/dxvk/wine{bits}/{name}.dll.so", game.with_name(f"{name}.dll"))
    # The server must stop with its display, or the next run would find a desktop that has gone.
    return Game([*wine_root, "env", f"WINEPREFIX={WORK}/prefix{bits}", "WINEDEBUG=-all", "DXVK_LOG_LEVEL=none",
                 "DXVK_STATE_CACHE=0", "WINEDLLOVERRIDES=mscoree,mshtml=;d3d9,d3d11,dxgi=n,b",
                 "sh", "-c", 'wine "$@"; wineserver -k; wineserver -w', "sh", game, *arguments])


def stamped(*command: str, setup: str = "true") -> Game:
    stamp = compiled("stamp_sdl2.so", "stamp_sdl2.c", "-shared", "-fPIC", *sdl2_flags())
    return Game(list(command), ["sh", "-c", f'{setup} && exec "$@"', "sh", "env", f"LD_PRELOAD={stamp}"])


# Windows are small and effects are off, so that a software renderer keeps up.
NEVERBALL = ("mkdir -p ~/.neverball && printf 'width 320\\nheight 240\\nfullscreen 0\\nreflection 0\\nshadow 0\\n"
             "background 0\\nmultisample 0\\nmipmap 0\\naniso 0\\n' > ~/.neverball/neverballrc")
OPENARENA = ("+set r_fullscreen 0 +set r_swapInterval 1 +set com_maxfps 0 +set s_initsound 0 "
             "+set com_introplayed 1 +set net_enabled 0 +set r_mode -1 +set r_customwidth 320 +set r_customheight 240")

GAMES: dict[str, Callable[[], Game]] = {
    "sdl2": lambda: gl_game("sdl2"),
    "sdl2-side": lambda: gl_game("sdl2", "side"),
    "sdl3": lambda: gl_game("sdl3"),
    "sdl3-side": lambda: gl_game("sdl3", "side"),
    "glfw": lambda: gl_game("glfw"),
    "glfw-side": lambda: gl_game("glfw", "side"),
    "sdl2-noisy": lambda: gl_game("sdl2", "noisy"),
    "sdl2-cpu-bound": lambda: gl_game("sdl2", "cpu-bound"),
    "sdl2-two-images": lambda: gl_game("sdl2", "2"),
    "sdl2-three-images": lambda: gl_game("sdl2", "3"),
    "emulator": lambda: stamped(str(WORK.parent / "test/bin/example_sdl_emulator"), "4000"),
    "godot-vulkan": lambda: godot("vulkan", "mobile"),
    "godot-opengl": lambda: godot("opengl3", "gl_compatibility"),
    "godot-vulkan-no-sdl": lambda: godot("vulkan", "mobile", hide_sdl=True),
    "godot-opengl-no-sdl": lambda: godot("opengl3", "gl_compatibility", hide_sdl=True),
    "neverball": lambda: stamped("/usr/games/neverball", setup=NEVERBALL),
    "openarena": lambda: stamped("/usr/games/openarena", *OPENARENA.split()),
    "chromium-bsu": lambda: stamped("/usr/games/chromium-bsu", "--window", "--vidmode", "0", "--noaudio"),
    "d3d11": direct3d,
    "d3d9": lambda: direct3d("api=9"),
    "d3d11-one-buffer": lambda: direct3d("buffers=1"),
    "d3d11-three-buffers": lambda: direct3d("buffers=3"),
    "d3d11-gpu-bound": lambda: direct3d("vsync=0", "gpu_copies=24"),
    "d3d11-gpu-bound-vsync": lambda: direct3d("gpu_copies=24"),
    "d3d11-cpu-bound": lambda: direct3d("vsync=0", "work_ms=20"),
    "d3d11-cpu-bound-vsync": lambda: direct3d("work_ms=20"),
    "d3d11-reads-back": lambda: direct3d("read_back_every=20"),
    "d3d9-32-bit": lambda: direct3d("api=9", bits=32),
}
