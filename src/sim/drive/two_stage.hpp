#pragma once

#include <vector>

#include "model/display.hpp"
#include "record/run.hpp"
#include "sim/drive/driver.hpp"

namespace tactus::sim {

/// The reference pipeline: CPU then GPU, each running one frame at a time. A frame may start once
/// the previous CPU stage has ended and the frame `frames_in_flight` before it is displayed.
class TwoStageEngine {
 public:
  TwoStageEngine(Throttle& throttle, const model::DisplaySpec& display, int frames_in_flight = 3)
      : driver_(throttle), display_(display), frames_in_flight_(frames_in_flight) {}
  virtual ~TwoStageEngine() = default;

  /// Runs one frame with the given work, and returns it.
  const Frame& step(Ns cpu, Ns gpu);

  [[nodiscard]] model::Display& display() { return display_; }
  [[nodiscard]] Run& run() { return run_; }  ///< Its frames and waits so far.

 protected:
  /// Every report passes through here, so that a subclass can delay, alter or lose it.
  virtual void post(Ns arrival, const Report& report) { driver_.post(arrival, report); }

 private:
  void note_wait(tactus_stage stage, Ns begin, Ns end, WaitCause cause, std::size_t frames_back);

  Driver driver_;
  model::Display display_;
  std::size_t frames_in_flight_;
  Run run_;
};

}  // namespace tactus::sim
