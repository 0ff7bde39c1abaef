"""Opens reports in headless Chromium, for page_test.py and bench/report/run."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

TACTUS = os.environ.get("TACTUS", str(Path(__file__).parents[3] / "build/test/bin/tactus"))

# Whether the frame-time chart has ink three quarters of the way up a spike at each frame.
INK_AT_FRAMES = """
    const { graph, area } = page.charts[0].plot;
    const canvas = area.querySelector('canvas');
    const y = graph.toDomYCoord(0.75 * arguments[1]);
    const row = canvas.getContext('2d').getImageData(0, y, canvas.width, 1).data;
    return arguments[0].map((frame) => {
      const x = Math.floor(graph.toDomXCoord(page.view.run.times[frame]));
      return [x - 1, x, x + 1].some((column) => row[4 * column + 3] > 90);
    });"""


def write_report(path: Path, *arguments: str) -> Path:
    subprocess.run([TACTUS, *arguments, "--html", path], check=True, capture_output=True)
    return path


class Browser(webdriver.Chrome):
    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        for argument in ("--headless=new", "--no-sandbox", "--disable-gpu", "--window-size=1280,900",
                         "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        driver = shutil.which("chromedriver")
        if driver is None:
            raise SystemExit("install the packages in .ci/packages/report.txt")
        super().__init__(service=Service(driver), options=options)

    def open(self, path: Path) -> None:
        """Returns once the page has been painted."""
        self.get(path.as_uri())
        self.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def complaints(self) -> list[str]:
        """Console messages, and requests for anything but a report, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        requests = [event["params"] for event in events
                    if event["method"] == "Network.requestWillBeSent"]
        return [entry["message"] for entry in self.get_log("browser")] + [
            sent["request"]["url"] for sent in requests
            if sent["documentURL"].startswith("file:") and sent["request"]["url"] != sent["documentURL"]]

    def shows_spikes(self, frames: list[int], height_ms: float) -> list[bool]:
        return self.execute_script(INK_AT_FRAMES, frames, height_ms)
