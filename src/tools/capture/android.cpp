// What Android's `dumpsys gfxinfo PACKAGE framestats` and `dumpsys SurfaceFlinger --latency LAYER`
// print. Each holds only the last two seconds, so users join many dumps that overlap.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "tools/capture/formats.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

constexpr std::size_t kLargestDumpMegabytes = 256;
/// An app draws only when something changes. One that asks for no frame for this long was idle.
constexpr Ns kIdleApp = 100 * kMillisecond;
/// Of a frame that changed the window's layout, drew in software or was skipped.
constexpr long long kUntimedFlags = 0b1101;

bool is_vsync_period(double ns) {
  return ns >= kMillisecond && ns <= 100 * kMillisecond;
}

/// A time that is not known yet is 0, -1 or the largest integer.
Ns android_time(double ns) {
  return ns > 0 ? to_signed_time(ns, 1, kLongestCapture) : kUnknown;
}

/// The frames of one window or layer, over any number of dumps.
struct Surface {
  Run run;
  Ns last = kUnknown;         ///< What the latest frame is ordered by.
  bool may_have_gap = false;  ///< Since that frame.
  std::size_t first_damaged_line = 0;

  /// False for a frame that an earlier dump held, which also shows that none is missing.
  bool is_new(Ns time) {
    if (time == last) may_have_gap = false;
    return time > last;
  }

  Frame& add(Ns time) {
    last = time;
    const bool gap = std::exchange(may_have_gap, false) && !run.frames.empty();
    return run.frames.emplace_back(Frame{.after_gap = gap});
  }

  void skip(std::size_t line) {
    if (run.skipped_rows++ == 0) first_damaged_line = line;
    may_have_gap = true;
  }

  Run finish(const char* tool) {
    run.origin = tool;
    run.always_composed = true;
    if (run.skipped_rows > 0) {
      run.notes.push_back(fmt::format("Skipped {} damaged rows; the first is line {}.",
                                      run.skipped_rows, first_damaged_line));
    }
    return std::move(run);
  }
};

class GfxinfoReader {
 public:
  Sources read(std::string_view text) {
    for (line_ = 1; !text.empty(); ++line_) take(take_line(text));
    Sources sources;
    for (auto& [name, window] : windows_) {
      Run& run = window.surface.run;
      time_frames_before_gaps(run);
      run.latency_source = "the vsync that began the frame to its display";
      run.delta_source = "the vsync times that animations were given";
      sources.push_back({.run = window.surface.finish("Android gfxinfo"),
                         .label = name.empty() ? "" : "window " + printable(name)});
    }
    return sources;
  }

 private:
  struct Window {
    Surface surface;
    Ns animation_time = kUnknown;
  };

  void take(std::string_view line) {
    if (header_) {
      fields_.split(line, header_->separator);
      if (fields_.size() > 2 && !std::isnan(parse_number(fields_[1], false))) return take_row();
    }
    if (Header header(line); is_gfxinfo(header)) {
      header_ = std::move(header);
      if (windows_.size() == kMostRuns) throw Error(fmt::format("has over {} windows", kMostRuns));
      window_ = &windows_[window_name_];
      window_->surface.run.name = package_;
      window_->surface.may_have_gap = true;
    } else if (const std::size_t open = line.find('[');
               line.find("Graphics info for pid") != line.npos && open != line.npos) {
      package_ = printable(line.substr(open + 1, line.find(']') - open - 1));
    } else if (const std::size_t view = line.find("ViewRootImpl@"); view != line.npos) {
      line = line.substr(0, line.find(' ', view));
      window_name_ = line.substr(line.find_last_of(" \t") + 1);
    }
  }

  [[nodiscard]] double cell(std::string_view name) const {
    const auto field = header_->find({name});
    return field ? parse_number(fields_[*field], false) : kNoValue;
  }

  [[nodiscard]] Ns time(std::string_view name) const { return android_time(cell(name)); }

  [[nodiscard]] StageTimes stage(std::string_view from, std::string_view to, Ns waited = 0) const {
    const Ns span = minus(time(to), time(from));
    return span >= waited ? StageTimes{time(from), time(to), span - waited} : StageTimes{};
  }

