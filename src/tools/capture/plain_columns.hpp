#pragma once

// Which columns of anyone's own table hold times, going by their names.

#include <optional>
#include <string>

#include "tools/capture/fields.hpp"
#include "tools/capture/numbers.hpp"

namespace tactus::capture {

inline const Names kFrameCounters = {"frame", "frameid", "frameindex", "framenumber"};

struct TimeColumn {
  std::string name;
  double unit_ns = kNoValue;  ///< If the name gives it.
};

struct PlainColumns {
  std::optional<TimeColumn> times;  ///< Frame times or timestamps: the values tell which.
  std::optional<TimeColumn> clock;  ///< Timestamps beside frame times.
  bool named_as_durations = false;
  bool named_as_timestamps = false;
};

PlainColumns find_plain_columns(const Header& header);

/// Such as "milliseconds".
std::string_view unit_name(double unit_ns);

}  // namespace tactus::capture
