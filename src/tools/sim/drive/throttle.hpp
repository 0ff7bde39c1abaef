#pragma once

#include <cstdint>
#include <tactus/tactus.hpp>

#include "library/base/time.hpp"

namespace tactus::sim {

/// One of the tactus_report_ calls.
struct Report {
  enum Kind : std::uint8_t { kSpan, kStage, kPresent, kDisplayed, kDiscarded, kVblank, kGenerated };

  Kind kind = kStage;
  std::uint64_t frame_id = 0;
  Ns end = 0;  ///< Or the instant, for a report that is not a span.
  Ns begin = 0;
  tactus_stage stage = TACTUS_STAGE_GAME;
  std::uint32_t image = 0;
};

/// Whatever decides when frames start: our pacer, or a model of a peer.
class Throttle {
 public:
  virtual ~Throttle() = default;
  virtual Ns next_start(Ns now) = 0;
  virtual tactus_frame begin_frame(Ns now) = 0;
  virtual void report(const Report& report) = 0;
  virtual Ns next_present(std::uint64_t /*frame_id*/, std::uint32_t /*image*/, Ns now) {
    return now;
  }
};

/// The real pacer, through its public API.
class PacerThrottle final : public Throttle {
 public:
  /// Throws std::invalid_argument if the pacer refuses the config.
  explicit PacerThrottle(const tactus_pacer_config& config);

  Ns next_start(Ns now) override;
  tactus_frame begin_frame(Ns now) override;
  void report(const Report& report) override;
  Ns next_present(std::uint64_t frame_id, std::uint32_t image, Ns now) override {
    return pacer_.next_present(frame_id, image, now);
  }

  [[nodiscard]] tactus_pacer* pacer() const { return pacer_.get(); }

 private:
  Pacer pacer_;
};

}  // namespace tactus::sim
