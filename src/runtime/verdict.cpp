#include "runtime/verdict.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

#include "runtime/printed.hpp"

namespace tactus::runtime {
namespace {

/// Two runs of one scene differ by about this much anyway.
constexpr double kNoiseMs = 1;
constexpr double kNoiseShare = 0.05;

const char* advice_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::kHeldBack:
      return "Compare the same scene, for a minute or more. If that agrees, play without Tactus.";
    case Outcome::kHeldOtherThread:
      return "If the game has an Anti-Lag option, turn it on; for Reflex, also add --reflex.";
    case Outcome::kOptionOff:
      return "Turn on Anti-Lag or Reflex in the game's settings.";
    case Outcome::kLeftToDriver:
      return "The driver paces this game already, so Tactus is not needed.";
    case Outcome::kLeftToTranslator:
      return "To have Tactus pace it, turn the other off, and use --fps if you want a cap.";
    case Outcome::kOwnLimiter:
      return "Turn off the game's own frame limiter, and use --fps if you want a cap.";
    case Outcome::kBoundByCpu:
      return "The CPU sets the rate, so nothing queues. Lower the settings that load the CPU.";
    case Outcome::kNoDisplayTimes:
      return "With no display times a vsync queue is unseen. Try --fps just under the refresh "
             "rate.";
    case Outcome::kNoQueue:
      break;
  }
  return "There was no queue that waiting would remove. Only lighter settings can lower latency.";
}

}  // namespace

std::string format_figures(const RunFigures& figures) {
  return printed("%.3f %.3f\n", figures.latency_ms, figures.fps) + figures.conditions + '\n';
}

std::optional<RunFigures> parse_figures(const std::string& text) {
  std::istringstream lines(text);
  lines.imbue(std::locale::classic());
  RunFigures figures;
  lines >> figures.latency_ms >> figures.fps >> std::ws;
  return std::getline(lines, figures.conditions) ? std::optional(figures) : std::nullopt;
}

std::string verdict_lines(const RunFigures& run, Outcome outcome,
                          const std::optional<RunFigures>& observed) {
  const std::string advice = std::string("  ") + advice_for(outcome) + '\n';
  if (outcome == Outcome::kHeldOtherThread) {
    return "  Tactus cannot tell whether it helped: it held the thread that presents, which may "
           "not be\n"
           "  the game's own.\n" +
           advice;
  }
  if (outcome != Outcome::kHeldBack) return "  It did not help.\n" + advice;

  if (observed && observed->conditions == run.conditions) {
    const bool helped = observed->latency_ms - run.latency_ms >
                        std::max(kNoiseMs, kNoiseShare * observed->latency_ms);
    return printed("  It %s: the last run with --observe had %.1f ms, at %.2f fps.\n",
                   helped ? "helped" : "did not help", observed->latency_ms, observed->fps) +
           (helped ? "" : advice);
  }
  std::string text =
      "  It probably helped. To measure the gain, use `tactus compare` while the game runs,\n"
      "  or run the program once with --observe.\n";
  if (observed) {
    text += "  The last such run had " + observed->conditions + ";\n  this one had " +
            run.conditions + ".\n";
  }
  return text;
}

}  // namespace tactus::runtime
