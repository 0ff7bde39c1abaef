"""The report in a real browser. Set TACTUS to the program, if it is not in build/test."""

import tempfile
import unittest
from pathlib import Path

from browser import Browser, write_report
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.simulated = write_report(cls.folder / "simulated.html", "simulate", "--frames", "600",
                                     "--mode", "unpaced", "--mode", "adaptive", "--hitch", "100:150")

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open_capture(self, name, text, *options):
        (self.folder / name).write_text(text)
        self.browser.open(write_report(self.folder / "capture.html", "analyze", self.folder / name,
                                       *options))

    def element(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(40):
            self.press(Keys.TAB)
            if self.value(f"document.activeElement.matches('{selector}')"):
                return
        self.fail(f"the Tab key never reaches {selector}")

    def ranges(self):
        return self.value("page.charts.map((chart) => chart.plot.graph.xAxisRange())")

    def test_an_error_and_a_request_would_be_noticed(self):
        page = self.folder / "faulty.html"
        page.write_text("<img src=absent.png><script>undefinedName</script>")
        self.browser.open(page)
        complaints = self.browser.complaints()
        self.assertTrue(any("undefinedName" in text for text in complaints))
        self.assertIn((self.folder / "absent.png").as_uri(), complaints)

    def test_the_verdict_comes_first(self):
        self.browser.open(self.simulated)
        self.assertIn("adaptive has the lowest latency", self.element("main > section").text)
        self.assertIn("Frames wait in a full queue", self.element("#findings").text)
        self.assertRegex(self.element("#story").text, r"Waits for a back buffer \(frame \d+\)")

    def test_everything_works_by_keyboard(self):
        self.browser.open(self.simulated)
        self.tab_to("[type=radio]")
        self.press(Keys.RIGHT)
        self.assertEqual(self.element("#timeline-title .run-name").text, "adaptive")

        self.tab_to("#timeline")
        whole = self.ranges()[0]
        self.press("+", "+", Keys.LEFT)
        zoomed = self.ranges()
        self.assertEqual(zoomed, [zoomed[0]] * 3)
        self.assertAlmostEqual(zoomed[0][1] - zoomed[0][0], whole[1] / 4)
        self.press("n")
        self.assertRegex(self.element("#story h3").text, r"^Frame 100\D")
        self.press("0")
        self.assertEqual(self.ranges()[2], whole)

        self.tab_to("#pipeline")
        self.press(Keys.RIGHT, Keys.RIGHT)
        self.assertIn("Held by the pacer", self.element("#story").text)
        self.assertEqual(self.value("page.view.frame"), 102)

    def test_a_drag_zooms_every_chart(self):
        self.browser.open(self.simulated)
        plot = self.element("#timeline .plot")
        self.browser.execute_script("arguments[0].scrollIntoView()", plot)
        ActionChains(self.browser).drag_and_drop_by_offset(plot, 100, 0).perform()
        for begin, end in self.ranges():
            self.assertTrue(4 < begin < end < 6.5, (begin, end))
        ActionChains(self.browser).double_click(plot).perform()
        self.assertEqual(self.ranges()[1][0], 0)

    def test_the_theme_follows_the_system_and_the_switch(self):
        backgrounds = []
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            self.browser.open(self.simulated)
            backgrounds.append(self.element("body").value_of_css_property("background-color"))
        self.assertNotEqual(*backgrounds)
        self.element("#theme").click()
        self.assertEqual(self.element("body").value_of_css_property("background-color"), backgrounds[0])

    def test_markup_in_a_name_stays_text(self):
        name = "a</script><!--<img src=x onerror=alert(1)><blink>&amp;"
        rows = "".join(f"{name},1,0x1,{frame / 60},16.667\n" for frame in range(60))
        self.open_capture("<blink>.csv", "Application,ProcessID,SwapChainAddress,TimeInSeconds,"
                                         "MsBetweenPresents\n" + rows)
        self.assertEqual(self.element("#figures th:last-child").text, name)
        self.assertIn("<blink>.csv", self.browser.title)
        self.assertEqual(self.value("document.querySelectorAll('img, blink').length"), 0)

    def test_no_spike_is_lost_among_many_frames(self):
        spikes = [1, 7919, 33_333, 64_001, 99_998]
        times = ["40" if frame in spikes else "10" for frame in range(100_000)]
        self.open_capture("long.txt", "frame_time_ms\n" + "\n".join(times) + "\n")
        self.assertEqual(self.browser.shows_spikes(spikes + [50_000], 40), [True] * 5 + [False])

    def test_a_part_of_a_capture_keeps_its_times(self):
        self.open_capture("part.txt", "frame_time_ms\n" + "10\n" * 1000, "--from", "4", "--to", "6")
        self.element("#zoom-out").click()
        self.assertEqual([round(time) for time in self.ranges()[0]], [4, 6])

    def test_more_runs_than_colours_are_drawn_one_at_a_time(self):
        self.open_capture("same.txt", "frame_time_ms\n16\n17\n", *[self.folder / "same.txt"] * 6)
        self.assertEqual(self.value("page.charts[0].sources.length"), 1)
        self.element("#overlay").click()
        self.assertEqual(self.value("page.charts[0].sources.length"), 7)

    def test_what_a_capture_lacks_is_unknown_or_left_out(self):
        self.open_capture("short.txt", "frame_time_ms\n16\n17\n")
        self.assertRegex(self.element("#tiles").text, r"Latency\s+unknown")
        self.assertFalse(self.element("#pipeline").is_displayed())
        self.element("#zoom-in").click()


if __name__ == "__main__":
    unittest.main()
