#include <fmt/core.h>

#include <algorithm>

#include "tools/capture/formats.hpp"
#include "tools/capture/generation.hpp"
#include "tools/capture/plain_columns.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

/// The unit in which a typical frame takes from 0.25 to 250 ms.
double guess_unit(double typical) {
  return nearest_unit(std::sqrt(0.25 * 250) * kMillisecond / typical);
}

/// Sorted frame times rise as timestamps do. But they stay the size of a frame time, and the gaps
/// between them are those between random numbers, most tiny and some wide.
bool look_sorted(std::vector<double> values, double stated_unit_ns) {
  constexpr std::size_t kFewestValues = 30;
  if (values.size() < kFewestValues || values.front() == values.back()) return false;
  const bool falling = values.front() > values.back();
  if (falling) std::ranges::reverse(values);
  if (!std::ranges::is_sorted(values)) return false;
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i) gaps.push_back(values[i] - values[i - 1]);
  std::ranges::sort(gaps);
  // A log of one rate and then another is in order too, but has only one step.
  if (gaps.end()[-5] == 0) return false;
  const double middle = values[values.size() / 2];
  const double unit = std::isnan(stated_unit_ns) ? guess_unit(middle) : stated_unit_ns;
  const bool frame_sized = middle * unit < 250 * kMillisecond && values.front() > middle / 100;
  return falling || (frame_sized && gaps[gaps.size() / 4] <= 0.4 * gaps[gaps.size() * 3 / 4]);
}

class PlainReader {
 public:
  PlainReader(Text& text, const Header& header)
      : columns_(find_plain_columns(header)), table_(text, header) {}

  Sources read() {
    std::vector<double> values;
    std::vector<double> rises;
    for (const Row& row : table_.sample()) {
      if (!values.empty() && row[times_] > values.back())
        rises.push_back(row[times_] - values.back());
      if (!std::isnan(row[times_])) values.push_back(row[times_]);
    }
    refuse_if_not_frame_times(values);
    sensors_.choose_gpu(table_.sample());
    // Timestamps rise throughout, but for damaged ones. So may a very few frame times.
    const std::size_t enough = columns_.named_as_durations ? 10 : 3;
    const bool timestamps =
        values.size() >= enough && rises.size() + 1 + values.size() / 10 >= values.size();
    if (timestamps && std::ranges::count(rises, 1) == std::ssize(rises)) {
      throw Error("its numbers count up in ones, so they are not the times of frames");
    }
    unit_ = columns_.times->unit_ns;
    if (std::isnan(unit_)) unit_ = guess_unit(median_of(timestamps ? rises : values));

    run_.origin = timestamps ? "a column of timestamps" : "a column of frame times";
    timestamps ? read_timestamps() : read_durations();
    if (std::isnan(columns_.times->unit_ns)) {
      run_.notes.push_back(fmt::format(
          "Read as {} in {}, going by their size. A header such as {}_ms (or _s, _us, _ns) sets "
          "the unit.",
          timestamps ? "timestamps" : "frame times", unit_name(unit_),
          timestamps ? "timestamp" : "frame_time"));
    }
    if (has_other_columns()) {
      run_.notes.push_back(fmt::format(
          "No known tool wrote this table. Its column {} was taken for {}, going by its name.",
          quoted_name(), timestamps ? "the times of frames" : "frame times"));
    }
    // Only a log of bare frame times can be a generator's: a game's own log has its own frames.
    if (!cpu_ && !gpu_) find_generated_frames(run_);
    table_.report_damage(run_);
    return only(std::move(run_));
  }

 private:
  [[nodiscard]] std::string quoted_name() const {
    const Header& header = table_.header();
    Fields fields;
    fields.split(header.text, header.separator);
    return fmt::format("\"{}\"", printable(fields[*header.find({columns_.times->name})]));
  }

  /// Whether the table holds more than the columns that the manual describes.
  [[nodiscard]] bool has_other_columns() const {
    const Header& header = table_.header();
    const std::initializer_list<bool> described = {true, bool(clock_), bool(cpu_), bool(gpu_),
                                                   header.has(kFrameCounters)};
    return header.named_columns() > std::ranges::count(described, true);
  }

