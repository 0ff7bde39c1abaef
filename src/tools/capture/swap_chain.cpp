#include "tools/capture/swap_chain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/capture/formats.hpp"

namespace tactus::capture {
namespace {

Ns either(Ns preferred, Ns other) {
  return known(preferred) ? preferred : other;
}

/// Sets the last of `rows` values. Rows that gave none hold 0.
void set_hint(std::vector<float>& column, std::size_t rows, double value) {
  constexpr double kLargest = 1e6;  // Any more would mean the same, and might not fit a float.
  column.resize(rows);
  column.back() = static_cast<float>(std::min(value, kLargest));
}

Sync sync_of(const Present& row) {
  if (row.sync_interval >= 1 || row.presentation == Presentation::kComposed) return Sync::kVsync;
  if (row.allows_tearing > 0) return Sync::kTearing;
  // A sync interval of 0 is only a request: without tearing, a flip still waits for a vblank.
  const bool flips = row.presentation == Presentation::kDirect && row.allows_tearing == 0;
  return flips ? Sync::kVsync : Sync::kNotKnown;
}

/// A program's last frame can wait for whatever next wakes the compositor, long after it has quit.
/// PresentMon 2 leaves that row out; in 1.x it would swamp the latency of a short run.
void forget_stranded_display(std::vector<Frame>& frames) {
  if (frames.size() < 2) return;
  Frame& last = frames.back();
  const Frame& before = frames.end()[-2];
  const Ns usual = minus(before.displayed, before.present_begin);
  if (known(usual) && minus(last.displayed, last.present_begin) > 3 * usual + 50 * kMillisecond) {
    last.displayed = kUnknown;
    last.fate = Fate::kNotKnown;
  }
}

}  // namespace

Fault SwapChain::place(const Present& row, std::size_t skipped, Frame& frame) {
  const bool by_present = anchor_ == Anchor::kPresent;
  const double reading = by_present ? row.present_clock : row.start_clock;
  Ns interval = by_present ? row.since_present : previous_.frame_time;
  // Generated frames share a present with a rendered one, and repeat or omit its interval.
  if ((row.generated || previous_.generated) && known(timeline_.between(reading, reading))) {
    interval = kUnknown;
  }
  const Timeline::Link link = timeline_.advance(reading, interval, skipped);
  if (link == Timeline::Link::kContradiction) {
    previous_.frame_time = kUnknown;
    return "its times disagree";
  }
  if (link == Timeline::Link::kGap) {
    frame.after_gap = true;
    previous_ = {};
    ++gaps_;
  }

  if (by_present) {
    frame.present_begin = timeline_.now();
    frame.start = either(minus(frame.present_begin, row.cpu_busy), previous_.present_end);
    // A frame generator presents some time after the game did; only the clocks show how long.
    const Ns lead = timeline_.between(row.start_clock, row.present_clock);
    if (any_generated_ && known(row.cpu_busy) && lead > row.cpu_busy &&
        lead < row.cpu_busy + kSecond / 4) {
      frame.start = frame.present_begin - lead;
    }
    // Presents from several threads can overlap.
    frame.start = std::min(frame.start, frame.present_begin);
  } else {
    frame.start = timeline_.now();
    frame.present_begin = plus(frame.start, row.cpu_busy);
  }
  frame.present_end = plus(frame.present_begin, row.in_present);
  return nullptr;
}

void SwapChain::set_stages(const Present& row, Frame& frame) {
  const Ns busy = either(row.cpu_busy, minus(frame.present_begin, frame.start));
  if (known(busy)) frame.stages[TACTUS_STAGE_GAME] = {frame.start, frame.start + busy, busy};

  StageTimes& gpu = frame.stages[TACTUS_STAGE_GPU];
  any_gpu_work_ = any_gpu_work_ || row.gpu_busy > 0;
  if (any_gpu_work_) {  // Until then, zeros mean that the GPU is not being tracked.
    gpu.work = row.gpu_busy;
    gpu.begin =
        either(plus(frame.start, row.gpu_latency), plus(frame.present_begin, row.until_gpu));
  }
  gpu.end = either(plus(frame.present_begin, unless_zero(row.until_ready)),
                   plus(gpu.begin, plus(row.gpu_busy, row.gpu_wait)));
}

void SwapChain::set_display(const Present& row, std::vector<Frame>& frames) {
  Frame& frame = frames.back();
  frame.presentation = row.presentation;
  frame.sync = sync_of(row);
  if (row.sync_interval == 2) ++every_other_vblank_;
  frame.displayed = either(plus(frame.present_begin, unless_zero(row.until_displayed)),
                           plus(frame.start, unless_zero(row.display_latency)));
  if (row.dropped > 0 || !known(frame.displayed)) {
    frame.displayed = kUnknown;
    frame.fate = row.dropped == 0 ? Fate::kNotKnown : Fate::kDiscarded;
    return;
  }
  frame.fate = Fate::kDisplayed;
  any_displayed_ = true;
  if (previous_.on_screen) {
    // Some releases give a display time to a frame that was replaced at that same flip.
    Frame& earlier = frames[*previous_.on_screen];
    if (frame.displayed < earlier.displayed + 5 * kMicrosecond) {
      earlier.displayed = kUnknown;
      earlier.fate = Fate::kDiscarded;
    }
  }
  previous_.on_screen = frames.size() - 1;
}

// The game's clock is taken to be the CPU start. Where the tool's animation error says otherwise,
// the game has sent it markers, and the delta is the one that gives that error.
void SwapChain::set_delta(const Present& row, Frame& frame) {
  frame.delta = minus(frame.start, previous_.start);
  if (known(frame.displayed)) {
    // Some releases write 0 for an error that they could not compute.
    const Ns stated = has_markers_ ? row.animation_error : unless_zero(row.animation_error);
    const Ns error = plus(stated, previous_.error_since);
    const Ns shown = minus(frame.displayed, previous_.displayed);
    const Ns marked = minus(plus(shown, error), previous_.delta_since);
    if (known(marked) && known(frame.delta)) {
      has_markers_ = has_markers_ || std::abs(marked - frame.delta) > 20 * kMicrosecond;
    }
    if (has_markers_) frame.delta = marked;
    previous_.displayed = frame.displayed;
    previous_.delta_since = 0;
    previous_.error_since = 0;
  } else {
    previous_.delta_since = plus(previous_.delta_since, frame.delta);
  }
}

Fault SwapChain::fill(std::vector<Frame>& frames, const Present& row, std::size_t skipped) {
  Frame& frame = frames.back();
  const Ns parts = plus(row.cpu_busy, row.in_present);
  frame.frame_time = either(row.frame_time, anchor_ == Anchor::kStart ? parts : row.since_present);
  any_generated_ = any_generated_ || row.generated;

  Fault fault = nullptr;
  if (!row.generated && !known(frame.frame_time)) {
    fault = "no valid frame time";
  } else if (!any_generated_ && known(row.frame_time) && known(parts) &&
             std::abs(row.frame_time - parts) > 5 * kMillisecond) {
    fault = "its times disagree";
  } else if (!row.generated && row.frame_time == 0) {
    ++repeats_;
    frames.pop_back();
    return nullptr;
  } else {
    fault = place(row, skipped, frame);
  }
  if (fault != nullptr) {
    frames.pop_back();
    return fault;
  }

  set_display(row, frames);
  if (row.multiplier > 1) set_hint(hints_.multiplier, frames.size(), row.multiplier);
  if (row.since_simulation > 0) {
    set_hint(hints_.since_simulation, frames.size(), row.since_simulation);
  }
  previous_.generated = row.generated;
  if (row.generated) {
    frame.generated = true;
    frame.start = kUnknown;
    if (!known(frame.frame_time)) frame.frame_time = 0;
    if (known(row.animation_error)) previous_.error_since += row.animation_error;
    return nullptr;
  }
  set_stages(row, frame);
  set_delta(row, frame);
  previous_.start = frame.start;
  previous_.present_end = frame.present_end;
  previous_.frame_time = frame.frame_time;
  // The first row's interval lies before the capture. If this present blocked for longer than that,
  // the queue was only then filling, and the interval is no frame's time.
  if (frames.size() == 1 && !known(frame.start) && row.in_present > frame.frame_time) {
    frame.frame_time = kUnknown;
  }
  return nullptr;
}

void SwapChain::finish(Run& run) const {
  run.cpu_time_includes_waits = true;
  run.latency_source = kFromPresent;
  run.delta_source = has_markers_ ? "the game's simulation markers" : kDeltaFromPresents;
  if (2 * every_other_vblank_ > run.frames.size()) run.swap_interval = 2;
  forget_stranded_display(run.frames);
  if (!any_displayed_) {
    for (Frame& frame : run.frames) frame.fate = Fate::kNotKnown;
  }
  if (!any_generated_) find_generated_frames(run, hints_);
  if (gaps_ > run.skipped_rows) {
    run.notes.push_back(fmt::format(
        "The capture lacks frames at {} of its rows; nothing is measured across those gaps.",
        gaps_));
  }
  if (repeats_ > 0) {
    run.notes.push_back(fmt::format("Left out {} rows that hold no new frame.", repeats_));
  }
}

}  // namespace tactus::capture
