"""The report in a real browser: its controls, and what it does with any capture."""

from browser import Chromium
from page_case import PageCase, frame_times
from selenium.webdriver import ActionChains, Keys


class PageTest(PageCase):
    def tab_to(self, selector):
        for _ in range(40):
            self.press(Keys.TAB)
            if self.value(f"document.activeElement.matches('{selector}')"):
                return
        self.fail(f"the Tab key never reaches {selector}")

    def ranges(self):
        return self.value("page.charts.filter(({ plot }) => !plot.element.hidden)"
                          ".map(({ plot }) => plot.graph.xAxisRange())")

    def test_an_error_and_a_request_would_be_noticed(self):
        page = self.folder / "faulty.html"
        page.write_text("<meta charset=utf-8><img src=absent.png><script>undefinedName</script>")
        self.browser.open(page)
        complaints = self.browser.complaints()
        self.assertTrue(any("undefinedName" in text for text in complaints))
        if isinstance(self.browser, Chromium):
            self.assertIn((self.folder / "absent.png").as_uri(), complaints)

    def test_the_verdict_comes_first(self):
        self.open_simulated()
        self.assertIn("Choose adaptive", self.element("main > section").text)
        self.assertIn("Frames wait in a full queue", self.element("#findings").text)
        self.assertRegex(self.element("#story").text, r"Waits for a back buffer \(frame \d+\)")

    def test_everything_works_by_keyboard(self):
        self.open_simulated()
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
        self.open_simulated()
        plot = self.element("#timeline .plot")
        self.browser.execute_script("arguments[0].scrollIntoView()", plot)
        ActionChains(self.browser).drag_and_drop_by_offset(plot, 100, 0).perform()
        for begin, end in self.ranges():
            self.assertTrue(4 < begin < end < 6.5, (begin, end))
        ActionChains(self.browser).double_click(plot).perform()
        self.assertEqual(self.ranges()[1][0], 0)

    def test_the_theme_switches(self):
        self.open_simulated()
        before = self.element("body").value_of_css_property("background-color")
        self.element("#theme").click()
        self.assertNotEqual(self.element("body").value_of_css_property("background-color"), before)

    def test_the_theme_follows_the_system(self):
        if not isinstance(self.browser, Chromium):
            self.skipTest("only Chromium can change the system's theme as it runs")
        for scheme in ("dark", "light"):
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
            self.open_simulated()
            self.assertEqual(self.value("getComputedStyle(document.body).colorScheme"), scheme)

    def test_markup_in_a_name_stays_text(self):
        name = "a</script><!--<img src=x onerror=alert(1)><blink>&amp;"
        rows = "".join(f"{name},1,0x1,{frame / 60},16.667\n" for frame in range(60))
        self.open_captures({"<blink>.csv": "Application,ProcessID,SwapChainAddress,TimeInSeconds,"
                                           "MsBetweenPresents\n" + rows, "b.txt": frame_times([16, 17])})
        self.assertEqual(self.element("#figures th:nth-child(2)").text, name)
        self.assertIn("<blink>.csv", self.browser.title)
        self.assertEqual(self.value("document.querySelectorAll('img, blink').length"), 0)

    def test_no_spike_is_lost_among_many_frames(self):
        spikes = [1, 7919, 33_333, 64_001, 99_998]
        times = ["40" if frame in spikes else "10" for frame in range(100_000)]
        self.open_captures({"long.txt": frame_times(times)})
        self.assertEqual(self.browser.shows_spikes(spikes + [50_000], 40), [True] * 5 + [False])

    def test_a_part_of_a_capture_keeps_its_times(self):
        self.open_captures({"part.txt": frame_times([10] * 1000)}, "--from", "4", "--to", "6")
        self.element("#zoom-out").click()
        self.assertEqual([round(time) for time in self.ranges()[0]], [4, 6])

    def test_more_runs_than_colours_are_drawn_one_at_a_time(self):
        self.open_captures({"same.txt": frame_times([16, 17])}, *[self.folder / "same.txt"] * 6)
        self.assertEqual(self.value("page.charts[0].sources.length"), 1)
        self.element("#overlay").click()
        self.assertEqual(self.value("page.charts[0].sources.length"), 7)

    def test_what_a_capture_lacks_is_unknown_or_left_out(self):
        self.open_captures({"short.txt": frame_times([16, 17])})
        self.assertRegex(self.element("#tiles").text, r"Latency\s+unknown")
        self.assertFalse(self.element("#pipeline").is_displayed())
        self.assertFalse(self.element("#telemetry-section").is_displayed())
        self.element("#zoom-in").click()
