#pragma once

// One reader for each format. `is_X` says whether a line is the header of that format.

#include <optional>
#include <string>
#include <vector>

#include "tools/capture/capture.hpp"
#include "tools/capture/fields.hpp"
#include "tools/capture/text.hpp"
#include "tools/text/printable.hpp"

namespace tactus::capture {

inline constexpr std::size_t kMostRuns = 10'000;

/// A run, and what tells it from the others in its file.
struct Source {
  Run run;  ///< Unnamed if the file names no program.
  std::string process_id;
  std::string label;            ///< Such as "process 12, swap chain 0x1".
  bool repeats_a_test = false;  ///< One of several passes: it keeps its place and its own clock.
};
using Sources = std::vector<Source>;

/// Run::latency_source and Run::delta_source of a tool that sees only presents.
inline constexpr const char* kFromPresent = "the return of the previous present to the flip";
inline constexpr const char* kDeltaFromPresents =
    "the time between presents, which hides delta smoothing";

inline Sources only(Run run, std::string process_id = {}) {
  Sources sources;
  sources.push_back({std::move(run), std::move(process_id)});
  return sources;
}

bool is_recording(const Header& header);
Sources read_recording(Text& text, const Header& header);

/// What our own --csv writes.
bool is_export(const Header& header);
Sources read_export(Text& text, const Header& header);

/// PresentMon 1.x and 2.x, OCAT, FrameView and CapFrameX's CSV.
bool is_presentmon(const Header& header);
Sources read_presentmon(Text& text, const Header& header);

bool is_mangohud(const Header& header);
Sources read_mangohud(Text& text, const Header& header);

bool is_unreal(const Header& header);
Sources read_unreal(Text& text, const Header& header);

bool is_nvidia_app(const Header& header);
Sources read_nvidia_app(Text& text, const Header& header);

bool is_afterburner(const Header& header);
Sources read_afterburner(Text& text, const Header& header);

bool is_gfxinfo(const Header& header);
Sources read_gfxinfo(Text& text, const Header& header);

bool is_surfaceflinger(std::string_view head);
Sources read_surfaceflinger(Text& text);

/// Anyone's own log of frame times or timestamps.
bool is_plain(const Header& header);
Sources read_plain(Text& text, const Header& header);
/// A header for a file that is one column of numbers and has none.
std::optional<Header> header_of_bare_column(std::string_view head);

bool is_capframex_json(std::string_view head);
Sources read_capframex_json(Text& text);

/// Throws if the file is empty, is not text, or is a known kind of log that holds no frames.
void refuse_if_useless(std::string_view head);
/// Throws for a file that no reader has recognised.
[[noreturn]] void refuse_unknown(std::string_view head);

/// Applies the options, and puts the game first.
std::vector<Run> select_runs(Sources sources, const Options& options);

}  // namespace tactus::capture
