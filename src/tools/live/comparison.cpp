#include "tools/live/comparison.hpp"

#include <fmt/format.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <thread>

#include "tools/report/compare/intervals.hpp"

namespace tactus::live {
namespace {

using std::chrono::milliseconds;

/// The start of a spell is left out, while the queue fills or drains.
constexpr milliseconds kSettlingTime(600);
constexpr milliseconds kMeasuredTime = milliseconds(1000 * kSecondsOfAPair) / 2 - kSettlingTime;

// A smaller change is called no difference however sure it is, since nobody would notice it.
constexpr double kLeastLatencyMs = 0.5;
constexpr double kLeastLatencyShare = 0.05;
constexpr double kLeastRateShare = 0.02;

constexpr int kComparisonFormatVersion = 1;

Message ask_one(const Game& game, const Message& request) {
  const std::vector<Game> answered = ask({&game, 1}, request);
  if (answered.empty()) throw std::runtime_error(game.name() + " ended, or stopped answering.");
  return answered.front().answer;
}

Spell measure_spell(const Game& game, bool paced, Measurement& measurement) {
  ask_one(game, {{"trial", paced ? "on" : "off"}});
  std::this_thread::sleep_for(kSettlingTime);
  ask_one(game, {{"spell", "begin"}});
  std::this_thread::sleep_for(kMeasuredTime);
  const Message answer = ask_one(game, {{"spell", "end"}});

  const auto latency = answer.number("latency_ms");
  const double rendered = answer.number("rendered_fps").value_or(0);
  if (!latency || rendered == 0) {
    ask_one(game, {{"trial", "end"}});
    throw std::runtime_error(
        game.name() + (rendered == 0
                           ? " stopped drawing. Keep its window in view while it is measured."
                           : " has a latency that Tactus cannot see; `tactus status` says more."));
  }
  measurement.latency_is_lower_bound |= answer.number("latency_is_lower_bound") == 1;
  measurement.latency_leaves_out_game_thread |=
      answer.number("latency_leaves_out_game_thread") == 1;
  return {*latency, answer.number("displayed_fps").value_or(rendered)};
}

/// What pacing did to one figure.
struct Change {
  double unpaced = 0;
  double paced = 0;
  double margin = 0;  ///< Half the width of the 95% interval of the difference.

  [[nodiscard]] double difference() const { return paced - unpaced; }
  /// -1, 0 or 1.
  [[nodiscard]] int direction(double least) const {
    if (std::abs(difference()) <= std::max(margin, least)) return 0;
    return difference() > 0 ? 1 : -1;
  }
};

Change change_in(const Measurement& measurement, double Spell::* figure) {
  report::Sample unpaced;
  report::Sample differences;
  for (const Pair& pair : measurement.pairs) {
    unpaced.values.push_back(pair.unpaced.*figure);
    differences.values.push_back(pair.paced.*figure - pair.unpaced.*figure);
  }
  return {unpaced.mean(), unpaced.mean() + differences.mean(),
          report::margin_of_mean(differences).value_or(0)};
}

struct Verdict {
  const char* name;
  const char* sentence;
};

Verdict verdict_on(const Measurement& measurement) {
  const Change latency = change_in(measurement, &Spell::latency_ms);
  const Change rate = change_in(measurement, &Spell::fps);
  const int later =
      latency.direction(std::max(kLeastLatencyMs, kLeastLatencyShare * latency.unpaced));
  const int faster = rate.direction(kLeastRateShare * rate.unpaced);
  if (measurement.latency_leaves_out_game_thread) {
    return {"unknown",
            "Tactus cannot tell: the game reads input on a thread that it does not see. If "
            "the game has an Anti-Lag or Reflex option, turn it on."};
  }
  if (later == 0 && faster == 0) return {"no difference", "Pacing makes no difference here."};
  if (later <= 0 && faster >= 0) return {"better", "Pacing helps here."};
  if (later >= 0 && faster <= 0) {
    return {"worse", "This game is better without pacing: `tactus set --pacing off`."};
  }
  return {"trade-off", later < 0 ? "Pacing lowers latency here, and costs frame rate."
                                 : "Pacing raises the frame rate here, and also the latency."};
}

}  // namespace

Measurement measure(const Game& game, int pairs) {
  Measurement measurement;
  for (int index = 0; index < pairs; ++index) {
    // Each goes first in turn, so that a scene that grows heavier favours neither.
    const bool paced_first = index % 2 == 1;
    const Spell first = measure_spell(game, paced_first, measurement);
    const Spell second = measure_spell(game, !paced_first, measurement);
    measurement.pairs.push_back(paced_first ? Pair{second, first} : Pair{first, second});
  }
  ask_one(game, {{"trial", "end"}});
  return measurement;
}

std::string comparison_text(const Measurement& measurement) {
  const auto row = [&](const char* name, double Spell::* figure) {
    const Change change = change_in(measurement, figure);
    return fmt::format("{:<18}{:>8.1f}{:>8.1f}{:>+9.1f} ± {:.1f}\n", name, change.unpaced,
                       change.paced, change.difference(), change.margin);
  };
  return fmt::format("{:<18}{:>8}{:>8}{:>9}\n", "", "Unpaced", "Paced", "Change") +
         row("Latency (ms)", &Spell::latency_ms) + row("Frame rate (fps)", &Spell::fps) +
         fmt::format("\nEach ± is the 95% interval over {} pairs of spells.\n",
                     measurement.pairs.size()) +
         (measurement.latency_is_lower_bound ? "The latencies are lower bounds, so a change in the "
                                               "part that is unseen is missed.\n"
                                             : "") +
         verdict_on(measurement).sentence + '\n';
}

std::string comparison_json(const Game& game, const Measurement& measurement) {
  using Json = nlohmann::ordered_json;
  const auto entry = [&](double Spell::* figure) {
    const Change change = change_in(measurement, figure);
    return Json{{"unpaced", change.unpaced},
                {"paced", change.paced},
                {"change", change.difference()},
                {"margin", change.margin}};
  };
  return Json{{"version", kComparisonFormatVersion},
              {"name", game.name()},
              {"pid", game.pid},
              {"pairs", measurement.pairs.size()},
              {"latency_ms", entry(&Spell::latency_ms)},
              {"latency_is_lower_bound", measurement.latency_is_lower_bound},
              {"fps", entry(&Spell::fps)},
              {"verdict", verdict_on(measurement).name}}
             .dump() +
         '\n';
}

}  // namespace tactus::live
