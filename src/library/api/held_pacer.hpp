#pragma once

#include <tactus/pacer.h>

namespace tactus::api {

/// Keeps a pacer, which may be null, alive for whatever reports to it. Declare it before any thread
/// that uses it.
class HeldPacer {
 public:
  explicit HeldPacer(tactus_pacer* pacer) : pacer_(pacer) { tactus_pacer_retain(pacer_); }
  ~HeldPacer() { tactus_pacer_release(pacer_); }
  HeldPacer(const HeldPacer&) = delete;
  HeldPacer& operator=(const HeldPacer&) = delete;

  [[nodiscard]] tactus_pacer* get() const { return pacer_; }

 private:
  tactus_pacer* pacer_;
};

}  // namespace tactus::api
