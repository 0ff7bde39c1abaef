#include "sim/drive/two_stage.hpp"

#include <algorithm>

namespace tactus::sim {

const Frame& TwoStageEngine::step(Ns cpu, Ns gpu) {
  std::vector<Frame>& frames = run_.frames;
  const Ns cpu_free = frames.empty() ? 0 : frames.back().stages[TACTUS_STAGE_GAME].end;
  const Ns gpu_free = frames.empty() ? 0 : frames.back().ready();
  Ns allowed = cpu_free;
  if (frames.size() >= frames_in_flight_) {
    allowed = std::max(allowed, frames[frames.size() - frames_in_flight_].displayed);
  }

  const tactus_frame begun = driver_.wait_frame(allowed);
  const Ns start = begun.start_ns;
  const Ns cpu_end = start + cpu;
  const Ns gpu_begin = std::max(cpu_end, gpu_free);
  const Ns ready = gpu_begin + gpu;
  const Ns displayed = display_.flip(ready);

  note_wait(TACTUS_STAGE_GAME, cpu_free, allowed, WaitCause::kDisplay, frames_in_flight_);
  note_wait(TACTUS_STAGE_GAME, allowed, start, WaitCause::kPacer, 0);
  note_wait(TACTUS_STAGE_GPU, gpu_free, gpu_begin, WaitCause::kGame, 0);

  post(cpu_end, {Report::kStage, begun.id, cpu_end, start, TACTUS_STAGE_GAME});
  post(ready + Driver::kGpuReportDelay,
       {Report::kStage, begun.id, ready, gpu_begin, TACTUS_STAGE_GPU});
  post(displayed + Driver::kFlipReportDelay, {Report::kDisplayed, begun.id, displayed});

  Frame& frame = frames.emplace_back();
  frame.start = start;
  frame.stages[TACTUS_STAGE_GAME] = {start, cpu_end, cpu};
  frame.stages[TACTUS_STAGE_GPU] = {gpu_begin, ready, gpu};
  frame.present_begin = frame.present_end = cpu_end;
  frame.displayed = displayed;
  frame.delta = begun.delta_ns;
  frame.fate = Fate::kDisplayed;
  return frame;
}

void TwoStageEngine::note_wait(tactus_stage stage, Ns begin, Ns end, WaitCause cause,
                               std::size_t frames_back) {
  if (end <= begin) return;
  const std::size_t index = run_.frames.size();
  run_.waits.push_back({begin, end, static_cast<std::uint32_t>(index),
                        static_cast<std::uint32_t>(index - frames_back), stage, cause});
}

}  // namespace tactus::sim
