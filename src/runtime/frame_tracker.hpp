#pragma once

#include <tactus/pacer.h>

#include <array>
#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// A game's own number for a frame, if it gave one.
using Tag = std::optional<std::uint64_t>;

/// Who made a call, and when.
struct Call {
  Ns time = 0;
  std::thread::id thread;
  Ns thread_cpu_time = 0;  ///< Needed only of a call that asks for a frame.
};

/// What a game says of a frame through Reflex or Anti-Lag.
enum class Mark : std::uint8_t { kSimulationBegin, kSimulationEnd, kRenderBegin, kPresent };

/// Works out which frame each of a game's calls belongs to, and reports the CPU stages. Games leave
/// marks out, repeat them and number them wrongly, so order is the fallback for every tag.
class FrameTracker {
 public:
  static constexpr std::size_t kDeepestPipeline = 4;

  struct Presented {
    std::uint64_t id = 0;  ///< 0 for a present that shows no new frame.
    bool submitted_work = false;
  };

  explicit FrameTracker(tactus_pacer* pacer);

  /// The game asks for a frame before it samples input, which ends its previous simulation. Returns
  /// false if it is asking again for a frame that has begun.
  bool ask(const Call& call, Tag tag);
  /// `asked` is the call that asked for the frame.
  void begin(const tactus_frame& frame, const Call& asked, Tag tag);
  void mark(Mark mark, std::uint64_t tag, Ns now);
  /// A thread did no work for a time.
  void waited(std::thread::id thread, Ns begin, Ns end);
  /// Returns the frame that the work belongs to, or 0.
  std::uint64_t submit(Tag tag);
  Presented present(const Call& call, Tag tag);
  void present_returned(Ns now) { present_end_ = now; }

  /// Of the frames that are not presented; unknown if there is none.
  [[nodiscard]] Ns oldest_start() const { return open_.empty() ? kUnknown : open_.front().start; }
  void end_oldest_game_stage(Ns end) { end_game_stage(open_.front(), end); }

  /// Gives up on the frames that have begun and are not presented.
  void clear() { drop_before(open_.end()); }

 private:
  struct OpenFrame {
    std::uint64_t id = 0;
    Ns start = 0;
    Call asked;
    Tag tag;
    Ns game_end = kUnknown;
    Ns render_begin = kUnknown;
    bool marked_for_present = false;
    bool submitted_work = false;
  };
  struct Wait {
    std::thread::id thread;
    Ns begin = 0;
    Ns end = 0;
  };
  using Position = std::vector<OpenFrame>::iterator;

  Position find(Tag tag);
  Position choose_presented(const Call& call, Tag tag);
  void drop_before(Position position);
  void end_game_stage(OpenFrame& frame, Ns end);
  void report(std::uint64_t id, tactus_stage stage, std::thread::id thread, Ns begin, Ns end);

  tactus_pacer* pacer_;
  std::vector<OpenFrame> open_;  ///< Oldest first.
  std::array<Wait, 128> waits_{};
  std::size_t wait_count_ = 0;
  std::thread::id presenter_;
  Ns present_end_ = kUnknown;
  Tag early_tag_;  ///< From a mark that came before its frame was asked for.
  bool tags_frames_ = false;
  bool marks_presents_ = false;
  std::size_t begun_since_present_ = 0;
};

}  // namespace tactus::runtime
