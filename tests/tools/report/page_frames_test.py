"""Finding a frame, and what the page says of it."""

from browser import write_report
from page_case import PageCase, frame_times, presentmon
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

# Whether the frame-time chart has a marker's ink at each frame, along its top or its bottom.
MARKED = """(() => {
      const { graph, area } = page.charts[0].plot;
      const canvas = area.querySelector('canvas');
      const y = arguments[1] ? 1 : graph.getArea().h - 4;
      const row = canvas.getContext('2d').getImageData(0, y, canvas.width, 1).data;
      return arguments[0].map((frame) => row[4 * Math.floor(graph.toDomXCoord(page.view.run.times[frame])) + 3] > 90);
    })()"""


def with_spikes(count, spikes):
    return [spikes.get(frame, 10 + frame % 3 / 10) for frame in range(count)]


class FramesTest(PageCase):
    def tap(self, pointer, chart, frame, miss):
        """Low in a chart, so many pixels to the side of a frame."""
        area = self.scroll_to(self.value(f"page.charts[{chart}].plot.area"))
        x, y = self.value(f"[arguments[0].getBoundingClientRect()].map((box) => [box.left + page.charts[{chart}]"
                          f".plot.graph.toDomXCoord(page.view.run.times[{frame}]), box.bottom - 50])[0]", area)
        actions = ActionBuilder(self.browser, mouse=PointerInput(pointer, pointer), duration=0)
        actions.pointer_action.move_to_location(round(x + miss), round(y)).pointer_down().pointer_up()
        actions.perform()
        return self.value("page.view.frame")

    def test_idle_time_is_not_drawn_as_work(self):
        self.open_captures({"a.csv": presentmon(with_spikes(200, {90: 64}), gpu_busy=6)})
        self.click("#hitches button")
        self.assertIn("GPU Idle at some point: 58.00 ms Works: 6.00 ms", self.text("#story"))

    def test_show_goes_to_a_faulty_frame_and_marks_the_others(self):
        uneven = {frame: 4 + frame % 2 * 12 for frame in [*range(100, 300), *range(700, 900)]}
        self.open_captures({"a.txt": frame_times(with_spikes(1000, uneven))})
        self.click("[aria-label='Show jitter on the timeline']")
        self.assertIn(self.value("page.view.frame"), uneven)
        self.assertRegex(self.text("#markers"), r"\d+ frames with jitter")
        self.click("#zoom-reset")
        self.assertEqual(self.value(MARKED, [200, 500, 800], False), [True, False, True])
        self.value("page.view.pick(500)")
        self.click("#next-marker")
        self.assertAlmostEqual(self.value("page.view.frame"), 700, delta=2)

    def test_show_goes_to_the_stall_and_not_the_frame_after_it(self):
        # The frame after the stall is quick, but is shown late, after a longer gap than the stall.
        rows = presentmon(with_spikes(300, {150: 120})).splitlines()
        for frame in range(150, 300):
            rows[frame + 1] = f"{rows[frame + 1].rpartition(',')[0]},{20 if frame == 150 else 50}"
        self.open_captures({"a.csv": "\n".join(rows) + "\n"})
        for button in ("[aria-label='Show hitches on the timeline']", "#hitches button"):
            self.value("page.view.pick(0)")
            self.click(button)
            self.assertRegex(self.text("#story h3"), r"^Frame 150\D")

    def test_a_spike_is_picked_without_exact_aim(self):
        self.open_captures({"a.csv": presentmon(with_spikes(3000, {1000: 60, 1150: 60}))})
        self.assertEqual(self.tap("mouse", 0, 1000, -12), 1000)
        self.assertEqual(self.tap("touch", 0, 1150, 22), 1150)
        self.assertEqual(self.tap("mouse", 3, 1000, 12), 1000)
        self.assertAlmostEqual(self.tap("mouse", 0, 2000, 0), 2000, delta=4)

    def test_every_reading_names_its_frame(self):
        self.open_captures({"a.txt": frame_times([10] * 100), "b.txt": frame_times([20] * 100)})
        self.assertRegex(self.text("#charts header"), "a10.00frame 50 b20.00frame 25")
        self.click("#overlay")
        self.assertRegex(self.text("#charts header"), "frame 50 at 0.500 s 10.00")

    def test_markers_have_a_legend_and_no_limit(self):
        spikes = {frame: 60 if frame < 40_000 else 40 for frame in range(20, 48_000, 40)}
        self.open_captures({"a.txt": frame_times(with_spikes(50_000, spikes))})
        self.assertEqual(self.text("#markers"), "1,200 hitches")
        self.assertEqual(self.value(MARKED, [20_020, 47_020, 49_500], True), [True, True, False])

    def test_markers_survive_a_chart_with_no_room(self):
        self.open_captures({"a.txt": frame_times(with_spikes(200, {90: 60}))})
        for width in ("10px", ""):
            self.value(f"(document.getElementById('charts').style.width = '{width}', page.view.changed('range'))")
        self.assertEqual(self.value(MARKED, [90, 150], True), [True, False])

    def test_a_run_with_no_frames_in_view_has_no_bar(self):
        self.open_captures({"long.txt": frame_times([10] * 1000), "short.txt": frame_times([20] * 100)})
        self.value("page.view.showRange(5, 8)")
        self.assertIn("shortno frames in view", self.text("#distribution"))
        self.assertEqual(self.value("page.histograms[0].plot.graph.rawData_.filter((row) => row[1] > 0)"), [])

    def test_slow_frames_are_counted_beyond_the_histogram(self):
        self.open_captures({"a.txt": frame_times(with_spikes(1000, {300: 50, 600: 90}))})
        self.assertRegex(self.text(".beyond"), r"2 frames \(0.20%\) beyond 14.0 ms, up to 90.0 ms, frame 600")
        self.assertEqual(self.value("page.histograms[0].plot.graph.rawData_.filter(([x, y]) => x > 11 && y > 0)"), [])
        self.click(".beyond button")
        self.assertEqual(self.value("page.view.frame"), 600)

    def test_a_long_run_advises_options_that_its_command_has(self):
        self.browser.open(write_report(self.folder / "long.html", "simulate", "--mode=unpaced", "--frames=12500"))
        self.value("page.view.pick(3000)")
        self.assertIn("--trace", self.text("#story"))
        self.assertNotIn("--from", self.text("main"))
        self.open_captures({"a.csv": presentmon([10] * 12_500)})
        self.value("page.view.pick(3000)")
        self.assertRegex(self.text("#story"), r"--from 2\d --to 3\d")
