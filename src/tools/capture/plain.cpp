#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/capture/formats.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

struct Unit {
  std::string_view name;
  double ns;
};

/// The first four are the names to show.
constexpr std::array<Unit, 15> kUnits = {{{"nanoseconds", 1},
                                          {"microseconds", 1e3},
                                          {"milliseconds", 1e6},
                                          {"seconds", 1e9},
                                          {"nanos", 1},
                                          {"nsec", 1},
                                          {"ns", 1},
                                          {"micros", 1e3},
                                          {"usec", 1e3},
                                          {"us", 1e3},
                                          {"millis", 1e6},
                                          {"msec", 1e6},
                                          {"ms", 1e6},
                                          {"sec", 1e9},
                                          {"s", 1e9}}};

constexpr std::string_view kBareColumn = "frametime";
const Names kDurationStems = {"frametime",  "frameduration", "frameinterval",
                              "framedelta", "deltatime",     "dt"};
/// These say too little unless the column stands alone or beside one that counts frames.
const Names kVagueDurationStems = {"delta", "duration", "interval", "ft"};
const Names kClockStems = {"timestamp", "frametimestamp", "framestart", "presenttime",
                           "time",      "elapsedtime",    "elapsed",    "ts",
                           "t"};

struct TimeColumn {
  std::string name;
  double unit_ns = kNoValue;  ///< If the name gives it.
};

/// Finds a column named by a stem, perhaps in the plural, and perhaps with a unit.
std::optional<TimeColumn> find_time_column(const Header& header, Names stems) {
  for (const std::string_view stem : stems) {
    for (const std::string& name : header.names) {
      if (!name.starts_with(stem)) continue;
      std::string_view rest = std::string_view(name).substr(stem.size());
      // "frame_time_s" and "frame_times" read the same, so only "(s)" or "_s" is the unit.
      if (rest.empty()) return TimeColumn{name};
      if (rest == "s") {
        const auto has = [&](const char* mark) {
          return header.text.find(mark) != std::string::npos;
        };
        return TimeColumn{name, has("_s") || has("(s)") || has("[s]") ? 1e9 : kNoValue};
      }
      for (const Unit& unit : kUnits) {
        for (const char* joint : {"", "s", "in", "sin"}) {
          if (rest == joint + std::string(unit.name)) return TimeColumn{name, unit.ns};
        }
      }
    }
  }
  return {};
}

struct PlainColumns {
  std::optional<TimeColumn> times;  ///< Frame times or timestamps: the values tell which.
  std::optional<TimeColumn> clock;  ///< Timestamps beside frame times.
  bool named_as_durations = false;
};

PlainColumns find_plain_columns(const Header& header) {
  const bool alone = std::ranges::count(header.names, "") + 1 == std::ssize(header.names);
  const bool of_frames = alone || header.has({"frame", "frameid", "frameindex", "framenumber"});
  auto durations = find_time_column(header, kDurationStems);
  if (!durations && header.has({"framems"})) durations = {"framems", kMillisecond};
  if (!durations && of_frames) durations = find_time_column(header, kVagueDurationStems);
  const auto clock = find_time_column(header, kClockStems);
  if (durations) return {durations, clock, !header.text.empty()};
  if (clock && of_frames) return {clock};
  if (alone && header.has({"ms", "us", "ns"})) return {find_time_column(header, {""})};
  return {};
}

/// The unit in which a typical frame takes from 0.25 to 250 ms.
double guess_unit(double typical) {
  return nearest_unit(std::sqrt(0.25 * 250) * kMillisecond / typical);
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
      const auto* unit = std::ranges::find(kUnits, unit_, &Unit::ns);
      run_.notes.push_back(fmt::format(
          "Read as {} in {}, going by their size. A header such as {}_ms (or _s, _us, _ns) sets "
          "the unit.",
          timestamps ? "timestamps" : "frame times", unit == kUnits.end() ? "seconds" : unit->name,
          timestamps ? "timestamp" : "frame_time"));
    }
    table_.report_damage(run_);
    return only(std::move(run_));
  }

 private:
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
  }

  PlainColumns columns_;
  Table table_;
  NumberColumn times_ = table_.number({columns_.times->name});
  NumberColumn clock_ = columns_.clock ? table_.clock({columns_.clock->name}) : NumberColumn{};
  NumberColumn cpu_ = table_.number({"cpums", "cputimems"});
  NumberColumn gpu_ = table_.number({"gpums", "gputimems"});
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

std::optional<Header> header_of_bare_column(std::string_view head) {
  Header header(kBareColumn);
  header.text.clear();
  Fields fields;
  std::vector<double> values;
  std::string_view title;
  bool commas = false;
  while (!head.empty() && values.size() < 3) {
    const std::string_view line = take_line(head);
    fields.split(line, ';');
    const double value = parse_number(fields[0], true);
    if (!std::isnan(value) && fields.size() == 1) {
      values.push_back(value);
      commas = line.find(',') != std::string_view::npos;
    } else if (values.empty()) {
      ++header.lines;
      title = line.starts_with('#') ? "" : line;
    }
  }
  if (values.size() < 3) return {};
  // A comma is a decimal mark, unless it follows a row's number or is in the title as well.
  const bool counts = values[0] < 2 && std::floor(values[2]) == std::floor(values[0]) + 2;
  if (commas && (counts || title.find(',') != std::string_view::npos)) return {};
  // A line just above the numbers names them, and must at least speak of frames or time.
  const std::string name = normalized(title);
  const auto mentions = [&](const char* word) { return name.find(word) != std::string::npos; };
  const bool related =
      (mentions("frame") || mentions("time")) && !mentions("rate") && !mentions("fps");
  if (!title.empty() && !related) return {};
  return header;
}

}  // namespace tactus::capture
