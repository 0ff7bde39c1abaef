#pragma once

#include <tactus/stats.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "library/base/time.hpp"

namespace tactus::record {

/// What a frame's start was taken from.
enum class StartKind : std::uint8_t {
  kEngine,   ///< The program asked for the frame before it sampled input, and took its delta time.
  kHook,     ///< It asked through Reflex or Anti-Lag, and keeps its own delta time.
  kPresent,  ///< The previous present returned. The program keeps its own delta time.
};

/// Turns consecutive frames into the lines of a recording. Users keep these files: columns may be
/// appended, but never renamed, moved or given another meaning.
class CsvFormatter {
 public:
  static constexpr std::size_t kLongestRow = 1536;

  CsvFormatter(std::string_view application, std::uint32_t process_id);

  static std::string_view header();

  void append_row(std::string& text, const tactus_frame_times& frame, StartKind start_kind,
                  const tactus_status& status);

 private:
  void append_presentmon(std::string& text, const tactus_frame_times& frame, Ns delta);
  void append_own(std::string& text, const tactus_frame_times& frame, Ns delta) const;

  std::string identity_;  ///< The columns that every row starts with.
  Ns origin_ = kUnknown;
  Ns game_time_ = 0;
  // Of the previous frame.
  Ns start_ = kUnknown;
  Ns present_begin_ = kUnknown;
  Ns present_end_ = kUnknown;
  // Of the previous frame that was not discarded.
  Ns displayed_ = kUnknown;
  Ns displayed_game_time_ = kUnknown;
};

}  // namespace tactus::record
