#include "tools/report/compare/intervals.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace tactus::report {
namespace {

double t_margin(double variance, double degrees_of_freedom, double chance) {
  if (variance <= 0) return 0;
  const boost::math::students_t distribution(degrees_of_freedom);
  return std::sqrt(variance) * quantile(complement(distribution, chance / 2));
}

}  // namespace

double Sample::mean() const {
  return std::accumulate(values.begin(), values.end(), 0.0) / count();
}

double Sample::variance() const {
  const double centre = mean();
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return values.size() > 1 ? squares / (count() - 1) : 0;
}

std::optional<double> margin_of_mean(const Sample& sample) {
  if (sample.values.size() < 2) return std::nullopt;
  return t_margin(sample.variance() / sample.count(), sample.count() - 1, 0.05);
}

double welch_margin(const Sample& one, const Sample& other, double chance) {
  const double a = one.variance() / one.count();
  const double b = other.variance() / other.count();
  if (a + b <= 0) return 0;
  const double degrees =
      (a + b) * (a + b) / (a * a / (one.count() - 1) + b * b / (other.count() - 1));
  return t_margin(a + b, degrees, chance);
}

double pooled_margin(const Sample& one, const Sample& other, double chance) {
  const double degrees = one.count() + other.count() - 2;
  const double variance =
      (one.variance() * (one.count() - 1) + other.variance() * (other.count() - 1)) / degrees;
  return t_margin(variance * (1 / one.count() + 1 / other.count()), degrees, chance);
}

}  // namespace tactus::report
