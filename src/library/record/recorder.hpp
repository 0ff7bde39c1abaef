#pragma once

#include <tactus/recorder.h>

#include <condition_variable>
#include <cstdio>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "library/record/recorder_csv.hpp"

namespace tactus::record {

/// Takes frames from a pacer's sink, and writes them on its own thread.
class Recorder {
 public:
  static constexpr std::size_t kBacklog = 4096;

  /// The pacer, which is asked about the display, must outlive close(). Throws std::system_error
  /// if the file cannot be written.
  Recorder(tactus_pacer* pacer, const char* path, CsvFormatter formatter);
  ~Recorder() { close(); }

  /// Never allocates, and never waits for the disk.
  void push(const tactus_frame_times& frame, StartKind start_kind);

  /// Writes what is left and closes the file.
  void close();

  [[nodiscard]] tactus_recorder_status status();

 private:
  struct Row {
    tactus_frame_times frame;
    StartKind start_kind;
  };
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void write_until_closed();
  /// Returns how many rows of the batch reached the file.
  std::size_t write_batch();
  bool write(std::string_view text);

  tactus_pacer* pacer_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  CsvFormatter formatter_;
  std::vector<Row> batch_;
  std::string text_;

  std::mutex mutex_;  ///< Guards the members below, and is never held during a write.
  std::condition_variable closing_changed_;
  std::vector<Row> waiting_;
  tactus_recorder_status status_{};
  bool closing_ = false;

  std::thread writer_;
};

}  // namespace tactus::record
