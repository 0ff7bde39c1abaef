#include "library/core/display/display_facts.hpp"

#include <cmath>

#include "library/core/display/grid.hpp"
#include "library/core/display/tuning.hpp"

namespace tactus::core {

void DisplayFacts::configure(const tactus_display_config& config) {
  if (config.refresh_period_ns != config_.refresh_period_ns && !period_is_advertised()) {
    period_ = static_cast<double>(config.refresh_period_ns);
  }
  config_ = config;
}

void DisplayFacts::state_refresh(tactus_refresh_kind kind, Ns period) {
  if (kind == TACTUS_REFRESH_UNSTATED) return;
  refresh_kind_ = kind;
  if (kind == TACTUS_REFRESH_WITHDRAWN) period = 0;
  if (period == advertised_period_) return;
  advertised_period_ = period;
  period_ = static_cast<double>(period != 0 ? period : config_.refresh_period_ns);
}

void DisplayFacts::observe(const Present& present) {
  if (!known(present.displayed)) {
    if (present.mode != TACTUS_PRESENT_MODE_UNKNOWN) latest_.mode = present.mode;
    return;
  }
  // A little behind is out of order. Far behind, the engine's clock has been set back.
  const bool behind = present.displayed <= latest_.displayed;
  if (behind && latest_.displayed - present.displayed < kLongestRefresh) return;

  // In relaxed FIFO only late frames tear, and the rest still follow the vblanks.
  if (present.sync == TACTUS_SYNC_TORN && present.mode != TACTUS_PRESENT_MODE_FIFO_RELAXED) {
    tearing_flips_left_ = tuning::flips::kTearingMemoryFlips;
  } else if (tearing_flips_left_ > 0) {
    --tearing_flips_left_;
  }
  if (!behind && latest_.vblank_count != 0 && present.vblank_count > latest_.vblank_count) {
    count_vblanks(present.displayed - latest_.displayed,
                  present.vblank_count - latest_.vblank_count);
  } else {
    counted_ = {};
    counts_empty_vblanks_ = false;
  }
  latest_ = present;
}

/// The counter gives the period even if frames take only every fourth vblank. While they take each
/// one it shows nothing: a variable display's counter keeps whatever pace we set.
void DisplayFacts::count_vblanks(Ns interval, std::uint64_t vblanks) {
  using namespace tuning::flips;
  const double period = CountedRun{interval, vblanks}.period();
  if (counted_.flips > 0 && std::abs(period / counted_.period() - 1) > kCountedPeriodShare) {
    counted_ = {};
  }
  counted_ = {counted_.duration + interval, counted_.vblanks + vblanks, counted_.flips + 1};
  if (counted_.flips < kCountedFlips) return;
  if (counted_.vblanks > kCountedFlips && possible_period(counted_.period())) {
    counts_empty_vblanks_ = true;
    const bool news = !same_mode(period_, counted_.period());
    if (news && !period_is_advertised()) period_ = counted_.period();
  }
  counted_ = {};
}

tactus_display_kind DisplayFacts::kind() const {
  if (tearing_flips_left_ > 0) return TACTUS_DISPLAY_IMMEDIATE;
  if (config_.kind != TACTUS_DISPLAY_AUTO) return config_.kind;
  if (!never_tears()) return TACTUS_DISPLAY_AUTO;  // The swap chain may ignore the display's rate.
  if (refresh_kind_ == TACTUS_REFRESH_FIXED) return TACTUS_DISPLAY_FIXED;
  return refresh_kind_ == TACTUS_REFRESH_VARIABLE ? TACTUS_DISPLAY_VARIABLE : TACTUS_DISPLAY_AUTO;
}

bool DisplayFacts::never_tears() const {
  return latest_.sync == TACTUS_SYNC_VBLANK || latest_.mode == TACTUS_PRESENT_MODE_FIFO ||
         latest_.mode == TACTUS_PRESENT_MODE_MAILBOX;
}

}  // namespace tactus::core
