#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "adapters/common/fifo.hpp"
#include "library/base/time.hpp"

namespace tactus::adapters::x11 {

struct Present {
  std::uint64_t frame;
  Ns time;
  bool completed = false;  ///< Ahead of its turn.
};

/// Matches completions to presents. Serial numbers are the driver's own, and we never see the
/// request, so it goes by their order. Only a skipped present can complete ahead of its turn, and
/// then its serial number says which one it is.
class PresentQueue {
 public:
  void push(const Present& present) { presents_.push(present); }

  void drop_latest() {
    if (!presents_.empty()) presents_.pop_back();
  }

  /// The present that a completion belongs to, if it is still to be reported.
  std::optional<Present> complete(std::uint32_t serial, bool skipped, Ns now) {
    const std::uint32_t ahead_by = serial - previous_serial_ - 1;
    if (skipped && serials_count_by_one_ && ahead_by > 0 && ahead_by < presents_.size()) {
      presents_[ahead_by].completed = true;
      return presents_[ahead_by];
    }
    serials_count_by_one_ = ahead_by == 0;

    // A swapchain counts from 1. If we came in at the very end of one, its completions took the
    // next one's presents, which must not put every later frame out of step.
    if (serial < std::exchange(previous_serial_, serial)) {
      if (!saw_a_beginning_ && taken_ <= kMostQueued) taken_in_error_ = taken_;
      saw_a_beginning_ = true;
    }
    saw_a_beginning_ = saw_a_beginning_ || serial <= 1;
    if (taken_in_error_ > 0) {
      --taken_in_error_;
      return {};
    }
    // Nor must a present that never reached the server.
    while (presents_.size() > 1 && now - presents_.front().time > kSecond) presents_.pop();
    if (presents_.empty()) return {};
    ++taken_;
    const Present present = presents_.pop();
    for (; !presents_.empty() && presents_.front().completed; ++previous_serial_) presents_.pop();
    return present.completed ? std::nullopt : std::optional(present);
  }

 private:
  static constexpr std::uint64_t kMostQueued = 8;  // By a swapchain.

  Fifo<Present, 128> presents_;
  std::uint32_t previous_serial_ = 0;  ///< Of the present before the oldest that we hold.
  bool serials_count_by_one_ = false;
  bool saw_a_beginning_ = false;
  std::uint64_t taken_ = 0;
  std::uint64_t taken_in_error_ = 0;
};

}  // namespace tactus::adapters::x11
