#include "baselines.hpp"

#include <algorithm>
#include <span>

#include "tools/sim/drive/driver.hpp"

namespace tactus::bench {
namespace {

using sim::Report;

/// Keeps the reports, and gives the game the time between starts as its delta.
class Peer : public sim::Throttle {
 public:
  Ns next_start(Ns now) override { return now; }

  tactus_frame begin_frame(Ns now) override {
    const Ns delta = starts_.empty() ? 1 : now - starts_.back();
    starts_.push_back(now);
    return {.id = starts_.size(), .start_ns = now, .delta_ns = delta};
  }

  void report(const Report& report) override {
    if (report.kind == Report::kDisplayed) return displays_.push_back(report.end);
    const bool gpu = report.stage == TACTUS_STAGE_GPU;
    (gpu ? gpu_work_ : cpu_work_).push_back(report.end - report.begin);
    (gpu ? gpu_ends_ : cpu_ends_).push_back(report.end);
  }

 protected:
  std::vector<Ns> starts_, cpu_work_, cpu_ends_, gpu_work_, gpu_ends_, displays_;
};

class Cap final : public Peer {
 public:
  explicit Cap(double interval) : interval_(to_ns(interval)) {}

  Ns next_start(Ns /*now*/) override { return due_; }

  tactus_frame begin_frame(Ns now) override {
    // A late wake-up is taken off the next sleep; a late frame is not made up for.
    due_ = std::max(due_, now - sim::Driver::kOversleep) + interval_;
    return Peer::begin_frame(now);
  }

 private:
  Ns interval_;
  Ns due_ = 0;
};

using Forecast = Ns (*)(std::span<const Ns> history);

Ns previous_frame(std::span<const Ns> history) {
  return history.back();
}

Ns moving_average(std::span<const Ns> history) {
  const auto recent = history.last(std::min<std::size_t>(history.size(), 32));
  Ns average = recent.front();
  for (const Ns work : recent) average += (work - average) / 5;
  return average;
}

Ns largest_median_of_three(std::span<const Ns> history) {
  if (history.size() < 3) return history.back();
  const auto recent = history.last(std::min<std::size_t>(history.size(), 7));
  Ns largest = 0;
  for (std::size_t i = 2; i < recent.size(); ++i) {
    const auto [low, high] = std::minmax(recent[i - 2], recent[i - 1]);
    largest = std::max(largest, std::clamp(recent[i], low, high));
  }
  return largest;
}

/// Forecasts each stage and adds a fixed margin. To be fair to the rule, it is given the true
/// display, carries the frames in flight through the stages, and drains the queue after a miss.
class ForecastPlusMargin final : public Peer {
 public:
  ForecastPlusMargin(const Case& on, Forecast forecast, double margin_ms)
      : spec_(on.display()), forecast_(forecast), margin_(from_ms(margin_ms)) {}

  Ns next_start(Ns now) override {
    if (displays_.empty()) return now;
    const Ns cpu = forecast_(cpu_work_);
    const Ns gpu = forecast_(gpu_work_);

    model::Display display(spec_);
    Ns shown = display.flip(displays_.back());
    Ns gpu_free = gpu_ends_.back();
    for (std::size_t i = displays_.size(); i < starts_.size(); ++i) {
      const bool ready = i < gpu_ends_.size();
      if (!ready) gpu_free = std::max(gpu_free, cpu_ends_[i]) + gpu;
      shown = display.flip(ready ? gpu_ends_[i] : gpu_free);
    }

    Ns deadline = gpu_free + gpu;
    if (spec_.kind == TACTUS_DISPLAY_FIXED) {
      deadline = display.flip(std::max(now + cpu, gpu_free) + gpu);
    } else if (spec_.kind == TACTUS_DISPLAY_VARIABLE) {
      deadline = std::max(deadline, shown + to_ns(spec_.period_ns));
    }
    return deadline - gpu - cpu - margin_;
  }

 private:
  model::DisplaySpec spec_;
  Forecast forecast_;
  Ns margin_;
};

/// Sees only each frame's start and end, and keeps a schedule of those ends at
/// just under the measured rate. Every second frame starts early to measure that rate; the others
/// measure the latency. The schedule slips when a start is late or frames fall further behind it.
class Probing final : public Peer {
 public:
  explicit Probing(bool ends_at_display) : ends_(ends_at_display ? displays_ : gpu_ends_) {}