  void take_row() {
    Surface& surface = window_->surface;
    const Ns start = time("intendedvsync");
    const Ns completed = time("framecompleted");
    const double flags = std::fmin(std::fmax(cell("flags"), 0), 1e9);
    if (known(start) && !surface.is_new(start)) return;
    if ((static_cast<long long>(flags) & kUntimedFlags) != 0) {
      surface.may_have_gap = true;
      return;
    }
    const Ns length = minus(completed, start);
    if (fields_.size() + 1 < header_->names.size() || length < 0 || length > kLongestDuration) {
      return surface.skip(line_);
    }
    const std::vector<Frame>& frames = surface.run.frames;
    if (!frames.empty() && start > frames.back().ready() + kIdleApp) surface.may_have_gap = true;
    // Android 12 to 14 write these two under each other's names.
    for (const char* name : {"frameinterval", "framestarttime"}) {
      if (is_vsync_period(cell(name))) surface.run.refresh_period_ns = cell(name);
    }

    Frame& frame = surface.add(start);
    frame.start = start;
    frame.present_begin = time("swapbuffers");
    frame.present_end = time("swapbufferscompleted");
    frame.stages[TACTUS_STAGE_GAME] = stage("handleinputstart", "syncqueued");
    frame.stages[TACTUS_STAGE_RENDER] =
        stage("syncstart", "swapbuffers", std::max<Ns>(time("dequeuebufferduration"), 0));
    frame.stages[TACTUS_STAGE_GPU].end = completed;
    const Ns previous = std::exchange(window_->animation_time, time("vsync"));
    if (!frame.after_gap) frame.delta = minus(window_->animation_time, previous);
    if (const Ns displayed = time("displaypresenttime"); displayed > start) {
      frame.displayed = displayed;
      frame.fate = Fate::kDisplayed;
    }
  }

  /// A frame lasts until the next begins. The last before a gap lasts for the vsyncs that it took.
  static void time_frames_before_gaps(Run& run) {
    for (std::size_t index = 0; index < run.frames.size(); ++index) {
      if (index + 1 < run.frames.size() && !run.frames[index + 1].after_gap) continue;
      Frame& frame = run.frames[index];
      const double period = run.refresh_period_ns;
      if (period == 0) continue;
      const auto length = static_cast<double>(frame.ready() - frame.start);
      frame.frame_time = to_ns(std::max(1.0, std::ceil(length / period)) * period);
    }
  }

  std::map<std::string, Window> windows_;
  Window* window_ = nullptr;
  std::string window_name_;
  std::string package_;
  std::optional<Header> header_;
  Fields fields_;
  std::size_t line_ = 0;
};

/// The numbers on a line of SurfaceFlinger's, with kNoValue for any other word.
std::vector<double> numbers_on(std::string_view line) {
  constexpr std::string_view kBetween = " \t,;|\"";
  constexpr std::size_t kEnough = 4;
  std::vector<double> numbers;
  for (std::size_t at = 0;
       (at = line.find_first_not_of(kBetween, at)) != line.npos && numbers.size() < kEnough;) {
    const std::size_t end = line.find_first_of(kBetween, at);
    numbers.push_back(parse_number(line.substr(at, end - at), false));
    at = end;
  }
  return numbers;
}

bool is_period_line(const std::vector<double>& numbers) {
  return numbers.size() == 1 && is_vsync_period(numbers[0]);
}

bool is_frame_line(const std::vector<double>& numbers) {
  return numbers.size() == 3 &&
         std::ranges::all_of(numbers, [](double ns) { return ns == 0 || ns >= kSecond; });
}

}  // namespace

bool is_gfxinfo(const Header& header) {
  return header.has({"intendedvsync"}) && header.has({"framecompleted"});
}

Sources read_gfxinfo(Text& text, const Header& /*header*/) {
  return GfxinfoReader().read(text.all(kLargestDumpMegabytes));
}

bool is_surfaceflinger(std::string_view head) {
  constexpr int kLinesToLookAt = 20;
  bool has_period = false;
  for (int line = 0; line < kLinesToLookAt; ++line) {
    const std::vector<double> numbers = numbers_on(take_line(head));
    if (has_period && is_frame_line(numbers)) return true;
    has_period = has_period || is_period_line(numbers);
  }
  return false;
}

Sources read_surfaceflinger(Text& text) {
  const std::string all = text.all(kLargestDumpMegabytes);
  Surface layer;
  std::size_t line = 0;
  for (std::string_view rest = all; !rest.empty();) {
    ++line;
    // When the frame was wanted, when it was displayed, and when it was ready.
    const std::vector<double> numbers = numbers_on(take_line(rest));
    if (numbers.empty() || std::isnan(numbers[0])) continue;
    if (is_period_line(numbers)) {
      layer.run.refresh_period_ns = numbers[0];
      layer.may_have_gap = true;
    } else if (!is_frame_line(numbers)) {
      layer.skip(line);
    } else if (const Ns flip = android_time(numbers[1]); known(flip) && layer.is_new(flip)) {
      Frame& frame = layer.add(flip);
      frame.displayed = flip;
      frame.fate = Fate::kDisplayed;
      if (const Ns ready = android_time(numbers[2]); ready <= flip) {
        frame.stages[TACTUS_STAGE_GPU].end = ready;
      }
    }
  }
  layer.run.notes.emplace_back(
      "SurfaceFlinger does not show why no frame came, so an idle moment counts as a hitch.");
  return only(layer.finish("Android SurfaceFlinger"));
}

}  // namespace tactus::capture
