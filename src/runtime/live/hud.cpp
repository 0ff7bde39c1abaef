#include "runtime/live/hud.hpp"

#include "runtime/files.hpp"
#include "runtime/printed.hpp"
#include "runtime/settings.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

std::string file_of(const char* line) {
  return std::to_string(getpid()) + '-' + line;
}

}  // namespace

void write_hud(const LiveFigures& figures, bool pacing) {
  if (settings().hud_folder.empty()) return;
  std::string latency = "? ms";
  if (figures.latency_ms) {
    latency = printed("%.1f%s ms", *figures.latency_ms, figures.latency_is_lower_bound ? "+" : "");
  }
  const std::string missed =
      figures.missed_vblanks ? printed(", %.0f missed", *figures.missed_vblanks) : "";
  const std::string lines[std::size(kHudLines)] = {
      latency + (pacing ? "" : ", off"),
      printed("%.0f fps", figures.displayed_fps.value_or(figures.rendered_fps)) + missed,
      figures.limit};
  for (std::size_t line = 0; line < std::size(lines); ++line) {
    keep_text(settings().hud_folder, file_of(kHudLines[line]), lines[line] + '\n');
  }
}

void remove_hud() {
  if (settings().hud_folder.empty()) return;
  for (const char* line : kHudLines) unlink((settings().hud_folder + '/' + file_of(line)).c_str());
}

}  // namespace tactus::runtime
