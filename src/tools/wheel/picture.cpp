#include "tools/wheel/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tactus::wheel {
namespace {

constexpr Colour kInk{226, 232, 240};
constexpr Colour kFaint{134, 146, 162};
constexpr Colour kRule{52, 61, 74};
constexpr Colour kAmber{245, 176, 65};
constexpr Colour kTeal{64, 200, 180};

constexpr float kPanelLeft = 440;
constexpr float kGraphLeft = kPanelLeft + 20;
constexpr float kPanelRight = Canvas::kWidth - 20;

Point on_wheel(double section, float radius) {
  const double angle = 2 * std::numbers::pi * section / kSections;
  return {215 + radius * static_cast<float>(std::sin(angle)),
          220 - radius * static_cast<float>(std::cos(angle))};
}

/// One coloured section shows that it turns; the marks around it stand still.
void draw_wheel(Canvas& canvas, double position) {
  constexpr float kHub = 44;
  constexpr float kRim = 182;
  const Point inner = on_wheel(position, kHub);
  const Point outer = on_wheel(position + 1, kRim);
  canvas.triangle(inner, on_wheel(position, kRim), outer, kAmber);
  canvas.triangle(inner, on_wheel(position + 1, kHub), outer, kAmber);
  for (int spoke = 0; spoke < kSections; ++spoke) {
    canvas.line(on_wheel(position + spoke, kHub), on_wheel(position + spoke, kRim), 1.6F, kInk);
    canvas.line(on_wheel(spoke, kRim + 4), on_wheel(spoke, kRim + 14), 1.6F, kFaint);
  }
}

void draw_graph(Canvas& canvas, float top, const char* title, const std::deque<Sample>& history,
                Ns Sample::* value, Colour colour) {
  constexpr float kHeight = 90;
  constexpr double kTopMs = 60;
  const float bottom = top + 26 + kHeight;
  const auto y_of = [&](double ms) {
    return bottom - kHeight * static_cast<float>(std::min(ms / kTopMs, 1.0));
  };
  for (const int ms : {0, 20, 40, 60}) {
    canvas.box({kGraphLeft, y_of(ms)}, {kPanelRight, y_of(ms) + 1}, kRule);
    canvas.text({kPanelLeft, y_of(ms) - 3}, std::to_string(ms), 1, kFaint);
  }

  constexpr float kStep = (kPanelRight - kGraphLeft) / Simulation::kHistory;
  float x = kPanelRight - kStep * static_cast<float>(history.size());
  Ns latest = kUnknown;
  for (const Sample& sample : history) {
    if (known(sample.*value)) {
      // A step for each frame, joined to the one before.
      const float y = y_of(to_ms(sample.*value));
      const float before = known(latest) ? y_of(to_ms(latest)) : y;
      canvas.box({x, std::min(y, before) - 1}, {x + kStep, std::max(y, before) + 1}, colour);
      latest = sample.*value;
    }
    x += kStep;
  }
  canvas.text({kPanelLeft, top}, title, 2, kInk);
  canvas.text({kPanelLeft + 230, top},
              known(latest) ? fmt::format("{:.1f} ms", to_ms(latest)) : "unknown", 2, colour);
}

void draw_keys(Canvas& canvas, const Controls& controls) {
  float y = 296;
  const auto row = [&](const char* key, const char* label, const std::string& state) {
    canvas.text({kPanelLeft, y}, key, 2, kFaint);
    canvas.text({kPanelLeft + 56, y}, label, 2, kInk);
    canvas.text({kPanelLeft + 230, y}, state, 2, kInk);
    y += 24;
  };
  row("P", "Pacing", controls.paced ? "on" : "off");
  row("S", "Smoothing", controls.smoothed ? "on" : "off");
  row("+ -", "Load", fmt::format("{:.0f} ms", to_ms(controls.load)));
  row("H", "Hitch", "");
}

}  // namespace

void draw(Canvas& canvas, const Simulation& simulation, const Readings& readings) {
  draw_wheel(canvas, simulation.position());
  draw_graph(canvas, 22, "Latency", simulation.history(), &Sample::latency, kTeal);
  draw_graph(canvas, 158, "Delta time", simulation.history(), &Sample::delta, kAmber);
  draw_keys(canvas, readings.controls);
  canvas.text({kPanelLeft, 408},
              readings.source == TACTUS_SOURCE_NONE
                  ? "No display times: see the terminal"
                  : fmt::format("{:.1f} fps, {} missed vblanks, {}", readings.stats.displayed_fps,
                                readings.stats.missed_vblanks, tactus_source_name(readings.source)),
              1, kFaint);
}

}  // namespace tactus::wheel
