#pragma once

#include <memory>
#include <optional>
#include <string>

#include "library/record/recorder.hpp"
#include "runtime/files.hpp"

namespace tactus::runtime {

/// This process's recording, if one was asked for and can be written.
class Log {
 public:
  Log(tactus_pacer* pacer, const std::string& program);

  void add(const tactus_frame_times& frame, record::StartKind start_kind);
  void close();

  /// For the summary: where it is, or why there is none. Empty if none was asked for.
  [[nodiscard]] std::string line() const;

 private:
  std::string path_;
  std::string problem_;
  std::optional<File> locked_file_;
  std::unique_ptr<record::Recorder> recorder_;
};

}  // namespace tactus::runtime
