#include "library/record/recorder_csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>

namespace tactus::record {
namespace {

Ns elapsed(Ns from, Ns to) {
  return known(from) && known(to) ? to - from : kUnknown;
}

void append_integer(std::string& text, std::uint64_t number) {
  std::array<char, 20> digits{};
  text.append(digits.data(), std::to_chars(digits.data(), digits.data() + 20, number).ptr);
}

/// Whole numbers all the way, so that every nanosecond is kept in every locale.
void append_ms(std::string& text, std::initializer_list<Ns> times) {
  constexpr auto kUnit = static_cast<std::uint64_t>(kMillisecond);
  for (const Ns time : times) {
    if (!known(time)) {
      text += ",NA";
      continue;
    }
    text += time < 0 ? ",-" : ",";
    const auto size = static_cast<std::uint64_t>(time < 0 ? -time : time);
    append_integer(text, size / kUnit);
    const std::size_t point = text.size();
    append_integer(text, kUnit + size % kUnit);  // The leading 1 keeps the zeros after it.
    text[point] = '.';
  }
}

/// PresentMon's columns hang on the present call, which an engine need not report.
Ns present_begin_of(const tactus_frame_times& frame) {
  for (const Ns time :
       {frame.present_begin_ns, frame.stages[TACTUS_STAGE_SUBMIT].end_ns,
        frame.stages[TACTUS_STAGE_RENDER].end_ns, frame.stages[TACTUS_STAGE_GAME].end_ns}) {
    if (known(time)) return time;
  }
  return frame.start_ns;
}

struct DisplayColumns {
  const char* sync_interval;
  const char* kind;
};

DisplayColumns columns_of(tactus_display_kind kind) {
  switch (kind) {
    case TACTUS_DISPLAY_FIXED:
      return {"1", "fixed"};
    case TACTUS_DISPLAY_VARIABLE:
      return {"1", "variable"};
    case TACTUS_DISPLAY_IMMEDIATE:
      return {"0", "immediate"};
    default:
      return {"-1", "NA"};
  }
}

const char* name_of(tactus_present_mode mode) {
  switch (mode) {
    case TACTUS_PRESENT_MODE_FIFO:
      return "fifo";
    case TACTUS_PRESENT_MODE_FIFO_RELAXED:
      return "fifo-relaxed";
    case TACTUS_PRESENT_MODE_MAILBOX:
      return "mailbox";
    case TACTUS_PRESENT_MODE_IMMEDIATE:
      return "immediate";
    default:
      return "NA";
  }
}

}  // namespace

CsvFormatter::CsvFormatter(std::string_view application, std::uint32_t process_id)
    : identity_(application.empty() ? "<unknown>" : application.substr(0, 128)) {
  // PresentMon never quotes, so its readers do not expect it.
  for (char& letter : identity_) {
    if (letter == ',' || letter == '"' || static_cast<unsigned char>(letter) < ' ') letter = '_';
  }
  // A spreadsheet would take these as the start of a formula.
  if (identity_.find_first_of("=+-@") == 0) identity_[0] = '_';
  identity_ += ',';
  append_integer(identity_, process_id);
  identity_ += ",0x0,Other,";
}

std::string_view CsvFormatter::header() {
  return "Application,ProcessID,SwapChainAddress,PresentRuntime,SyncInterval,PresentFlags,"
         "AllowsTearing,PresentMode,TimeInMs,MsBetweenSimulationStart,MsBetweenPresents,"
         "MsBetweenDisplayChange,MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,"
         "CPUStartTimeInMs,MsBetweenAppStart,MsCPUBusy,MsCPUWait,MsGPULatency,MsGPUTime,MsGPUBusy,"
         "MsGPUWait,MsAnimationError,AnimationTime,MsInstrumentedLatency,FrameId,"
         "TactusStartMs,TactusStartKind,TactusHeldMs,TactusDeltaMs,"
         "TactusGameBeginMs,TactusGameEndMs,TactusGameWorkMs,"
         "TactusRenderBeginMs,TactusRenderEndMs,TactusRenderWorkMs,"
         "TactusSubmitBeginMs,TactusSubmitEndMs,TactusSubmitWorkMs,"
         "TactusGpuBeginMs,TactusGpuEndMs,TactusGpuWorkMs,"
         "TactusPresentBeginMs,TactusPresentEndMs,TactusPredictedDisplayMs,TactusDisplayMs,"
         "TactusDiscarded,TactusMissedVblanks,TactusDisplayKind,TactusRefreshMs,"
         "TactusStartReason,TactusPresentMode,TactusTorn,TactusInputMs,TactusVblanksPerImage,"
         "TactusGenerated1Ms,TactusGenerated2Ms,TactusGenerated3Ms,TactusGenerated4Ms,"
         "TactusGenerated5Ms\n";
}

void CsvFormatter::append_row(std::string& text, const tactus_frame_times& frame,
                              StartKind start_kind, const tactus_status& status) {
  if (!known(origin_)) origin_ = frame.start_ns;
  const Ns delta = start_kind == StartKind::kEngine ? frame.delta_ns : kUnknown;
  const DisplayColumns display = columns_of(status.display_kind);

  text += identity_;
  text += display.sync_interval;
  text += ",0,0,Other";
  append_presentmon(text, frame, delta);
  text += ',';
  append_integer(text, frame.id);
  append_ms(text, {elapsed(origin_, frame.start_ns)});
  text += start_kind == StartKind::kPresent ? ",present" : ",input";
  append_own(text, frame, delta);
  text += ',';
  text += display.kind;
  append_ms(text, {status.refresh_period_ns > 0 ? to_ns(status.refresh_period_ns) : kUnknown});
  text += ',';
  text += tactus_reason_name(frame.reason);
  text += ',';
  text += name_of(frame.present_mode);
  text +=
      frame.sync == TACTUS_SYNC_UNKNOWN ? ",NA" : (frame.sync == TACTUS_SYNC_TORN ? ",1" : ",0");
  append_ms(text, {elapsed(origin_, frame.input_ns)});
  text += ',';
  append_integer(text, frame.vblanks_per_image);
  for (const Ns lead : frame.generated_lead_ns) {
    append_ms(text, {lead != 0 ? elapsed(origin_ + lead, frame.display_ns) : kUnknown});
  }
  text += '\n';
}

void CsvFormatter::append_presentmon(std::string& text, const tactus_frame_times& frame, Ns delta) {
  const tactus_stage_times& gpu = frame.stages[TACTUS_STAGE_GPU];
  const Ns present = present_begin_of(frame);
  const Ns present_end = known(frame.present_end_ns) ? frame.present_end_ns : present;
  const Ns cpu_start = known(present_end_) ? present_end_ : frame.start_ns;
  const Ns gpu_time = elapsed(gpu.begin_ns, gpu.end_ns);
  const Ns between_starts = elapsed(start_, frame.start_ns);
  const Ns between_displays = elapsed(displayed_, frame.display_ns);
  if (known(between_starts)) game_time_ += known(delta) ? delta : between_starts;

  append_ms(text, {elapsed(origin_, present), between_starts, elapsed(present_begin_, present),
                   between_displays, present_end - present, elapsed(present, gpu.end_ns),
                   elapsed(present, frame.display_ns)});
  append_ms(text, {elapsed(origin_, cpu_start), present_end - cpu_start, present - cpu_start,
                   present_end - present});
  append_ms(text, {elapsed(cpu_start, gpu.begin_ns), gpu_time, gpu.work_ns,
                   elapsed(gpu.work_ns, gpu_time)});
  append_ms(text, {elapsed(between_displays, elapsed(displayed_game_time_, game_time_)), game_time_,
                   elapsed(std::max(frame.start_ns, frame.input_ns), frame.display_ns)});

  start_ = frame.start_ns;
  present_begin_ = present;
  present_end_ = present_end;
  if (frame.discarded == 0) {
    displayed_ = frame.display_ns;
    displayed_game_time_ = game_time_;
  }
}

void CsvFormatter::append_own(std::string& text, const tactus_frame_times& frame, Ns delta) const {
  const auto instant = [this](Ns time) { return elapsed(origin_, time); };
  append_ms(text, {frame.held_ns, delta});
  for (const tactus_stage_times& stage : frame.stages) {
    append_ms(text, {instant(stage.begin_ns), instant(stage.end_ns), stage.work_ns});
  }
  append_ms(text, {instant(frame.present_begin_ns), instant(frame.present_end_ns),
                   instant(frame.predicted_display_ns), instant(frame.display_ns)});
  text += frame.discarded != 0 ? ",1," : ",0,";
  append_integer(text, frame.missed_vblanks);
}

}  // namespace tactus::record
