#pragma once

#include <array>
#include <cstddef>

namespace tactus::adapters {

/// A queue that never allocates.
template <typename Item, std::size_t Capacity>
class Fifo {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == Capacity; }

  /// Index 0 is the oldest.
  Item& operator[](std::size_t index) { return items_[(first_ + index) % Capacity]; }
  Item& front() { return (*this)[0]; }
  Item& back() { return (*this)[size_ - 1]; }

  /// A full queue loses its oldest item.
  void push(const Item& item) {
    if (full()) pop();
    (*this)[size_++] = item;
  }

  Item pop() {
    const Item oldest = front();
    first_ = (first_ + 1) % Capacity;
    --size_;
    return oldest;
  }

  void pop_back() { --size_; }

 private:
  std::array<Item, Capacity> items_{};
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

}  // namespace tactus::adapters
