"""Opens reports in headless Chromium or Firefox, for the page's tests and bench/report."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService

ROOT = Path(__file__).resolve().parents[3]
TACTUS = os.environ.get("TACTUS", str(ROOT / "build/test/bin/tactus"))
GECKODRIVER = ROOT / "build/geckodriver/bin/geckodriver"  # Where .ci/steps/report-page puts it.
DESKTOP_WIDTH = 1280

# Whether the frame-time chart has ink three quarters of the way up a spike at each frame.
INK_AT_FRAMES = """
    const { graph, area } = window.page.charts[0].plot;
    const canvas = area.querySelector('canvas');
    const y = graph.toDomYCoord(0.75 * arguments[1]);
    const row = canvas.getContext('2d').getImageData(0, y, canvas.width, 1).data;
    return arguments[0].map((frame) => {
      const x = Math.floor(graph.toDomXCoord(window.page.view.run.times[frame]));
      return [x - 1, x, x + 1].some((column) => row[4 * column + 3] > 90);
    });"""


def write_report(path: Path, *arguments: str, status: int = 0) -> Path:
    done = subprocess.run([TACTUS, *arguments, "--html", path], capture_output=True, text=True)
    if done.returncode != status:
        raise AssertionError(f"exit status {done.returncode}: {done.stderr}")
    return path


class Reader:
    """What both browsers do in the same way."""

    def open(self, path: Path, width: int = DESKTOP_WIDTH) -> None:
        """Returns once the page has been painted. A browser's window cannot be as narrow as a
        phone, so any other width is that of a frame."""
        if width != DESKTOP_WIDTH:
            holder = path.with_name("frame.html")
            holder.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin: 0">'
                              f'<iframe src="{path.name}" width="{width}" height="700" style="border: 0">'
                              "</iframe>")
            self.get(holder.as_uri())
            self.switch_to.frame(0)
        else:
            self.get(path.as_uri())
        self.wait_for_paint()

    def wait_for_paint(self) -> None:
        self.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def shows_spikes(self, frames: list[int], height_ms: float) -> list[bool]:
        return self.execute_script(INK_AT_FRAMES, frames, height_ms)


class Chromium(Reader, webdriver.Chrome):
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        for argument in ("--headless=new", "--no-sandbox", "--disable-gpu", f"--window-size={DESKTOP_WIDTH},900",
                         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND",
                         "--disable-back-forward-cache"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        driver = shutil.which("chromedriver")
        if driver is None:
            raise SystemExit("install the packages in .ci/packages/report.txt")
        super().__init__(service=ChromiumService(driver), options=options)

    def complaints(self) -> list[str]:
        """Console messages, and requests for anything but a report, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        requests = [event["params"] for event in events
                    if event["method"] == "Network.requestWillBeSent"]
        return [entry["message"] for entry in self.get_log("browser")] + [
            sent["request"]["url"] for sent in requests
            if sent["documentURL"].startswith("file:") and sent["request"]["url"] != sent["documentURL"]]


class Firefox(Reader, webdriver.Firefox):
    def __init__(self) -> None:
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        if not GECKODRIVER.exists():
            raise SystemExit("run .ci/steps/report-page, which installs geckodriver")
        for argument in ("--headless", f"--width={DESKTOP_WIDTH}", "--height=900"):
            options.add_argument(argument)
        options.set_preference("network.dns.disabled", True)
        # Back then loads the page afresh, as it does once a page has left the cache.
        options.set_preference("browser.sessionhistory.max_total_viewers", 0)
        self.log = tempfile.NamedTemporaryFile("r", errors="replace")
        super().__init__(service=FirefoxService(str(GECKODRIVER), log_path=self.log.name), options=options)

    def complaints(self) -> list[str]:
        """The errors of a page's scripts since the last call. Firefox does not tell of requests."""
        self.wait_for_paint()
        return [line for line in self.log if line.startswith("JavaScript error: file:")]

    def quit(self) -> None:
        super().quit()
        self.log.close()


def chosen_browser() -> Chromium | Firefox:
    return {"chromium": Chromium, "firefox": Firefox}[os.environ.get("TACTUS_BROWSER", "chromium")]()
