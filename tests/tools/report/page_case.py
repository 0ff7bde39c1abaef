"""What the page's tests share. Set TACTUS to the program, if it is not in build/test, and
TACTUS_BROWSER to chromium or firefox."""

import atexit
import functools
import tempfile
import unittest
from pathlib import Path

from browser import DESKTOP_WIDTH, chosen_browser, write_report
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By


@functools.cache
def shared_folder():
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name)


@functools.cache
def shared_browser():
    browser = chosen_browser()
    atexit.register(browser.quit)
    return browser


@functools.cache
def simulated_report():
    return write_report(shared_folder() / "simulated.html", "simulate", "--frames", "600",
                        "--mode", "unpaced", "--mode", "adaptive", "--hitch", "100:150")


def frame_times(times):
    return "frame_time_ms\n" + "".join(f"{time}\n" for time in times)


def presentmon(times, gpu_busy=6, latency=20, **more):
    """As PresentMon 2.x writes it. In a slow frame, the GPU waits for the CPU."""
    rows = ["Application,ProcessID,SwapChainAddress,CPUStartTime,FrameTime,CPUBusy,CPUWait,GPULatency,"
            "GPUBusy,GPUWait,DisplayLatency" + "".join(f",{name}" for name in more)]
    start = 0
    for time in times:
        rows.append(f"game.exe,1,0x1,{start:.6f},{time},{time},0,1,{gpu_busy},{time - gpu_busy:.6f},"
                    f"{time + latency - 10}" + "".join(f",{value}" for value in more.values()))
        start += time
    return "\n".join(rows) + "\n"


class PageCase(unittest.TestCase):
    def setUp(self):
        self.browser = shared_browser()
        # A page at a new address has no history.
        self.folder = Path(tempfile.mkdtemp(dir=shared_folder()))

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open_simulated(self, width=DESKTOP_WIDTH):
        page = self.folder / "simulated.html"
        page.write_bytes(simulated_report().read_bytes())
        self.browser.open(page, width)

    def save(self, captures):
        for name, text in captures.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        return [self.folder / name for name in captures]

    def open_captures(self, captures, *options, status=0, width=DESKTOP_WIDTH):
        page = write_report(self.folder / "page.html", "analyze", *self.save(captures), *options, status=status)
        self.browser.open(page, width)

    def element(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        """Of the first match, on one line."""
        return " ".join(self.value("document.querySelector(arguments[0]).innerText", selector).split())

    def click(self, selector):
        self.scroll_to(self.element(selector)).click()

    def scroll_to(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def value(self, expression, *arguments):
        return self.browser.execute_script(f"const {{ page }} = window; return {expression}", *arguments)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
