#pragma once

#include <sys/types.h>
#include <tactus/stats.h>
#include <tactus/window.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>

#include "library/api/overrides.hpp"
#include "library/api/sinks.hpp"
#include "runtime/frame_generation.hpp"
#include "runtime/frame_notes.hpp"
#include "runtime/frame_tracker.hpp"
#include "runtime/hidden_vsync.hpp"
#include "runtime/journal.hpp"
#include "runtime/live/controls.hpp"
#include "runtime/live/recent_frames.hpp"
#include "runtime/render_ahead_guard.hpp"
#include "runtime/translators/gate.hpp"

namespace tactus::runtime {

/// Something that a program presents to: a swapchain or an OpenGL drawable.
struct Target {
  const char* api = "";
  const void* device = nullptr;
  std::uint64_t handle = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  /// Whether the driver was asked for it. If there is none, a player wants every frame that the GPU
  /// can draw, shown or not.
  bool vsync = true;
  bool interval_was_set = false;  ///< Since its previous present.
  std::uint64_t gate_number = 0;  ///< Of this present, if a translator makes it.
  bool has_own_pacer = false;     ///< That translator's.
};

/// Of two targets in use, the one with the higher rank is taken for the game's, and paced.
inline auto rank_of(const Target& target) {
  return std::tuple(std::uint64_t{target.width} * target.height, target.vsync);
}

/// A game's request, through Reflex, Anti-Lag or our own call, to be told when to sample input.
struct InputRequest {
  Treatment extension = Treatment::kAntiLag;
  const void* device = nullptr;
  std::uint64_t handle = 0;  ///< 0 for any of the device's targets.
  bool low_latency = false;  ///< The game's option.
  double max_fps = 0;
  Tag tag;
  Call call;
};

/// A call by this thread, now, with the CPU time that FrameTracker::ask needs.
Call asking_call();

/// The process's one pacer, and the choice of where its wait goes. That is the first of these that
/// the game has: its own hook, a translator's gate, an input call that we see, or the present. It
/// paces one target at a time, since waiting for each of two windows in one loop would halve its
/// rate. Any thread may call it.
class Session {
 public:
  /// A target that has not presented for this long gives way to any other.
  static constexpr Ns kIdleTarget = 500 * kMillisecond;

  /// Null if it could not be created, and in a child forked after a present, which has none of our
  /// threads and may find their locks held. It is never destroyed: threads may present in exit().
  static Session* get();
  /// Makes get() return null for good. Returns false if it is too late for that.
  static bool forbid();

  [[nodiscard]] tactus_pacer* pacer() const { return pacer_; }

  struct Present {
    bool paced = false;         ///< Whether it is to the paced target.
    std::uint64_t frame = 0;    ///< That it shows; 0 for none.
    bool hidden_vsync = false;  ///< Its images queue, though the driver was not asked for that.
    Pause longest_sleep;
  };

  Present before_present(const Target& target, Tag tag = {});
  /// After a present to the paced target. If the wait goes here, returns the frame that has then
  /// begun.
  std::uint64_t after_present(const tactus_adapter_status& adapter);
  /// The same, before a toolkit's input call.
  std::uint64_t before_poll();
  void forget(const void* device, std::uint64_t handle);

  /// Returns the frame that the work belongs to, or 0.
  std::uint64_t submit(const void* device, Tag tag);

  /// Returns when the game should sample input. It may be called on the game's behalf.
  void wait_for_input(const InputRequest& request);
  /// The same if it would return at once. If false, the request must go on to wait_for_input.
  bool input_is_due(const InputRequest& request);
  void mark(const void* device, std::uint64_t handle, Mark mark, std::uint64_t tag);
  /// Returns when a translator's thread may signal that a frame is over. Signal 0 is none.
  void pass_gate(const void* device, std::uint64_t signal, bool holds_resources);
  /// Two pacers would fight, so ours stands aside.
  void set_driver_pacing(bool pacing) { driver_pacing_ = pacing; }

  /// For a program that calls us itself. The first waits; the second takes the frame that began in
  /// a present or an input call, and waits only if there is none.
  tactus_frame wait_for_program(const Call& call);
  tactus_frame claim_frame();
  void mark_for_program(Mark mark, std::uint64_t tag);

  struct Sight {
    const char* api = nullptr;  ///< Null unless the program has presented lately.
    bool has_seen_a_present = false;
    tactus_adapter_status adapter{};
  };
  Sight sight();

 private:
  explicit Session(tactus_pacer* pacer);

  bool follow(const Target& target, Ns now);
  [[nodiscard]] bool concerns_target(const void* device, std::uint64_t handle) const;
  /// Notes the request. Doing so twice does no harm.
  bool needs_frame(const InputRequest& request);
  /// Gives this thread's pauses to the frame tracker, and returns those since `since`.
  std::span<const Pause> collect_pauses(Ns since = kUnknown);
  [[nodiscard]] bool is_later_image(std::span<const Pause> pauses, Ns previous_present);
  void study_frame(std::uint64_t id, std::span<const Pause> pauses, Ns previous_present);
  /// Returns when the frame's CPU work had all reached the driver.
  Ns end_work_behind_gate(std::span<const Pause> pauses, Ns previous_present);
  void present_at_gate(std::uint64_t number);
  [[nodiscard]] std::optional<Treatment> obstacle() const;
  [[nodiscard]] double outside_cap() const;
  [[nodiscard]] double max_fps() const;
  [[nodiscard]] bool is_capped_to_display() const;
  api::Sink sink();
  void begin_accounts(const char* api);
  void go_live(const char* api);
  Message answer(const Message& request);
  void tick();
  LiveFigures figures_of(Summary summary);
  void finish();
  void consult_guard(std::uint64_t presented_id, bool rendered_ahead);
  [[nodiscard]] std::optional<Treatment> reason_not_to_pace() const;
  void configure();
  tactus_frame begin_unseen_frame(std::unique_lock<std::mutex>& lock);
  tactus_frame begin_frame(std::unique_lock<std::mutex>& lock, const Call& call, Tag tag);
  void open_frame(const tactus_frame& frame, const Call& call, Tag tag);
  void receive(const tactus_frame_times& frame);

  tactus_pacer* const pacer_;
  std::atomic<pid_t> presenter_ = 0;
  std::atomic<bool> driver_pacing_ = false;
  std::atomic<bool> finished_ = false;
  FrameNotes notes_;
  RecentFrames recent_;
  std::mutex beginning_;  ///< Held through a wait: one thread at a time begins frames.

  std::mutex mutex_;  ///< Guards the members below, and is never held through a wait.
  std::optional<Target> target_;
  Ns last_present_ = kUnknown;
  FrameTracker frames_;
  std::optional<InputRequest> hook_;  ///< The latest request, while the game keeps making them.
  int presents_since_hook_ = 0;
  InputFinder inputs_;
  Ns awaiting_poll_since_ = kUnknown;  ///< While the next frame is to begin at an input call.
  FrameGeneration generation_;
  std::uint64_t presented_frame_ = 0;
  Gate gate_;
  Ns last_submit_ = kUnknown;
  std::condition_variable presented_;
  HiddenVsync hidden_vsync_;
  tactus_adapter_status adapter_{};
  RenderAheadGuard guard_;
  tactus_pacer_config programs_config_;
  api::Overrides overrides_;
  Controls controls_;
  std::optional<tactus_frame> latest_frame_;
  bool latest_was_claimed_ = false;  ///< The program has been given it.
  std::size_t program_calls_since_present_ = 0;
  std::unique_ptr<Journal> journal_;
  std::uint64_t presents_ = 0;
};

}  // namespace tactus::runtime