  void refuse_if_not_frame_times(const std::vector<double>& values) const {
    if (!columns_.named_as_timestamps && look_sorted(values, columns_.times->unit_ns)) {
      throw Error(
          "its rows are sorted by frame time, so their order is lost; use the file as it was "
          "recorded. If the numbers are timestamps, head their column timestamp_s or timestamp_ms");
    }
    constexpr std::ptrdiff_t kFewestValues = 10;
    if (has_other_columns() && std::ssize(values) >= kFewestValues &&
        std::ranges::count(values, values.front()) == std::ssize(values)) {
      throw Error(fmt::format(
          "is a table that no known tool wrote, and its column {} never changes, so it is a "
          "setting and not the time that each frame took",
          quoted_name()));
    }
  }

  void read_durations() {
    const std::vector<Row>& sample = table_.sample();
    std::vector<Step> steps;
    std::vector<double> units;
    for (std::size_t i = 1; i < sample.size(); ++i) {
      steps.push_back({sample[i][clock_] - sample[i - 1][clock_], sample[i][times_] * unit_});
      units.push_back(steps.back().interval_ns / steps.back().ticks);
    }
    refuse_if_shuffled(steps);
    // A poll is slower than the frames, so the likely unit is the least that is not too small.
    double clock_unit = columns_.clock ? columns_.clock->unit_ns : kNoValue;
    if (std::isnan(clock_unit)) clock_unit = nearest_unit(median_of(units) * 20);
    run_.sampled = is_sampled(steps, clock_unit);

    Timeline timeline(
        {run_.sampled ? clock_unit : kNoValue, sample.empty() ? 0 : sample[0][clock_]});
    table_.read([&](const Row& row) -> Fault {
      if (run_.frames.empty() && row[times_] == 0) return nullptr;  // Nothing came before it.
      const Ns frame_time = to_duration(row[times_], unit_);
      if (!known(frame_time)) return "no valid frame time";
      const auto link =
          timeline.advance(row[clock_], run_.sampled ? kUnknown : frame_time, table_.skipped());
      add(row, timeline.now(), frame_time, link == Timeline::Link::kGap);
      return nullptr;
    });
  }

  void read_timestamps() {
    double origin = kNoValue;
    std::size_t skipped = 0;
    std::size_t last_line = 0;
    std::vector<Frame>& frames = run_.frames;
    table_.read([&](const Row& row) -> Fault {
      if (std::isnan(origin)) origin = row[times_];
      const Ns time = to_signed_time(row[times_] - origin, unit_, kLongestCapture);
      if (!known(time)) return "no valid timestamp";
      if (!frames.empty() && time < frames.back().present_begin) {
        // If this one follows on from the last but one, it was the last that leapt ahead.
        if (frames.size() < 2 || time < frames.end()[-2].present_begin) return "out of order";
        frames.pop_back();
        for (std::vector<float>& readings : run_.telemetry.columns) {
          readings.resize(std::min(readings.size(), frames.size()));
        }
        table_.skip(last_line, "out of order");
      }
      const bool gap = !frames.empty() && table_.skipped() != skipped;
      add(row, time, frames.empty() || gap ? kUnknown : time - frames.back().present_begin, gap);
      skipped = table_.skipped();
      last_line = table_.line();
      return nullptr;
    });
  }

  void add(const Row& row, Ns time, Ns frame_time, bool after_gap) {
    Frame& frame = table_.add_frame(run_.frames);
    frame = {.present_begin = time, .frame_time = frame_time, .after_gap = after_gap};
    frame.stages[TACTUS_STAGE_GAME].work = to_duration(row[cpu_]);
    frame.stages[TACTUS_STAGE_GPU].work = to_duration(row[gpu_]);
    sensors_.read(row, run_.frames.size() - 1, run_.telemetry);
  }

  PlainColumns columns_;
  Table table_;
  NumberColumn times_ = table_.number({columns_.times->name});
  NumberColumn clock_ = columns_.clock ? table_.clock({columns_.clock->name}) : NumberColumn{};
  NumberColumn cpu_ = table_.number({"cpums", "cputimems"});
  NumberColumn gpu_ = table_.number({"gpums", "gputimems"});
  SensorColumns sensors_{table_};
  double unit_ = kNoValue;
  Run run_;
};

}  // namespace

bool is_plain(const Header& header) {
  return find_plain_columns(header).times.has_value();
}

Sources read_plain(Text& text, const Header& header) {
  Header columns = header;
  if (columns.names.size() == 1) columns.separator = ';';  // So that a comma is the decimal mark.
  return PlainReader(text, columns).read();
}

}  // namespace tactus::capture
