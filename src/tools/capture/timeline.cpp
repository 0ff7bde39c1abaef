#include "tools/capture/timeline.hpp"

#include <algorithm>
#include <utility>

#include "tools/capture/capture.hpp"

namespace tactus::capture {
namespace {

template <typename Measure>
double median_step(const std::vector<Step>& steps, Measure measure) {
  std::vector<double> values(steps.size());
  std::ranges::transform(steps, values.begin(), measure);
  return median_of(std::move(values));
}

template <typename Measure>
double median_deviation(const std::vector<Step>& steps, Measure measure) {
  const double middle = median_step(steps, measure);
  return median_step(steps, [&](const Step& step) { return std::abs(measure(step) - middle); });
}

/// The last digit's worth, if a reading may have been rounded to a C++ stream's six digits; else 0.
double coarseness(double reading) {
  const double digit = std::pow(10, std::floor(std::log10(std::abs(reading))) - 5);
  return std::abs(std::remainder(reading, digit)) < digit * 1e-6 ? digit : 0;
}

}  // namespace

double median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return kNoValue;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

double nearest_unit(double unit_ns) {
  return std::pow(1000, std::clamp(std::round(std::log10(unit_ns) / 3), 0.0, 3.0));
}

double find_clock_unit(const std::vector<Step>& steps, bool is_counter, Ns precision) {
  const double fit = median_step(steps, [](const Step& s) { return s.interval_ns / s.ticks; });
  if (!(fit > 0)) return kNoValue;
  constexpr double kUsualTick = 100;  // Windows' counter.
  double unit = nearest_unit(fit);
  if (is_counter && std::abs(fit / unit - 1) > 0.01) {
    unit = std::abs(fit / kUsualTick - 1) < 0.01 ? kUsualTick : fit;
  }
  // Missing rows make a clock run long, but nothing makes a true one run short.
  const auto short_steps = std::ranges::count_if(steps, [&](const Step& step) {
    return step.ticks * unit < step.interval_ns - static_cast<double>(precision);
  });
  return short_steps <= 1 + std::ssize(steps) / 10 ? unit : kNoValue;
}

void refuse_if_shuffled(const std::vector<Step>& steps) {
  // A few such steps are only damage, or the seams of joined files.
  const auto back = std::ranges::count_if(steps, [](const Step& step) { return step.ticks < 0; });
  if (back > 3 + std::ssize(steps) / 10) {
    throw Error(
        "its rows are not in order of time, as after sorting in a spreadsheet; sort them by the "
        "time column, earliest first");
  }
}

bool is_sampled(const std::vector<Step>& steps, double unit_ns) {
  const auto elapsed = [&](const Step& step) { return step.ticks * unit_ns; };
  const auto stated = [](const Step& step) { return step.interval_ns; };
  const double ratio = median_step(steps, [&](const Step& s) { return elapsed(s) / stated(s); });
  if (std::abs(ratio - 1) > 0.1) return true;
  // A timer that runs at about the frame rate still ticks more evenly than frames do.
  constexpr double kTimerJitter = 0.2 * kMillisecond;
  return median_deviation(steps, stated) > 4 * median_deviation(steps, elapsed) + kTimerJitter;
}

Timeline::Link Timeline::advance(double reading, Ns interval, std::size_t skipped) {
  const bool suspect = skipped != skipped_;
  const Ns step = between(reading_, reading);
  Link link = Link::kNext;
  if (!known(now_)) {
    const Ns first = between(clock_.origin, reading);
    now_ = known(first) ? first : 0;
  } else if (!known(step)) {
    const Ns stated = known(interval) ? interval : 0;
    now_ += stated;
    if (std::isnan(reading)) reading = reading_ + static_cast<double>(stated) / clock_.unit_ns;
    if (suspect) link = Link::kGap;
  } else if (!known(interval)) {
    now_ += std::max<Ns>(step, 0);
    if (suspect || step < 0) link = Link::kGap;
  } else {
    const Ns tolerance = suspect ? kMillisecond / 10 : kMillisecond / 2 + interval / 4;
    const Ns excess = std::abs(step - interval);
    const bool agrees =
        excess <= tolerance || static_cast<double>(excess) <= coarseness(reading) * clock_.unit_ns;
    if (!agrees && step >= 0 && interval > 2 * step + 2 * kMillisecond) return Link::kContradiction;
    const bool missing_rows = !agrees && step > interval;
    now_ += missing_rows ? step : interval;
    if (missing_rows || step < 0) link = Link::kGap;  // The clock goes back in joined files.
  }
  if (now_ > kLongestCapture) throw Error("its frames add up to years, so it is not a capture");
  reading_ = reading;
  skipped_ = skipped;
  return link;
}

}  // namespace tactus::capture
