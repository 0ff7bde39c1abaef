#include "tools/sim/drive/driver.hpp"

#include <algorithm>

namespace tactus::sim {

void Driver::post(Ns arrival, const Report& report) {
  const auto place = std::ranges::find_if(
      pending_, [arrival](const Pending& pending) { return pending.arrival <= arrival; });
  pending_.insert(place, {arrival, report});
}

tactus_frame Driver::wait_frame(Ns now) {
  for (;;) {
    deliver_until(now);
    const Ns start = throttle_.next_start(now);
    if (start <= now) return throttle_.begin_frame(now);
    now = start + kOversleep;
    if (!pending_.empty()) now = std::min(now, pending_.back().arrival);
  }
}

void Driver::deliver_until(Ns now) {
  while (!pending_.empty() && pending_.back().arrival <= now) {
    throttle_.report(pending_.back().report);
    pending_.pop_back();
  }
}

}  // namespace tactus::sim
