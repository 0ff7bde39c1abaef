#include "tools/sim/workload.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tactus::sim {
namespace {

constexpr std::array<double, TACTUS_STAGE_COUNT> kDefaultStageMs = {3, 3, 1, 6};
/// A fitted workload's slowest stage takes this share of a refresh in all but 1% of frames.
constexpr double kFittedShare = 0.8;

/// The quickest present calls only cost work, unless even they take so long that they must block.
Ns cost_of_presenting(const std::vector<Frame>& frames) {
  constexpr Ns kMostCost = 500 * kMicrosecond;
  std::vector<Ns> calls;
  for (const Frame& frame : frames) {
    if (!known(frame.present_begin) || !known(frame.present_end)) continue;
    calls.push_back(frame.present_end - frame.present_begin);
  }
  if (calls.empty()) return 0;
  const auto quick = calls.begin() + std::ssize(calls) / 4;
  std::ranges::nth_element(calls, quick);
  return *quick > 0 && *quick < kMostCost ? *quick : 0;
}

}  // namespace

std::optional<Work> work_of(const Frame& frame) {
  Work work{};
  bool any = false;
  for (std::size_t stage = 0; stage < work.size(); ++stage) {
    any = any || known(frame.stages[stage].work);
    work[stage] = std::max<Ns>(frame.stages[stage].work, 0);
  }
  return any && !frame.generated ? std::optional(work) : std::nullopt;
}

std::vector<Work> work_of(const Run& run) {
  const Ns presenting = run.cpu_time_includes_waits ? cost_of_presenting(run.frames) : 0;
  std::vector<Work> all;
  all.reserve(run.frames.size());
  for (const Frame& frame : run.frames) {
    if (const auto one = work_of(frame)) all.emplace_back(*one)[TACTUS_STAGE_GAME] += presenting;
  }
  return all;
}

Workload::Workload(const WorkloadSettings& settings, int warm_up, double refresh_hz)
    : captured_(settings.captured),
      sigma_(std::sqrt(std::log1p(settings.noise * settings.noise))),
      random_(static_cast<std::uint64_t>(settings.seed)),
      frame_(-warm_up) {
  for (const Step& step : settings.steps) steps_.emplace(step.frame, step);
  for (const Hitch& hitch : settings.hitches) hitches_.emplace(hitch.frame, hitch);
  apply(settings.costs);
  if (settings.fit) fit_scale_ = scale_to_fit(refresh_hz);
}

Work Workload::next() {
  while (!steps_.empty() && steps_.begin()->first == frame_) {
    apply(steps_.extract(steps_.begin()).mapped());
  }

  std::array<double, TACTUS_STAGE_COUNT> costs{};
  for (std::size_t stage = 0; stage < costs.size(); ++stage) {
    const double scale = stage == TACTUS_STAGE_GPU ? gpu_scale_ : cpu_scale_;
    costs[stage] = base_work(stage, frame_) * scale * fit_scale_ * noise_factor();
  }
  while (!hitches_.empty() && hitches_.begin()->first == frame_) {
    const Hitch hitch = hitches_.extract(hitches_.begin()).mapped();
    costs[hitch.stage] += hitch.ms * 1e6;
    if (hitch.every > 0) hitches_.emplace(frame_ + hitch.every, hitch);
  }
  ++frame_;

  Work work{};
  std::ranges::transform(costs, work.begin(),
                         [](double cost) { return to_ns(std::min(cost, kMaxStageMs * 1e6)); });
  // Time moves on even if a frame is said to cost nothing.
  work[TACTUS_STAGE_GAME] = std::max(work[TACTUS_STAGE_GAME], kMicrosecond);
  return work;
}

void Workload::apply(const Step& step) {
  for (std::size_t stage = 0; stage < stage_ms_.size(); ++stage) {
    if (step.stage_ms[stage]) stage_ms_[stage] = step.stage_ms[stage];
  }
  cpu_scale_ = step.cpu_scale.value_or(cpu_scale_);
  gpu_scale_ = step.gpu_scale.value_or(gpu_scale_);
}

double Workload::base_work(std::size_t stage, std::int64_t frame) const {
  if (stage_ms_[stage] || !captured_) {
    return stage_ms_[stage].value_or(kDefaultStageMs[stage]) * 1e6;
  }
  const std::int64_t count = std::ssize(*captured_);
  return static_cast<double>((*captured_)[(frame % count + count) % count][stage]);
}

double Workload::scale_to_fit(double refresh_hz) const {
  std::vector<double> slowest(captured_ ? captured_->size() : 1, 1.0);
  for (std::int64_t frame = 0; frame < std::ssize(slowest); ++frame) {
    for (std::size_t stage = 0; stage < stage_ms_.size(); ++stage) {
      slowest[frame] = std::max(slowest[frame], base_work(stage, frame));
    }
  }
  const auto heavy = slowest.begin() + std::ssize(slowest) * 99 / 100;
  std::ranges::nth_element(slowest, heavy);
  return kFittedShare * period_of(refresh_hz) / *heavy;
}

/// Log-normal with a mean of 1, as frame times have a long tail. The standard distributions differ
/// between libraries, so the normal part is a sum of four uniform numbers.
double Workload::noise_factor() {
  if (sigma_ == 0) return 1;
  const std::uint64_t bits = random_();
  double sum = 0;
  for (int shift = 0; shift < 64; shift += 16) sum += static_cast<double>((bits >> shift) & 0xffff);
  const double normal = (sum / 0xffff - 2) * std::numbers::sqrt3;
  return std::exp(sigma_ * (normal - sigma_ / 2));
}

}  // namespace tactus::sim
