#pragma once

#include <optional>

#include "library/base/time.hpp"
#include "runtime/live/message.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {

/// The player's settings that can change while the game runs.
class Controls {
 public:
  /// A trial ends by itself after this long, in case the command that asked for it was killed.
  static constexpr Ns kLongestTrial = 5 * kSecond;

  explicit Controls(const Settings& settings)
      : pacing_(!settings.observe), max_fps_(settings.max_fps), resilience_(settings.resilience) {}

  /// Applies what is valid in a command's request.
  void change(const Message& request, Ns now);
  /// Ends a trial that has run too long.
  void expire_trial(Ns now);

  [[nodiscard]] bool pacing() const { return trial_pacing_.value_or(pacing_); }
  [[nodiscard]] double max_fps() const { return max_fps_; }
  [[nodiscard]] std::optional<double> resilience() const { return resilience_; }

 private:
  bool pacing_;
  double max_fps_;  ///< 0 for no cap.
  std::optional<double> resilience_;
  std::optional<bool> trial_pacing_;
  Ns trial_began_ = 0;
};

}  // namespace tactus::runtime
