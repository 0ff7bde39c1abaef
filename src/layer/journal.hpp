#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "layer/summary.hpp"
#include "record/recorder.hpp"

namespace tactus::layer {

/// What a presenting process leaves behind: its log, and a summary that is saved every second, in
/// case it is killed, and printed when it exits.
class Journal {
 public:
  Journal(tactus_pacer* pacer, const char* api);

  /// From the pacer's sink.
  void add(const tactus_frame_times& frame, Treatment treatment, record::StartKind start_kind);
  void note(const tactus_adapter_status& status);

  /// Once, after the last add().
  void finish();

 private:
  void open_log();
  void save_every_second();
  [[nodiscard]] std::string text();
  [[nodiscard]] std::string log_line();
  /// Only if there are new frames, so that an idle launcher does not replace the game's summary.
  void save(const std::string& text, bool last);

  tactus_pacer* pacer_;
  std::string program_;
  std::string title_;
  std::string log_path_;
  std::string log_problem_;
  std::unique_ptr<record::Recorder> recorder_;
  std::uint64_t saved_frames_ = 0;

  std::mutex mutex_;  ///< Guards the members below.
  std::condition_variable finished_changed_;
  Summary summary_;
  tactus_adapter_status adapter_{};
  bool finished_ = false;

  std::thread saver_;
};

}  // namespace tactus::layer
