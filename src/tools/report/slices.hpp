#pragma once

#include <array>
#include <functional>
#include <vector>

#include "tools/report/document.hpp"

namespace tactus::report {

/// The first four are the stages. kFrames stands in for them where a run has only frame times.
enum class Lane : std::uint8_t { kGame, kRender, kSubmit, kGpu, kFrames, kQueue, kDisplay };

inline constexpr std::array kLaneNames = {"Game",   "Render", "Submit", "GPU",
                                          "Frames", "Queue",  "Vblanks"};

/// A span on the swim lanes. Slices on one row of a lane never overlap, except that a marker,
/// which has no length, may lie within another slice.
struct Slice {
  enum Kind : std::uint8_t { kWork, kWait, kQueued, kShown, kMissed, kMarker };

  /// How far within a slice a moment must lie to belong to it beyond doubt.
  static constexpr Ns kInset = 4;

  /// A moment within what a wait waited for.
  struct Cause {
    Lane lane = Lane::kGame;
    std::size_t frame = 0;
    Ns time = kUnknown;
  };

  Ns begin = 0;  ///< Since the run's first frame.
  Ns end = 0;
  std::size_t frame = 0;
  Lane lane = Lane::kGame;
  Kind kind = kWork;
  const char* label = "";
  int row = 0;  ///< Only the queue has more than one.
  Cause cause;
  float tear_position = analysis::kAbsent;  ///< From 0 at the top of the screen to 1.
};

/// Lays a run out as swim lanes, for the page and the trace alike.
class Slicer {
 public:
  using Sink = std::function<void(const Slice&)>;

  Slicer(const Entry& entry, Sink sink);

  /// Passes on a frame's slices. Frames must come in order, and any may be left out.
  void slice(std::size_t frame);

 private:
  static constexpr int kQueueRows = 4;

  void slice_stage(std::size_t frame, tactus_stage stage);
  void slice_queue(std::size_t frame);
  void slice_display(std::size_t frame);
  [[nodiscard]] Slice::Cause cause_of(const Wait& wait) const;
  void emit(Slice slice);

  const Entry& entry_;
  const std::vector<Frame>& frames_;
  Sink sink_;
  Ns origin_ = 0;
  std::vector<const Wait*> waits_;  ///< By frame, then by time.
  std::array<std::array<Ns, kQueueRows>, kLaneNames.size()> row_ends_{};
};

}  // namespace tactus::report
