#include <algorithm>

#include "tools/capture/formats.hpp"
#include "tools/capture/generation.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {

bool is_mangohud(const Header& header) {
  return header.has({"fps"}) && header.has({"elapsed"}) && header.has({"cpuload", "gpuload"});
}

Sources read_mangohud(Text& text, const Header& header) {
  Table table(text, header);
  const NumberColumn fps = table.number({"fps"});
  const NumberColumn stated = table.number({"frametime"});
  const NumberColumn elapsed = table.clock({"elapsed"});
  const SensorColumns sensors(table);
  const std::vector<Row>& sample = table.sample();

  // Frame times are microseconds before 0.6.9 and milliseconds since. Before 0.6 there are none,
  // and the clock is in microseconds.
  std::vector<double> units(sample.size());
  std::ranges::transform(sample, units.begin(),
                         [&](const Row& row) { return kSecond / (row[fps] * row[stated]); });
  const double unit = median_of(units) < 30 * kMicrosecond ? kMicrosecond : kMillisecond;
  const double clock_unit = stated ? 1 : kMicrosecond;
  const auto frame_ns = [&](const Row& row) {
    return stated ? row[stated] * unit : kSecond / row[fps];
  };

  std::vector<Step> steps;
  for (std::size_t i = 1; i < sample.size(); ++i) {
    steps.push_back({sample[i][elapsed] - sample[i - 1][elapsed], frame_ns(sample[i])});
  }
  refuse_if_shuffled(steps);
  Run run{.origin = "MangoHud",
          .sampled = !stated || is_sampled(steps, clock_unit),
          .samples_are_means = !stated};
  const bool has_clock =
      run.sampled ? std::ranges::any_of(steps, [](const Step& step) { return step.ticks > 0; })
                  : find_clock_unit(steps, false, kMillisecond / 4) == clock_unit;
  if (!has_clock && !run.sampled && steps.size() > 1) {
    run.notes.emplace_back(
        "Its elapsed column does not follow the frames, so the rows may be samples; they were read "
        "as consecutive frames.");
  }
  Timeline timeline({has_clock ? clock_unit : kNoValue});

  table.read([&](const Row& row) -> Fault {
    const Ns frame_time = unless_zero(to_duration(frame_ns(row), 1));
    // A log that starts with the game opens with the time since the machine booted.
    if (run.frames.empty() && frame_ns(row) > row[elapsed] * clock_unit + kSecond) return nullptr;
    if (!known(frame_time)) return "no valid frame time";
    // Early releases average the frame rate, but never so much that it hides a long frame.
    if (frame_time > kSecond && frame_ns(row) * row[fps] > 100.0 * kSecond) {
      return "its times disagree";
    }
    const auto link =
        timeline.advance(row[elapsed], run.sampled ? kUnknown : frame_time, table.skipped());
    if (link == Timeline::Link::kContradiction) return "its times disagree";
    table.add_frame(run.frames) = {.present_begin = timeline.now(),
                                   .frame_time = frame_time,
                                   .after_gap = link == Timeline::Link::kGap};
    sensors.read(row, run.frames.size() - 1, run.telemetry);
    return nullptr;
  });
  find_generated_frames(run);
  table.report_damage(run);
  return only(std::move(run));
}

}  // namespace tactus::capture
