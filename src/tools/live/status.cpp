#include "tools/live/status.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "runtime/plain_text.hpp"

namespace tactus::live {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kStatusFormatVersion = 1;

std::string figure_lines(const Message& answer) {
  std::string text;
  const auto add = [&](const char* name, const std::string& value) {
    text += fmt::format("  {:<16}{}\n", name, value);
  };
  const double seconds = answer.number("seconds").value_or(0);
  if (seconds == 0) return "  It is not drawing at the moment.\n";

  const auto latency = answer.number("latency_ms");
  const bool is_lower_bound = answer.number("latency_is_lower_bound") == 1;
  add("Latency",
      latency ? fmt::format("{:.1f} ms{}", *latency, is_lower_bound ? " or more" : "") : "unknown");
  const double rendered = answer.number("rendered_fps").value_or(0);
  const auto displayed = answer.number("displayed_fps");
  add("Frame rate", displayed
                        ? fmt::format("{:.1f} fps shown, {:.1f} rendered", *displayed, rendered)
                        : fmt::format("{:.1f} fps rendered", rendered));
  const auto missed = answer.number("missed_vblanks");
  add("Missed vblanks", missed ? fmt::format("{} in the last {:.1f} s", *missed, seconds)
                               : "unknown, as there are no display times");
  add("Limited by", answer.text("limit"));
  add("State", answer.text("state"));
  return runtime::without_controls(text);
}

Json json_of(const Game& game) {
  const Message& answer = game.answer;
  Json entry{{"name", game.name()},
             {"pid", game.pid},
             {"api", answer.text("api")},
             {"pacing", answer.text("pacing") == "on"}};
  for (const char* name :
       {"max_fps", "resilience", "seconds", "displayed_fps", "rendered_fps", "latency_ms"}) {
    const auto value = answer.number(name);
    entry[name] = value ? Json(std::round(*value * 1000) / 1000) : Json();
  }
  entry["latency_is_lower_bound"] = answer.number("latency_is_lower_bound") == 1;
  const auto missed = answer.number("missed_vblanks");
  entry["missed_vblanks"] = missed ? Json(std::llround(*missed)) : Json();
  for (const char* name : {"limit", "state"}) entry[name] = answer.text(name);
  return entry;
}

}  // namespace

std::string settings_line(const Game& game) {
  const double cap = game.answer.number("max_fps").value_or(0);
  return fmt::format("{} (process {}): pacing {}, {}, resilience {}\n", game.name(), game.pid,
                     game.answer.text("pacing") == "on" ? "on" : "off",
                     cap > 0 ? fmt::format("a cap of {:g} fps", cap) : "no cap",
                     game.answer.number("resilience").value_or(0));
}

std::string status_text(std::span<const Game> games) {
  std::string text;
  for (const Game& game : games) {
    text += (text.empty() ? "" : "\n") + settings_line(game) + figure_lines(game.answer);
  }
  return text;
}

std::string status_json(std::span<const Game> games) {
  Json list = Json::array();
  for (const Game& game : games) list.push_back(json_of(game));
  const Json status{{"version", kStatusFormatVersion}, {"games", list}};
  return status.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace tactus::live
