#include "tools/sim/deltas.hpp"

#include <stdexcept>

namespace tactus::sim {

Deltas::Deltas(const Settings& settings)
    : smoother_(tactus_smoother_default_config()),
      warm_up_(settings.warm_up),
      last_start_(-settings.display.advertised_period()) {
  smoother_.hitches = settings.hitch_rules;
  if (settings.display.kind == TACTUS_DISPLAY_FIXED) {
    smoother_.refresh_period_ns = settings.display.advertised_period();
  }
}

void Deltas::add(const Frame& frame) {
  raw_.push_back(frame.start - last_start_);
  last_start_ = frame.start;
  if (known(frame.delta)) paced_.push_back(frame.delta);
}

std::vector<Ns> Deltas::of(Delta kind) const {
  std::vector<Ns> deltas = kind == Delta::kSmoothed ? smoothed()
                           : kind == Delta::kRaw    ? raw_
                                                    : paced_;
  if (!deltas.empty()) deltas.erase(deltas.begin(), deltas.begin() + warm_up_);
  return deltas;
}

std::vector<Ns> Deltas::smoothed() const {
  std::vector<Ns> deltas = raw_;
  tactus_smoother* smoother = nullptr;
  const tactus_result result = tactus_smoother_create(&smoother_, &smoother);
  if (result != TACTUS_OK) throw std::invalid_argument(tactus_result_message(result));
  for (Ns& delta : deltas) delta = tactus_smooth_delta(smoother, delta);
  tactus_smoother_destroy(smoother);
  return deltas;
}

void set_deltas(Run& run, const std::vector<Ns>& deltas) {
  for (std::size_t index = 0; index < deltas.size(); ++index) {
    run.frames[index].delta = deltas[index];
  }
}

}  // namespace tactus::sim
