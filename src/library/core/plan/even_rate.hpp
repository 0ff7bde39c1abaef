#pragma once

#include <cstdint>

namespace tactus::core {

/// Chooses the whole fraction of a fixed display's rate that the work can hold. It goes by the work
/// and not by the frame rate, which at half rate would never show that the whole is possible again.
class EvenRate {
 public:
  /// For each frame. `needed` is its slowest stage with a margin, and `budget` a frame at the full
  /// rate.
  void observe(double needed, double budget);

  [[nodiscard]] std::uint32_t divisor() const { return divisor_; }

 private:
  void change_to(std::uint32_t divisor);

  std::uint32_t divisor_ = 1;
  int frames_over_ = 0;
  int frames_under_ = 0;
  int frames_at_divisor_ = 0;
  int failed_tries_ = 0;
};

}  // namespace tactus::core
