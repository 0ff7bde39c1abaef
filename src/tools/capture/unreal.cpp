#include <algorithm>
#include <array>

#include "tools/capture/formats.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

/// Indexed by tactus_stage.
constexpr std::array<std::string_view, TACTUS_STAGE_COUNT> kUnrealStages = {
    "gamethreadtime", "renderthreadtime", "rhithreadtime", "gputime"};

constexpr std::size_t kLargestPipedMegabytes = 1024;

bool is_complete(const Header& header) {
  const auto named = [&](std::string_view name) { return header.has({name}); };
  return named("frametime") && std::ranges::all_of(kUnrealStages, named);
}

/// The profiler adds columns as it goes, and names them all in a second header at the end.
Header complete_header(Text& text, const Header& first) {
  if (is_complete(first)) return first;
  Header last = first;
  std::string block(text.head());
  do {
    for (std::string_view lines = block; !lines.empty();) {
      const std::string_view line = take_line(lines);
      if (line.starts_with(first.text)) last.names = Header(line).names;
    }
  } while (text.next(block));
  text.rewind();
  return last;
}

}  // namespace

bool is_unreal(const Header& header) {
  return header.has({"frametime"}) ? header.has({"events", "gamethreadtime"})
                                   : header.text.starts_with("EVENTS,");
}

Sources read_unreal(Text& text, const Header& header) {
  if (!is_complete(header) && !text.can_rewind()) {
    const std::string bytes = text.all(kLargestPipedMegabytes);
    Input input = open_bytes(bytes);
    Text kept(input);
    return read_unreal(kept, header);
  }
  Table table(text, complete_header(text, header));
  table.allow_ragged(header.names.size());
  // The footer holds a login and local paths, and is never read.
  table.ignore_lines("[HasHeaderRowAtEnd]");
  table.ignore_lines("\"[HasHeaderRowAtEnd]");
  table.ignore_lines("[platform]");
  const NumberColumn stated = table.number({"frametime"});
  if (!stated) throw Error("is from Unreal's CSV profiler, but has no FrameTime column");
  std::array<NumberColumn, TACTUS_STAGE_COUNT> work;
  std::ranges::transform(kUnrealStages, work.begin(),
                         [&](std::string_view name) { return table.number({name}); });

  Run run{.origin = "Unreal CSV profiler"};
  Timeline timeline;
  std::array<bool, TACTUS_STAGE_COUNT> measured{};
  std::array<std::size_t, 2> last_widths{};
  table.read([&](const Row& row) -> Fault {
    const bool shrank = row.width < std::ranges::min(last_widths);
    last_widths = {last_widths[1], row.width};
    if (shrank) return "too few fields";
    // Stats begin a frame or two after the capture does.
    if (run.frames.empty() && !(std::abs(row[stated]) > 0)) return nullptr;
    const Ns frame_time = unless_zero(to_duration(row[stated]));
    if (!known(frame_time)) return "no valid frame time";

    const Ns previous = run.frames.empty() ? 0 : run.frames.back().frame_time;
    const auto link = timeline.advance(kNoValue, previous, table.skipped());
    Frame& frame = table.add_frame(run.frames);
    frame.start = timeline.now();
    frame.frame_time = frame_time;
    frame.after_gap = link == Timeline::Link::kGap;
    for (std::size_t stage = 0; stage < work.size(); ++stage) {
      // A thread or timer that is switched off reads 0 throughout.
      measured[stage] = measured[stage] || row[work[stage]] > 0;
      if (measured[stage]) frame.stages[stage].work = to_duration(row[work[stage]]);
    }
    return nullptr;
  });
  table.report_damage(run);
  return only(std::move(run));
}

}  // namespace tactus::capture
