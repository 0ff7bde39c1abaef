#pragma once

#include <tactus/pacer.h>

#include <cstdint>
#include <optional>

namespace tactus::runtime {

/// Two parties set the session's pacer: the program, at any time, and the session. This keeps the
/// program's settings apart, so that they return when the session stops overriding them.
class ConfigKeeper {
 public:
  struct Overrides {
    bool pacing_off = false;
    double max_fps = 0;  ///< The lower of this and the program's applies; 0 is no cap.
    std::optional<double> resilience;
    // What the session has seen. The program's word, if it gave one, comes first.
    tactus_display_kind display = TACTUS_DISPLAY_AUTO;
    std::uint32_t generated_frames = 0;
  };

  explicit ConfigKeeper(tactus_pacer* pacer);

  /// Takes up what the program has changed since the last call.
  void read_programs_changes();
  void apply(const Overrides& overrides);

  [[nodiscard]] const tactus_pacer_config& programs() const { return programs_; }
  [[nodiscard]] const tactus_pacer_config& in_use() const { return in_use_; }

 private:
  tactus_pacer* pacer_;
  tactus_pacer_config programs_;
  tactus_pacer_config in_use_;
};

/// A cap of 0 is none.
double lower_cap(double one, double other);

}  // namespace tactus::runtime
