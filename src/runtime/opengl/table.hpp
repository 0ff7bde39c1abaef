#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <optional>

namespace tactus::runtime {

/// What we know of the latest few handles of a kind. It needs no constructor, destructor or
/// allocation, so it works at any moment of a program's life.
template <typename Value>
class HandleTable {
 public:
  void set(std::uint64_t handle, const Value& value) {
    if (handle == 0) return;
    erase(handle);
    const std::lock_guard lock(mutex_);
    auto place = std::ranges::find(entries_, 0U, &Entry::handle);
    if (place == entries_.end()) place = entries_.begin() + evictions_++ % entries_.size();
    *place = {handle, value};
  }

  std::optional<Value> get(std::uint64_t handle) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(entries_, handle, &Entry::handle);
    return handle != 0 && found != entries_.end() ? std::optional(found->value) : std::nullopt;
  }

  /// A handle whose value matches, or 0.
  template <typename Predicate>
  std::uint64_t find_if(Predicate matches) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(entries_, matches, &Entry::value);
    return found != entries_.end() ? found->handle : 0;
  }

  void erase(std::uint64_t handle) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(entries_, handle, &Entry::handle);
    if (found != entries_.end()) *found = {};
  }

 private:
  struct Entry {
    std::uint64_t handle = 0;
    Value value{};
  };

  std::mutex mutex_;
  std::array<Entry, 32> entries_{};
  std::size_t evictions_ = 0;
};

}  // namespace tactus::runtime
