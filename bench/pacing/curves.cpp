#include "curves.hpp"

#include <fmt/format.h>

#include <cmath>

namespace tactus::bench {
namespace {

struct Sweep {
  const char* colour;
  std::vector<double> settings;
  double usual;  ///< The default on a fixed display, and on the others.
  double usual_elsewhere;
  Contender (*make)(double setting);
};

std::vector<Sweep> sweeps() {
  const std::vector<double> margins{0.05, 0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 13};
  return {
      {"#999999", {0.005, 0.01, 0.02, 0.03, 0.05, 0.08}, 0.03, 0.03, cap_under_refresh},
      {"#009e73", margins, 2, 2, monado_rule},
      {"#cc79a7", margins, 6, 6, previous_frame_rule},
      {"#e69f00", margins, 2, 1, [](double margin) { return dxvk_rule(margin, margin); }},
      {"#0060b0", {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85}, 0.5, 0.5, tactus_adaptive}};
}

constexpr double kWidth = 380;
constexpr double kHeight = 230;

/// Latency runs along; the loss goes up, on a scale of decades.
struct Panel {
  double least_ms, most_ms, tick_ms;
  double least_percent, most_percent;

  [[nodiscard]] double x(double ms) const {
    return kWidth * (ms - least_ms) / (most_ms - least_ms);
  }
  [[nodiscard]] double y(double percent) const {
    return kHeight * std::log(most_percent / std::max(percent, 1e-3)) /
           std::log(most_percent / least_percent);
  }
};
constexpr std::array kPanels{Panel{11, 25, 2, 0.03, 10}, Panel{8, 18, 2, 0.03, 10},
                             Panel{10.5, 15, 1, 0.1, 10}, Panel{17.5, 22, 1, 0.1, 10}};

std::string draw_axes(const Panel& panel, const Case& on) {
  std::string svg = fmt::format(R"svg(<text y="-10" font-weight="bold">{}</text>)svg", on.name);
  svg += fmt::format(
      R"svg(<text x="{}" y="-10" text-anchor="end">{}</text>)svg", kWidth,
      on.kind == TACTUS_DISPLAY_FIXED ? "up: missed vblanks" : "up: frame rate given up");
  for (double ms = std::ceil(panel.least_ms); ms <= panel.most_ms; ms += panel.tick_ms) {
    svg += fmt::format(
        R"svg(<path d="M{0:.1f} 0V{1}" stroke="#e4e4e4"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3} ms</text>)svg",
        panel.x(ms), kHeight, kHeight + 16, ms);
  }
  for (const double percent : {0.03, 0.1, 0.3, 1.0, 3.0, 10.0}) {
    if (percent < panel.least_percent) continue;
    svg += fmt::format(
        R"svg(<path d="M0 {0:.1f}H{1}" stroke="#e4e4e4"/><text x="-6" y="{0:.1f}" dy="4" text-anchor="end">{2}%</text>)svg",
        panel.y(percent), kWidth, percent);
  }
  return svg;
}

std::string draw_sweep(const Contest& contest, std::size_t display, const Sweep& sweep) {
  const Panel& panel = kPanels[display];
  const bool fixed = kCases[display].kind == TACTUS_DISPLAY_FIXED;
  std::string points;
  std::string dot;
  for (const double setting : sweep.settings) {
    const std::optional<Result> result = contest.on(display, sweep.make(setting));
    if (!result) return {};
    const double x = panel.x(result->latency_ms);
    const double y = panel.y(fixed ? result->missed_percent : 100 - result->rate_percent);
    points += fmt::format("{:.1f},{:.1f} ", x, y);
    if (setting == (fixed ? sweep.usual : sweep.usual_elsewhere)) {
      dot = fmt::format(R"svg(<circle cx="{:.1f}" cy="{:.1f}" r="4.5" fill="{}"/>)svg", x, y,
                        sweep.colour);
    }
  }
  return fmt::format(R"svg(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>{})svg",
                     points, sweep.colour, dot);
}

}  // namespace

std::string draw_curves(const Contest& contest) {
  std::string svg =
      R"svg(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 940 660" font-family="sans-serif" font-size="12" fill="#222">
<rect width="940" height="660" fill="white"/>
<text x="60" y="24" font-size="15">Mean latency against lost frames, simulated. Lower left is better; a dot marks each default.</text>
)svg";
  double legend_x = 60;
  for (const Sweep& sweep : sweeps()) {
    const std::string name = sweep.make(0).name;
    svg += fmt::format(
        R"svg(<circle cx="{}" cy="44" r="5" fill="{}"/><text x="{}" y="48">{}</text>)svg",
        legend_x + 5, sweep.colour, legend_x + 15, name);
    legend_x += 45 + 6.5 * static_cast<double>(name.size());
  }
  for (std::size_t display = 0; display < kCases.size(); ++display) {
    svg += fmt::format("\n<g transform=\"translate({} {})\">{}<svg width=\"{}\" height=\"{}\">\n",
                       60 + 460 * (display % 2), 95 + 295 * (display / 2),
                       draw_axes(kPanels[display], kCases[display]), kWidth, kHeight);
    for (const Sweep& sweep : sweeps()) svg += draw_sweep(contest, display, sweep) + "\n";
    svg += "</svg></g>";
  }
  return svg + "\n</svg>\n";
}

}  // namespace tactus::bench
