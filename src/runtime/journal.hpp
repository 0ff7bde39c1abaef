#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "runtime/log.hpp"
#include "runtime/summary.hpp"

namespace tactus::runtime {

/// What a presenting process leaves behind: its log, and a summary that is saved every second, in
/// case it is killed, and printed when it exits.
class Journal {
 public:
  Journal(tactus_pacer* pacer, const char* api);

  /// From the pacer's sink.
  void add(const tactus_frame_times& frame, const FrameNote& note);
  void note(tactus_limit limit, const tactus_adapter_status& adapter, const Conditions& conditions);

  /// Once, after the last add().
  void finish();

 private:
  void save_every_second();
  /// Returns the summary. It is kept only if there are new frames, so that an idle launcher does
  /// not replace the game's.
  std::string save(bool last);
  /// The file that holds the figures of this program's latest observed run.
  [[nodiscard]] std::string observed_name() const { return "observed-" + program_ + ".txt"; }

  std::string program_;
  std::string api_;
  std::string title_;
  Log log_;
  std::uint64_t saved_frames_ = 0;

  std::mutex mutex_;  ///< Guards the members below.
  std::condition_variable finished_changed_;
  Summary summary_;
  bool finished_ = false;

  std::thread saver_;
};

}  // namespace tactus::runtime
