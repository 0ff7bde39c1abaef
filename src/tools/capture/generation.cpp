#include "tools/capture/generation.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "tools/capture/generation_signs.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

/// How many rows each rendered frame has, itself included, in order.
using GroupSizes = std::vector<std::size_t>;

GroupSizes groups_by_sign(const GenerationSign& sign, const std::vector<Frame>& frames) {
  GroupSizes sizes = {1};
  for (std::size_t row = 1; row < frames.size(); ++row) {
    if (frames[row].after_gap || !sign.continues_group(row)) sizes.push_back(0);
    ++sizes.back();
  }
  return sizes;
}

/// The commonest size among the groups around one; 1 where generation is off.
std::size_t usual_size(const GroupSizes& sizes, std::size_t group) {
  constexpr std::size_t kEachSide = 6;
  std::array<std::size_t, kLargestGroup + 1> votes{};
  const std::size_t end = std::min(group + kEachSide + 1, sizes.size());
  for (std::size_t near = group - std::min(group, kEachSide); near < end; ++near) {
    ++votes[sizes[near] > kLargestGroup ? 1 : sizes[near]];
  }
  return static_cast<std::size_t>(std::ranges::max_element(votes) - votes.begin());
}

/// Noise splits a group or joins two now and then. Rows out of step are dealt into groups of the
/// size that is usual around them.
GroupSizes mend(const GroupSizes& sizes) {
  GroupSizes mended;
  std::size_t loose = 0;
  for (std::size_t group = 0; group < sizes.size(); ++group) {
    const std::size_t usual = usual_size(sizes, group);
    if (sizes[group] == usual && loose > 0) mended.push_back(std::exchange(loose, 0));
    for (loose += sizes[group]; loose >= usual; loose -= usual) mended.push_back(usual);
  }
  if (loose > 0) mended.push_back(loose);
  return mended;
}

/// For a tool that states the multiplier, where nothing shows which row of a group is which.
GroupSizes groups_by_multiplier(const std::vector<float>& multiplier, std::size_t rows) {
  GroupSizes sizes;
  for (std::size_t row = 0; row < rows; row += sizes.back()) {
    const bool stated =
        row < multiplier.size() && multiplier[row] > 1 && multiplier[row] <= kLargestGroup;
    sizes.push_back(std::min(rows - row, stated ? static_cast<std::size_t>(multiplier[row]) : 1));
  }
  return sizes;
}

/// The rendered frame takes the GPU work of the whole group.
void mark_group(std::span<Frame> group) {
  StageTimes gpu = group.front().stages[TACTUS_STAGE_GPU];
  for (const Frame& frame : group.subspan(1)) {
    gpu.work = plus(gpu.work, frame.stages[TACTUS_STAGE_GPU].work);
    gpu.end = std::max(gpu.end, frame.ready());
  }
  for (Frame& frame : group) {
    if (!known(frame.present_begin)) frame.present_begin = frame.start;
    frame.start = frame.delta = kUnknown;
    frame.stages = {};
    frame.generated = &frame != &group.back();
  }
  group.back().stages[TACTUS_STAGE_GPU] = gpu;
}

void mark_groups(std::vector<Frame>& frames, const GroupSizes& sizes) {
  std::span<Frame> rest = frames;
  for (const std::size_t size : sizes) {
    mark_group(rest.first(size));
    rest = rest.subspan(size);
  }
  if (sizes.size() < 2) return;
  // A capture can begin and end within a group, and a part of one is no frame's time.
  if (sizes[0] < sizes[1]) {
    frames[sizes[0] - 1].frame_time = kUnknown;
    frames[sizes[0] - 1].after_gap = true;
  }
  if (sizes.back() < sizes.end()[-2]) {
    frames.back().generated = true;
    frames.back().stages = {};
  }
}

}  // namespace

void find_generated_frames(Run& run, const GenerationHints& hints) {
  if (run.sampled) return;
  GroupSizes sizes;
  const char* evidence = "The capture states a frame generation multiplier";
  if (const std::optional<GenerationSign> sign = find_generation_sign(run, hints)) {
    sizes = mend(groups_by_sign(*sign, run.frames));
    evidence = sign->evidence;
  } else if (!hints.multiplier.empty()) {
    sizes = groups_by_multiplier(hints.multiplier, run.frames.size());
  }
  if (sizes.empty() || sizes.size() == run.frames.size()) return;
  mark_groups(run.frames, sizes);
  run.generation_evidence = evidence;
}

}  // namespace tactus::capture
