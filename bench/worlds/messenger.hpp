#pragma once

#include "dice.hpp"
#include "engine.hpp"
#include "tools/sim/drive/throttle.hpp"

namespace tactus::bench {

/// Stands between a world's engine and a real pacer. It tells the pacer as much as that world's
/// program would, and as wrongly.
class Messenger final : public sim::Throttle {
 public:
  Messenger(const World& world, tactus_mode mode, const std::vector<PlayedFrame>& frames);

  Ns next_start(Ns now) override;
  tactus_frame begin_frame(Ns now) override { return pacer_.begin_frame(now); }
  Ns next_present(std::uint64_t frame_id, std::uint32_t image, Ns now) override {
    return pacer_.next_present(frame_id, image, now);
  }
  void report(const sim::Report& original) override;

  [[nodiscard]] tactus_pacer* pacer() const { return pacer_.pacer(); }

 private:
  /// Returns false if the report is never made.
  bool apply_quirk(sim::Report& report);
  void report_with_facts(const sim::Report& report);

  const World& world_;
  const std::vector<PlayedFrame>& frames_;
  sim::PacerThrottle pacer_;
  Dice dice_;
};

}  // namespace tactus::bench
