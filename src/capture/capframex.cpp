#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "capture/formats.hpp"
#include "capture/swap_chain.hpp"
#include "capture/table.hpp"

namespace tactus::capture {
namespace {

constexpr std::size_t kMostJsonMegabytes = 512;
constexpr std::size_t kDeepestJson = 64;

using Arrays = std::map<std::string, std::vector<double>, std::less<>>;

/// Keeps the program's name and each run's CaptureData, without building the whole document.
class CapFrameXParser : public nlohmann::json::json_sax_t {
 public:
  std::string program;
  std::vector<Arrays> runs;

  bool null() override { return add(kNoValue); }
  bool boolean(bool value) override { return add(value ? 1 : 0); }
  bool number_integer(number_integer_t value) override { return add(static_cast<double>(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return true; }
  bool string(std::string& value) override {
    if (keys_.size() == 2 && keys_[0] == "info" && !value.empty() &&
        (keys_[1] == "processname" || (keys_[1] == "gamename" && program.empty()))) {
      program = printable(value);
    }
    return array_ == nullptr || add(parse_number(value, false));
  }
  bool key(std::string& name) override {
    keys_.back() = normalized(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override {
    if (keys_.size() == 3 && in_capture_data()) runs.emplace_back();
    return descend();
  }
  bool start_array(std::size_t /*size*/) override {
    descend();
    if (keys_.size() == 5 && in_capture_data() && !runs.empty()) array_ = &runs.back()[keys_[3]];
    return true;
  }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    keys_.pop_back();
    array_ = nullptr;
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view reason = error.what();
    throw Error("is damaged or cut-off JSON: " + printable(reason.substr(reason.find(']') + 2)));
  }

 private:
  [[nodiscard]] bool in_capture_data() const {
    return keys_[0] == "runs" && keys_[2] == "capturedata";
  }
  bool descend() {
    if (keys_.size() == kDeepestJson) throw Error("is JSON nested too deeply to be a capture");
    keys_.emplace_back();
    array_ = nullptr;
    return true;
  }
  bool add(double value) {
    if (array_ != nullptr) array_->push_back(value);
    return true;
  }

  std::vector<std::string> keys_;  // The path to the current value; empty for an array.
  std::vector<double>* array_ = nullptr;
};

/// One array. It may be missing, short, or filled with zeros in place of a measurement.
class Series {
 public:
  Series(const Arrays& arrays, Names names) {
    for (const std::string_view name : names) {
      const auto found = arrays.find(name);
      if (found == arrays.end()) continue;
      const auto measured = [](double value) { return std::abs(value) > 0; };
      if (values_.empty() && std::ranges::any_of(found->second, measured)) values_ = found->second;
    }
  }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  double operator[](std::size_t i) const { return i < values_.size() ? values_[i] : kNoValue; }

 private:
  std::span<const double> values_;
};

Presentation presentation_of_number(double mode) {
  if (mode == 8 || (mode >= 1 && mode <= 3)) return Presentation::kDirect;
  return mode >= 4 && mode <= 7 ? Presentation::kComposed : Presentation::kNotKnown;
}

/// Some releases keep PresentMon 2's FrameTime and DisplayLatency, which run from the CPU start,
/// under the old names. Then each interval matches the clock's next step and not its last.
bool runs_from_start(const Series& seconds, const Series& intervals) {
  std::size_t forward = 0;
  std::size_t backward = 0;
  for (std::size_t i = 1; i < intervals.size(); ++i) {
    const double step = (seconds[i] - seconds[i - 1]) * 1000;
    if (std::abs(step - intervals[i - 1]) < 0.002) ++forward;
    if (std::abs(step - intervals[i]) < 0.002) ++backward;
  }
  return forward > backward && forward * 10 >= (intervals.size() - 1) * 9;
}

Run run_of(const Arrays& arrays) {
  const Series intervals(arrays, {"msbetweenpresents", "frametimes"});
  const Series in_present(arrays, {"cpuwait", "msinpresentapi"});
  const Series cpu_busy(arrays, {"cpuactive", "cpubusy"});
  const Series gpu_busy(arrays, {"gpuactive"});
  const Series until_ready(arrays, {"msuntilrendercomplete"});
  const Series until_displayed(arrays, {"msuntildisplayed"});
  const Series display_latency(arrays, {"displaylatency"});
  const Series animation_error(arrays, {"animationerror"});
  const Series dropped(arrays, {"dropped"});
  const Series mode(arrays, {"presentmode"});
  const Series sync_interval(arrays, {"syncinterval"});
  const Series allows_tearing(arrays, {"allowstearing"});
  if (intervals.size() > kMostRows) throw Error("has too many frames; split it");

  const bool from_start = runs_from_start(Series(arrays, {"timeinseconds"}), intervals);
  SwapChain chain(from_start ? SwapChain::Anchor::kStart : SwapChain::Anchor::kPresent, {});
  Run run{.origin = "CapFrameX"};
  run.frames.reserve(intervals.size());
  std::size_t first_skipped = 0;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    Present row{.cpu_busy = to_duration(cpu_busy[i]),
                .in_present = to_duration(in_present[i]),
                .until_ready = to_signed_time(until_ready[i]),
                .display_latency = to_duration(display_latency[i]),
                .gpu_busy = to_duration(gpu_busy[i]),
                .animation_error = to_signed_time(animation_error[i]),
                .dropped = dropped[i],
                .sync_interval = sync_interval[i],
                .allows_tearing = allows_tearing[i],
                .presentation = presentation_of_number(mode[i])};
    (from_start ? row.frame_time : row.since_present) = to_duration(intervals[i]);
    if (until_displayed.size() > 0) {
      (from_start ? row.display_latency : row.until_displayed) = to_duration(until_displayed[i]);
    }
    run.frames.emplace_back();
    if (chain.fill(run.frames, row, run.skipped_rows) != nullptr && run.skipped_rows++ == 0) {
      first_skipped = i + 1;
    }
  }
  if (run.skipped_rows > 0) {
    run.notes.push_back(fmt::format("Skipped {} damaged frames; the first is frame {}.",
                                    run.skipped_rows, first_skipped));
  }
  chain.finish(run);
  return run;
}

}  // namespace

Sources read_capframex_json(Text& text) {
  CapFrameXParser parser;
  nlohmann::json::sax_parse(text.all(kMostJsonMegabytes), &parser);
  if (parser.runs.empty()) {
    throw Error(
        "is JSON, but not a CapFrameX capture: it has no Runs with CaptureData. Tactus needs the "
        "capture itself, with the time of every frame");
  }
  Sources sources;
  for (const Arrays& arrays : parser.runs) {
    sources.push_back({.run = run_of(arrays),
                       .label = fmt::format("run {} of {}", sources.size() + 1, parser.runs.size()),
                       .repeats_a_test = true});
    sources.back().run.name = parser.program;
  }
  return sources;
}

}  // namespace tactus::capture
