"""The top of the page: the verdict, the groups, the cards and the figures."""

import json
import subprocess

from browser import TACTUS, write_report
from page_case import PageCase, frame_times, presentmon


class VerdictTest(PageCase):
    def test_the_terminal_the_json_and_the_page_agree(self):
        files = self.save({f"{group}/run{run}.csv": presentmon([time + run / 50] * 60, latency=latency)
                           for group, time, latency in (("old", 10, 20), ("new", 9, 30)) for run in (1, 2, 3)})
        self.browser.open(write_report(self.folder / "page.html", "analyze", *files))
        printed = [subprocess.run([TACTUS, "analyze", *files, *form], capture_output=True, text=True).stdout
                   for form in ([], ["--json"])]
        terminal, data = " ".join(printed[0].split()), json.loads(printed[1])
        self.assertEqual(self.text("#headline"), "new is a trade-off against old")
        self.assertEqual({"headline": self.text("#headline"), "detail": self.text("#detail")}, data["verdict"])
        self.assertTrue(terminal.startswith(f'{self.text("#headline")} {self.text("#detail")}'))
        self.assertEqual(self.text(".panel li + li"), "new better +11.1% ±0.7 110.6 ±0.6")
        self.assertIn("99.6 ±0.5 110.6 ±0.6 difference better +11.1% ±0.7", terminal)
        self.assertAlmostEqual(data["groups"][1]["figures"]["displayed_fps"]["difference"]["percent"], 11.1, 1)
        self.click(".run + .run .repeats label:last-child")
        self.assertEqual(self.text("#tiles-title .run-name"), "new/run3")

    def test_a_simulation_leads_with_its_choice(self):
        self.browser.open(write_report(self.folder / "page.html", "simulate", "--work", "4,5,2,12",
                                       "--refresh", "120", "--frames", "200"))
        self.assertEqual(self.text("#headline"), "Choose adaptive")
        self.assertEqual(self.text("main").count("Choose"), 1)

    def test_critical_stutter_is_not_crowned(self):
        self.open_captures({"smooth.csv": presentmon([10] * 600, latency=40),
                            "stutters.csv": presentmon(([10] * 99 + [200]) * 6)})
        self.assertEqual(self.text("#headline"), "stutters is a trade-off against smooth")

    def test_a_tie_is_rounded_one_way(self):
        self.open_captures({"tie.csv": presentmon([10] * 60, latency=96.45)})
        for place in ("#detail", "#tiles", "#figures"):
            self.assertIn("96.5", self.text(place))
            self.assertNotIn("96.4", self.text(place))
        self.assertEqual(self.value("[96.25, 96.45, Math.fround(96.45), -0.04].map((x) => fixed(x, 1))"),
                         ["96.3", "96.5", "96.5", "0.0"])

    def test_latencies_of_unlike_sources_are_not_compared(self):
        self.open_captures({"a.csv": presentmon([10] * 60), "b.csv": presentmon([10] * 60)})
        self.assertIn("ms latency", self.text("#runs"))
        exported = subprocess.run([TACTUS, "simulate", "--mode=adaptive", "--frames=60", "--csv=-"],
                                  capture_output=True, text=True).stdout
        self.open_captures({"a.csv": presentmon([10] * 60), "b.csv": exported})
        self.assertIn("unlike sources", self.text("#cautions"))
        self.assertNotIn("latency", (self.text("#runs") + self.text("#standings")).lower())
        self.assertEqual(self.value("page.charts.find(({ kind }) => kind.title === 'Latency (ms)').sources.length"), 1)

    def test_a_broken_budget_is_on_the_first_screen(self):
        capture = {"a.txt": frame_times([20] * 60)}
        self.open_captures(capture, "--require", "presented_fps>55", status=3)
        self.assertIn("presented_fps>55", self.element("#breaches").text)
        self.assertLess(self.element("#breaches").rect["y"], self.element("#headline").rect["y"])
        self.open_captures(capture, "--require", "presented_fps>45")
        self.assertFalse(self.element("#breaches").is_displayed())

    def test_after_back_the_card_and_the_figures_agree(self):
        self.open_simulated()
        self.click(".run + .run")
        self.click("#clip")
        (self.folder / "other.html").write_text("<meta charset=utf-8>Elsewhere")
        self.browser.open(self.folder / "other.html")
        self.browser.back()
        self.browser.wait_for_paint()
        self.assertRegex(self.text(".run:has(:checked)"), "^adaptive")
        self.assertEqual(self.text("#tiles-title .run-name"), "adaptive")
        self.assertEqual(self.value("[page.view.clip, document.getElementById('clip').checked]"), [True, True])

    def test_a_phone_keeps_row_names_and_the_pipelines_labels_and_zoom(self):
        page = write_report(self.folder / "page.html", "simulate", "--frames=600", "--hitch=100:150")
        self.browser.open(page, width=390)
        self.assertEqual(self.value("[innerWidth, document.documentElement.scrollWidth <= innerWidth]"), [390, True])
        for table in ("#hitches", "#figures"):
            holder = self.element(table)
            self.assertGreater(self.value("(arguments[0].scrollLeft = 999, arguments[0].scrollLeft)", holder), 15)
            self.assertGreater(self.value("arguments[0].querySelector('tbody th').getBoundingClientRect().left", holder), 0)

        self.browser.execute_script("""
            const { prototype } = CanvasRenderingContext2D;
            const { fillText } = prototype;
            window.drawn = [];
            prototype.fillText = function (text, ...place) {
              window.drawn.push(text);
              fillText.call(this, text, ...place);
            };""")

        def labels_after(button):
            self.value("window.drawn.length = 0")
            self.click(button)
            return self.value("window.drawn")

        labels = labels_after("#next-frame")
        self.assertIn("301", labels)
        self.assertIn("occlusion", labels)
        self.assertIn("GPU", self.text("#lane-names"))
        self.assertLess(len(labels_after("#lanes-in")), len(labels))
        self.assertEqual(labels_after("#lanes-out"), labels)

    def test_telemetry_is_shown_and_charted(self):
        self.open_captures({"a.csv": presentmon([10] * 60, GPUUtilization=97, CPUUtilization=31, GPUFrequency=2745,
                                                GPUPower=287.5, MsPCLatency=44)})
        for words in ("GPU load 97%", "CPU load 31%", "GPU clock 2,745MHz", "GPU power 287.5W"):
            self.assertIn(words, self.text("#sensors"))
        self.assertRegex(self.text("#telemetry"), r"Load \(%\) frame 30 at 0.300 s GPU load97 CPU load31 .*Clock.*Power")
        self.assertIn("PC latency 44.0ms", self.text("#tiles"))
        self.assertIn("PC latency (ms)", self.text("#timeline"))

    def test_rendered_and_shown_rates_are_both_given(self):
        self.browser.open(write_report(self.folder / "page.html", "simulate", "--mode=unpaced", "--generated=1",
                                       "--refresh=120", "--frames=200"))
        self.assertIn("Displayed 120.0fps 60.0 rendered", self.text("#tiles"))
        self.assertRegex(self.text("#telemetry"), r"Rendered60.0 Displayed120.0")
        self.assertIn("Time between flips", self.text("#timeline"))
