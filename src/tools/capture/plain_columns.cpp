#include "tools/capture/plain_columns.hpp"

#include <algorithm>
#include <array>

#include "tools/capture/formats.hpp"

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

}  // namespace

PlainColumns find_plain_columns(const Header& header) {
  const bool alone = header.named_columns() == 1;
  const bool of_frames = alone || header.has(kFrameCounters);
  auto durations = find_time_column(header, kDurationStems);
  if (!durations && header.has({"framems"})) durations = {"framems", kMillisecond};
  if (!durations && of_frames) durations = find_time_column(header, kVagueDurationStems);
  const auto clock = find_time_column(header, kClockStems);
  if (durations) return {durations, clock, !header.text.empty()};
  if (clock && of_frames) return {.times = clock, .named_as_timestamps = true};
  if (alone && header.has({"ms", "us", "ns"})) return {find_time_column(header, {""})};
  return {};
}

std::string_view unit_name(double unit_ns) {
  const auto* unit = std::ranges::find(kUnits, unit_ns, &Unit::ns);
  return unit == kUnits.end() ? "seconds" : unit->name;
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
