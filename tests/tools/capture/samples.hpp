#pragma once

// A made-up game whose every instant is known, written out as each tool would.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "tools/capture/capture.hpp"

namespace tactus::capture {

using testing::Contains;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

/// In ms.
struct TrueFrame {
  double start = 0;
  double busy = 0;
  double wait = 0;
  double since_present = 0;
  double gpu = 0;      ///< From the present.
  double latency = 0;  ///< 0 if it was discarded.

  [[nodiscard]] double present() const { return start + busy; }
  [[nodiscard]] double until_displayed() const { return latency == 0 ? 0 : latency - busy; }
};

/// Uneven frames, of which every seventh is discarded.
inline std::vector<TrueFrame> true_frames(std::size_t count = 40) {
  std::vector<TrueFrame> frames;
  TrueFrame frame{.start = 7000, .wait = 0.25};
  for (std::size_t i = 0; i < count; ++i) {
    frame.start += frame.busy + frame.wait;
    frame.busy = 8 + static_cast<double>(i * 7 % 5) * 0.625;
    frame.since_present = frame.wait + frame.busy;
    frame.wait = 0.25 + static_cast<double>(i % 3) * 0.125;
    frame.gpu = 5 + static_cast<double>(i % 4) * 0.5;
    frame.latency = i % 7 == 3 ? 0 : frame.busy + frame.gpu + 2;
    frames.push_back(frame);
  }
  return frames;
}

inline Lines table_of(const std::string& header,
                      const std::function<std::string(const TrueFrame&)>& row,
                      std::size_t count = 40) {
  Lines lines{header};
  for (const TrueFrame& frame : true_frames(count)) lines.push_back(row(frame));
  return lines;
}

inline std::string or_na(double value) {
  return value == 0 ? "NA" : fmt::format("{:.4f}", value);
}

inline Lines presentmon_1(std::size_t count = 40) {
  return table_of(
      "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,Dropped,"
      "TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete,MsUntilDisplayed",
      [](const TrueFrame& f) {
        return fmt::format(
            "Game.exe,12,0x1,1,0,Composed: Flip,{:d},{:.6f},{:.3f},{:.3f},{:.3f},{:.3f}",
            f.latency == 0, f.present() / 1000, f.since_present, f.wait, f.gpu,
            f.until_displayed());
      },
      count);
}

inline Lines presentmon_2(std::size_t count = 40) {
  return table_of(
      "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,CPUStartTime,"
      "FrameTime,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait,DisplayLatency",
      [](const TrueFrame& f) {
        return fmt::format(
            "Game.exe,12,0x1,0,1,Hardware: Independent "
            "Flip,{0:.4f},{1:.4f},{2:.4f},{3:.4f},{2:.4f},"
            "{4:.4f},0.0000,{5}",
            f.start, f.busy + f.wait, f.busy, f.wait, f.gpu, or_na(f.latency));
      },
      count);
}

inline std::string joined(const Lines& lines, const std::string& end = "\n") {
  std::string text;
  for (const std::string& line : lines) text += line + end;
  return text;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

inline std::string with_field(std::string line, std::size_t index, const std::string& value) {
  std::size_t begin = 0;
  for (std::size_t i = 0; i < index; ++i) begin = line.find(',', begin) + 1;
  return line.replace(begin, line.find(',', begin) - begin, value);
}

inline tactus::Run game_in(const std::string& text, const Options& options = {}) {
  return parse_capture(text, "test.csv", options).front();
}

inline tactus::Run game_in(const Lines& lines, const Options& options = {}) {
  return game_in(joined(lines), options);
}

inline std::string refusal_of(const std::string& text, const Options& options = {}) {
  try {
    game_in(text, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "not refused";
}

/// In ms; -1 where unknown.
inline std::vector<double> frame_times(const tactus::Run& run) {
  std::vector<double> times;
  times.reserve(run.frames.size());
  for (const Frame& frame : run.frames) {
    times.push_back(known(frame.frame_time) ? to_ms(frame.frame_time) : -1);
  }
  return times;
}

/// Checks the instants of all frames but the first, whose start some formats lack.
inline void expect_true_frames(const tactus::Run& run, std::size_t count = 40) {
  const std::vector<TrueFrame> truth = true_frames(count);
  ASSERT_EQ(run.frames.size(), count);
  EXPECT_EQ(run.skipped_rows, 0U);
  const Ns offset = run.frames[1].start - from_ms(truth[1].start);
  for (std::size_t i = 1; i < count; ++i) {
    const Frame& frame = run.frames[i];
    ASSERT_EQ(frame.start - offset, from_ms(truth[i].start)) << i;
    ASSERT_EQ(frame.stages[TACTUS_STAGE_GAME].work, from_ms(truth[i].busy)) << i;
    ASSERT_FALSE(frame.after_gap) << i;
    ASSERT_EQ(frame.fate, truth[i].latency == 0 ? Fate::kDiscarded : Fate::kDisplayed) << i;
    if (known(frame.displayed)) {
      ASSERT_EQ(frame.displayed - frame.start, from_ms(truth[i].latency)) << i;
    }
  }
}

}  // namespace tactus::capture
