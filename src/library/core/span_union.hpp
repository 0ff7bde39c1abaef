#pragma once

#include <algorithm>
#include <array>

#include "library/base/time.hpp"

namespace tactus::core {

/// The time that some spans cover, counting overlaps once. It is exact while no span overlaps one
/// that is more than eight separate spans back.
class SpanUnion {
 public:
  void clear() { count_ = 0; }

  /// Returns how much the span adds.
  Ns add(Ns begin, Ns end) {
    Ns covered_before = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const Span span = spans_[i];
      if (span.end < begin || span.begin > end) {
        spans_[kept++] = span;
        continue;
      }
      covered_before += span.end - span.begin;
      begin = std::min(begin, span.begin);
      end = std::max(end, span.end);
    }
    if (kept == spans_.size()) {
      std::shift_left(spans_.begin(), spans_.end(), 1);
      --kept;
    }
    spans_[kept] = {begin, end};
    count_ = kept + 1;
    return end - begin - covered_before;
  }

 private:
  struct Span {
    Ns begin;
    Ns end;
  };

  std::size_t count_ = 0;
  std::array<Span, 8> spans_{};
};

}  // namespace tactus::core
