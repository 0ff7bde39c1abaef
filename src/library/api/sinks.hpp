#pragma once

#include <tactus/stats.h>

namespace tactus::api {

struct Sink {
  tactus_frame_sink receive = nullptr;
  void* user = nullptr;

  bool operator==(const Sink&) const = default;
};

/// Gives a pacer a sink beside the program's own. It may throw std::bad_alloc.
void add_sink(tactus_pacer& pacer, Sink sink);

/// The sink first gets the frames still in flight. The others get those when they finish.
void remove_sink(tactus_pacer& pacer, Sink sink);

}  // namespace tactus::api