  Ns next_start(Ns now) override {
    if (interval_ == 0 || latency_ == 0) return now;
    if (last_end_ == 0) last_end_ = ends_.back();
    if (!known(planned_start_)) plan();
    return planned_start_;
  }

  tactus_frame begin_frame(Ns now) override {
    Entry entry;
    if (known(planned_start_)) {
      const Ns late = std::max<Ns>(0, now - planned_start_ - sim::Driver::kOversleep);
      behind_ += late;
      entry.slip = to_ns(slip_) + late;
      entry.end = last_end_ += to_ns(interval_ / kPace) + entry.slip;
    }
    schedule_.push_back(entry);
    planned_start_ = kUnknown;
    return Peer::begin_frame(now);
  }

  void report(const Report& report) override {
    const std::size_t index = ends_.size();
    Peer::report(report);
    if (ends_.size() == index) return;
    if (probes(index)) {
      average(interval_, report.end - ends_[index - 1]);
    } else {
      average(latency_, report.end - starts_[index]);
    }
  }

 private:
  static constexpr double kProbeSpeed = 1.1;
  static constexpr double kPace = 0.985;

  struct Entry {
    Ns end = kUnknown;
    Ns slip = 0;
  };

  static bool probes(std::size_t index) { return index % 2 == 1; }
  static void average(double& mean, Ns sample) {
    mean += (mean == 0 ? 1 : 0.3) * (static_cast<double>(sample) - mean);
  }

  void plan() {
    if (const Entry& finished = schedule_[ends_.size() - 1]; known(finished.end)) {
      const Ns before = std::max<Ns>(0, behind_ - finished.slip);
      behind_ = ends_.back() - finished.end;
      slip_ = (slip_ + static_cast<double>(std::max<Ns>(0, behind_) - before)) / 2;
    }
    const double step = interval_ / kPace / (probes(starts_.size()) ? kProbeSpeed : 1);
    planned_start_ = last_end_ + to_ns(slip_ + step - latency_);
  }

  const std::vector<Ns>& ends_;
  double interval_ = 0;
  double latency_ = 0;
  double slip_ = 0;
  Ns behind_ = 0;
  Ns last_end_ = 0;
  Ns planned_start_ = kUnknown;
  std::vector<Entry> schedule_;
};

bool fixed(const Case& on) {
  return on.kind == TACTUS_DISPLAY_FIXED;
}

}  // namespace

Contender unpaced() {
  return {"Unpaced", [](const Case&) { return std::make_unique<Peer>(); }};
}

Contender cap_under_refresh(double fraction) {
  return {"Cap under refresh", [=](const Case& on) {
            const bool has_ceiling = on.kind != TACTUS_DISPLAY_IMMEDIATE;
            return std::make_unique<Cap>(has_ceiling ? period_of(on.hertz * (1 - fraction)) : 0);
          }};
}

Contender latencyflex_rule() {
  return {"LatencyFleX's rule", [](const Case& on) {
            // A frame can end at its display or with its GPU work; the rule gets whichever suits it
            // better.
            return std::make_unique<Probing>(!fixed(on) || on.hertz < 100);
          }};
}

Contender monado_rule(double margin_ms) {
  return {"Monado's rule", [=](const Case& on) {
            return fixed(on) ? std::make_unique<ForecastPlusMargin>(on, moving_average, margin_ms)
                             : nullptr;
          }};
}

Contender previous_frame_rule(double margin_ms) {
  return {"Previous frame + slack", [=](const Case& on) {
            return std::make_unique<ForecastPlusMargin>(on, previous_frame, margin_ms);
          }};
}

Contender dxvk_rule(double fixed_margin_ms, double other_margin_ms) {
  return {"DXVK's rule", [=](const Case& on) {
            return std::make_unique<ForecastPlusMargin>(
                on, largest_median_of_three, fixed(on) ? fixed_margin_ms : other_margin_ms);
          }};
}

Contender tactus_adaptive(double resilience) {
  return {"Tactus", [=](const Case& on) {
            tactus_pacer_config config = on.config();
            config.resilience = resilience;
            return std::make_unique<sim::PacerThrottle>(config);
          }};
}

}  // namespace tactus::bench
