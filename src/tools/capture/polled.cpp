// Logs of monitors that write the frame rate at intervals: NVIDIA App and MSI Afterburner.

#include <fmt/core.h>

#include <utility>

#include "tools/capture/formats.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

const Names kNvidiaClock = {"timestampelapsedtimeinseconds"};

// The first field of an Afterburner row says what it holds.
constexpr double kAfterburnerNames = 2;
constexpr double kAfterburnerData = 80;

/// Turns polls into the rows of a sampled run.
class Polls {
 public:
  Polls(Table& table, NumberColumn fps) : table_(table), fps_(fps), sensors_(table) {}

  /// Learns from the first rows. `seconds_of` gives a row's time.
  template <typename SecondsOf>
  void sample(SecondsOf seconds_of) {
    sensors_.choose_gpu(table_.sample());
    std::vector<Step> order;
    for (double last = kNoValue; const Row& row : table_.sample()) {
      const double seconds = seconds_of(row);
      order.push_back({seconds - std::exchange(last, seconds)});
    }
    refuse_if_shuffled(order);
  }

  Fault add(const Row& row, double seconds, Run& run) {
    if (row[fps_] < 0) return "no valid frame rate";
    if (!(row[fps_] > 0)) {  // No game was drawing.
      ++idle_;
      return nullptr;
    }
    const Ns frame_time = unless_zero(to_duration(1 / row[fps_], kSecond));
    const Ns time = to_signed_time(seconds, kSecond, kLongestCapture);
    if (!known(frame_time)) return "no valid frame rate";
    if (!known(time)) return "no valid time";
    table_.add_frame(run.frames) = {.present_begin = time, .frame_time = frame_time};
    sensors_.read(row, run.frames.size() - 1, run.telemetry);
    return nullptr;
  }

  void finish(Run& run, const char* tool) const {
    run.origin = tool;
    run.sampled = run.samples_are_means = true;
    table_.report_damage(run);
    if (idle_ > 0) run.notes.push_back(fmt::format("Left out {} rows with no frame rate.", idle_));
  }

 private:
  Table& table_;
  NumberColumn fps_;
  SensorColumns sensors_;
  std::size_t idle_ = 0;
};

/// The seconds since midnight in "03-06-2021 18:55:13". A spreadsheet may have dropped the last.
double time_of_day(std::string_view stamp) {
  const std::size_t colon = stamp.find(':');
  if (colon == std::string_view::npos) return kNoValue;
  stamp.remove_prefix(stamp.find_last_of(" T", colon) + 1);
  Fields parts;
  parts.split(stamp.substr(0, stamp.find_first_not_of("0123456789:")), ':');
  const auto part = [&](std::size_t index) { return parse_number(parts[index], false); };
  const double hours = stamp.ends_with("M") ? std::fmod(part(0), 12) : part(0);
  return ((stamp.ends_with("PM") ? hours + 12 : hours) * 60 + part(1)) * 60 + std::fmax(part(2), 0);
}

/// Afterburner appends each session to the same file, under its own row of names.
class AfterburnerReader {
 public:
  AfterburnerReader(Text& text, const Header& header) : table_(text, header) {
    // These rows describe the log and its sensors. A spreadsheet drops their leading zero.
    for (const char* kind : {"00", "01", "03", "0", "1", "3"}) {
      table_.ignore_lines(kind + std::string(1, header.separator));
      table_.ignore_lines(fmt::format("\"{}\"", kind));
    }
    table_.allow_ragged(2);
    for (std::size_t field = 2; field < header.names.size(); ++field) {
      names_.push_back(table_.text_at(field));
    }
  }

  Sources read() {
    polls_.sample([this](const Row& row) { return time_of_day(row[stamp_]); });
    begin_session();
    table_.read([this](const Row& row) { return take(row); });
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      Source& source = sources_[index];
      source.label = fmt::format("session {} of {}", index + 1, sources_.size());
      polls_.finish(source.run, "MSI Afterburner");
      if (other_columns_ == 0) continue;
      source.run.notes.push_back(fmt::format(
          "Left out {} rows of later sessions, which logged other columns.", other_columns_));
    }
    return std::move(sources_);
  }

 private:
  void begin_session() {
    if (sources_.size() == kMostRuns) throw Error(fmt::format("has more than {} runs", kMostRuns));
    sources_.emplace_back();
    last_stamp_ = kNoValue;
    seconds_ = 0;
  }

  [[nodiscard]] bool names_the_same_columns(const Row& row) const {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (normalized(row[names_[index]]) != table_.header().names[index + 2]) return false;
    }
    return row.width == table_.header().names.size();
  }

  Fault take(const Row& row) {
    const double kind = parse_number(row[kind_], true);
    if (kind == kAfterburnerNames) {
      same_columns_ = names_the_same_columns(row);
      if (same_columns_) begin_session();
      return nullptr;
    }
    if (kind != kAfterburnerData) return "an unknown kind of row";
    if (!same_columns_) {
      ++other_columns_;
      return nullptr;
    }
    if (row.width != table_.header().names.size()) return "the wrong number of fields";
    const double stamp = time_of_day(row[stamp_]);
    if (std::isnan(stamp)) return "no valid time";
    constexpr double kDay = 24 * 3600;
    seconds_ += std::fmax(std::remainder(stamp - std::exchange(last_stamp_, stamp), kDay), 0);
    return polls_.add(row, seconds_, sources_.back().run);
  }

  Table table_;
  TextColumn kind_ = table_.text_at(0);
  TextColumn stamp_ = table_.text_at(1);
  std::vector<TextColumn> names_;
  // A later row of names has text here.
  Polls polls_{table_, table_.optional_number({"framerate"})};

  Sources sources_;
  bool same_columns_ = true;
  std::size_t other_columns_ = 0;
  double last_stamp_ = kNoValue;
  double seconds_ = 0;
};

}  // namespace

bool is_nvidia_app(const Header& header) {
  return header.has(kNvidiaClock) && header.has({"fps"});
}

Sources read_nvidia_app(Text& text, const Header& header) {
  Table table(text, header);
  const NumberColumn clock = table.clock(kNvidiaClock);
  Polls polls(table, table.number({"fps"}));
  polls.sample([&](const Row& row) { return row[clock]; });
  Run run;
  table.read([&](const Row& row) { return polls.add(row, row[clock], run); });
  polls.finish(run, "NVIDIA App");
  return only(std::move(run));
}

bool is_afterburner(const Header& header) {
  return parse_number(header.names[0], false) == kAfterburnerNames && header.has({"framerate"});
}

Sources read_afterburner(Text& text, const Header& header) {
  return AfterburnerReader(text, header).read();
}

}  // namespace tactus::capture
