#pragma once

#include <algorithm>

#include "library/core/display/tuning.hpp"

namespace tactus::core {

/// Infers from discarded frames that the swap chain is a mailbox, for when nobody has said.
class MailboxDetector {
 public:
  void discarded() {
    score_ = std::min(score_ + tuning::mailbox::kDiscardScore, tuning::mailbox::kHighestScore);
  }
  void displayed(bool aimed_at_its_vblank) {
    score_ = std::max(0.0, score_ - (aimed_at_its_vblank ? tuning::mailbox::kAimedFrameScore : 1));
  }

  [[nodiscard]] bool is_mailbox() const { return score_ > tuning::mailbox::kMailboxScore; }

 private:
  double score_ = 0;
};

}  // namespace tactus::core
