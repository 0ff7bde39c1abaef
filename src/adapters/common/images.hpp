#pragma once

#include <tactus/pacer.h>

#include <cstdint>

namespace tactus::adapters {

/// One of a frame's images. It packs into the one number that adapters keep for each present.
struct Image {
  static constexpr unsigned kIndexShift = 56;
  static constexpr std::uint64_t kGeneratedBit = 1ULL << 62U;
  static constexpr std::uint64_t kPackedBit = 1ULL << 63U;

  /// A plain frame id gives that frame's rendered image.
  static Image unpack(std::uint64_t number) {
    return {number & ((1ULL << kIndexShift) - 1),
            static_cast<std::uint32_t>(number >> kIndexShift) & 15U, (number & kGeneratedBit) != 0};
  }

  [[nodiscard]] std::uint64_t packed() const {
    if (frame == 0) return 0;
    return kPackedBit | (generated ? kGeneratedBit : 0) | std::uint64_t{index} << kIndexShift |
           frame;
  }

  std::uint64_t frame = 0;  ///< 0 for a present that is no image of a frame.
  std::uint32_t index = 0;
  bool generated = false;
};

/// Takes the presents of one frame id for its images, in order.
class ImageCounter {
 public:
  /// `number` is a frame id, or an image that an adapter above has counted and packed.
  Image next(tactus_pacer* pacer, std::uint64_t number) {
    if (number == 0 || (number & Image::kPackedBit) != 0) return Image::unpack(number);
    if (number != frame_) {
      frame_ = number;
      presents_ = 0;
      generated_ = tactus_pacer_status(pacer).generated_frames;
    }
    if (presents_ > generated_) return {};
    const std::uint32_t index = presents_++;
    return {number, index, index < generated_};
  }

 private:
  std::uint64_t frame_ = 0;
  std::uint32_t presents_ = 0;
  std::uint32_t generated_ = 0;
};

}  // namespace tactus::adapters
