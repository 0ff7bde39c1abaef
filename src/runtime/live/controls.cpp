#include "runtime/live/controls.hpp"

#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

std::optional<bool> switch_in(const Message& request, std::string_view name) {
  const std::string word = request.text(name);
  return word == "on" || word == "off" ? std::optional(word == "on") : std::nullopt;
}

}  // namespace

void Controls::change(const Message& request, Ns now) {
  pacing_ = switch_in(request, "pacing").value_or(pacing_);
  if (const auto fps = request.number("max_fps"); fps && is_valid_cap(*fps)) max_fps_ = *fps;
  if (const auto value = request.number("resilience"); value && is_valid_resilience(*value)) {
    resilience_ = value;
  }
  if (request.contains("trial")) {
    trial_pacing_ = switch_in(request, "trial");
    trial_began_ = now;
  }
}

void Controls::expire_trial(Ns now) {
  if (now - trial_began_ > kLongestTrial) trial_pacing_.reset();
}

}  // namespace tactus::runtime
