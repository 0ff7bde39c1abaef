#pragma once

#include <functional>
#include <optional>

#include "tools/capture/generation.hpp"

namespace tactus::capture {

inline constexpr std::size_t kLargestGroup = TACTUS_MAX_GENERATED_FRAMES + 1;

/// A pattern in the rows that shows which belong to one rendered frame.
struct GenerationSign {
  const char* evidence;  ///< For the user, as the beginning of a sentence.
  /// Whether a row, never the first, is in the same group as the one before it.
  std::function<bool(std::size_t)> continues_group;
};

/// The most telling sign that repeats in regular groups through much of the run, if any does.
/// It refers to its arguments.
std::optional<GenerationSign> find_generation_sign(const Run& run, const GenerationHints& hints);

}  // namespace tactus::capture
