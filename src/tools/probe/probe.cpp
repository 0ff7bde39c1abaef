#include "tools/probe/probe.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "tools/report/json.hpp"
#include "tools/report/text.hpp"

namespace tactus::probe {
namespace {

/// Wide enough for a mode that is advertised as 60 Hz and runs at 59.94.
constexpr double kHarmlessDifference = 0.003;
constexpr double kStandardErrors = 4;

/// As a fraction of the advertised rate.
std::optional<double> difference(const Probe& probe) {
  if (!probe.advertised_hz) return std::nullopt;
  return probe.measured_hz() / *probe.advertised_hz - 1;
}

double relative_error(const Probe& probe) {
  return probe.cadence.error_ns / probe.cadence.period_ns;
}

analysis::Finding rate_mismatch(const Probe& probe, std::size_t frames) {
  const double off = *difference(probe);
  return {
      .id = "rate-mismatch",
      .severity = analysis::Severity::kWarning,
      .frames = {0, frames - 1},
      .title = "The display does not run at the rate it advertises",
      .summary = fmt::format(
          "It advertises {:.3f} Hz and delivers {:.3f} Hz. A game that adds the advertised "
          "period each frame runs {:.1f}% {}, or {:.1f} s in every minute.",
          *probe.advertised_hz, probe.measured_hz(), 100 * std::abs(off), off < 0 ? "slow" : "fast",
          60 * std::abs(off)),
      .remedy =
          "Pace by display times, not by the advertised rate. If the difference is large, "
          "look for a power-saving mode, a second display with another rate, or a remote "
          "or virtual desktop.",
      .evidence = {{"advertised_hz", *probe.advertised_hz}, {"measured_hz", probe.measured_hz()}}};
}

}  // namespace

Probe probe_display(const adapters::PlainLoop& loop) {
  std::vector<Ns> times;
  for (const Frame& frame : loop.frames) {
    if (known(frame.displayed)) times.push_back(frame.displayed);
  }
  const std::optional<Cadence> cadence = measure_cadence(times);
  if (!cadence) {
    throw std::runtime_error(fmt::format(
        "{} of {} frames were displayed, too few at an even pace to measure: keep the window "
        "visible, or give more --seconds",
        times.size(), loop.frames.size()));
  }
  Probe probe{loop.status.source, loop.advertised_hz, *cadence};
  if (std::abs(difference(probe).value_or(0)) >
      kHarmlessDifference + kStandardErrors * relative_error(probe)) {
    probe.findings.push_back(rate_mismatch(probe, loop.frames.size()));
  }
  return probe;
}

std::string to_text(const Probe& probe) {
  const Cadence& cadence = probe.cadence;
  std::string text;
  const auto row = [&](const char* label, const std::string& value) {
    text += fmt::format("{:<12}{}\n", label, value);
  };
  row("Source", tactus_source_name(probe.source));
  row("Advertised",
      probe.advertised_hz ? fmt::format("{:.3f} Hz", *probe.advertised_hz) : "no rate");
  row("Measured", fmt::format("{:.3f} Hz, standard error {:.3f}", probe.measured_hz(),
                              probe.measured_hz() * relative_error(probe)));
  if (const auto off = difference(probe)) row("Difference", fmt::format("{:+.3f}%", 100 * *off));
  row("Jitter", fmt::format("{:.3f} ms", cadence.jitter_ns / 1e6));
  row("Intervals",
      fmt::format("{} of one refresh, {} left out", cadence.regular, cadence.irregular));
  for (const analysis::Finding& finding : probe.findings) text += "\n" + report::to_text(finding);
  return text;
}

std::string to_json(const Probe& probe) {
  report::Json json = {
      {"schema_version", 1},
      {"source", tactus_source_name(probe.source)},
      {"advertised_hz", report::figure(probe.advertised_hz)},
      {"measured_hz", report::figure(probe.measured_hz())},
      {"standard_error_hz", report::figure(probe.measured_hz() * relative_error(probe))},
      {"jitter_ms", report::figure(probe.cadence.jitter_ns / 1e6)},
      {"intervals", probe.cadence.regular},
      {"intervals_left_out", probe.cadence.irregular},
      {"findings", report::Json::array()}};
  for (const auto& finding : probe.findings) json["findings"].push_back(report::to_json(finding));
  return report::dump(json) + "\n";
}

}  // namespace tactus::probe
