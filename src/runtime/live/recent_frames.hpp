#pragma once

#include <mutex>

#include "runtime/summary.hpp"

namespace tactus::runtime {

/// Totals of the latest frames, for live figures. Any thread may call it.
class RecentFrames {
 public:
  /// The figures cover between one and two of these. Any longer is slow to follow a change.
  static constexpr Ns kTurn = 750 * kMillisecond;

  void add(const tactus_frame_times& frame, const FrameNote& note);
  /// It has no frames if the game has stopped presenting.
  Summary latest(Ns now);

  /// A spell is a measurement whose beginning and end a command chooses.
  void begin_spell();
  Summary end_spell();

 private:
  std::mutex mutex_;
  Summary older_;  ///< Since the turn before last.
  Summary newer_;
  Ns last_turn_ = kUnknown;
  Ns last_present_ = kUnknown;
  bool in_spell_ = false;
  Summary spell_;
};

}  // namespace tactus::runtime
