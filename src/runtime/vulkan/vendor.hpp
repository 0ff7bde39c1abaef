#pragma once

// The binary interfaces of VK_AMD_anti_lag and VK_NV_low_latency2, as the Vulkan specification lays
// them out. Long-term distributions ship headers that predate both, so the layer states what it
// needs; vendor_check.cpp compares that with the headers wherever they are new enough.

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace tactus::runtime {

/// How every structure in a pNext chain begins.
template <std::int32_t kType>
struct Header {
  static constexpr auto type_number = static_cast<VkStructureType>(kType);
  VkStructureType type = type_number;
  const void* next = nullptr;
};

namespace amd {

inline constexpr VkExtensionProperties kExtension{"VK_AMD_anti_lag", 1};

enum Mode : std::int32_t { kDriverControl, kOn, kOff };
enum Stage : std::int32_t { kInput, kPresent };

struct Features {
  Header<1000476000> header;
  VkBool32 anti_lag;
};

struct Presentation {
  Header<1000476002> header;
  Stage stage;
  std::uint64_t frame_index;
};

struct Update {
  Header<1000476001> header;
  Mode mode;
  std::uint32_t max_fps;
  const Presentation* presentation;
};

using UpdateFunction = void (*)(VkDevice, const Update*);

}  // namespace amd

namespace nv {

inline constexpr VkExtensionProperties kExtension{"VK_NV_low_latency2", 2};

enum Marker : std::int32_t {
  kSimulationStart,
  kSimulationEnd,
  kRenderStart,
  kRenderEnd,
  kPresentStart,
  kPresentEnd,
  kInputSample
};

struct SleepMode {
  Header<1000505000> header;
  VkBool32 low_latency;
  VkBool32 boost;
  std::uint32_t minimum_interval_us;
};

struct Sleep {
  Header<1000505001> header;
  VkSemaphore semaphore;
  std::uint64_t value;
};

struct SetMarker {
  Header<1000505002> header;
  std::uint64_t present_id;
  Marker marker;
};

struct FrameTimes {
  struct Span {
    std::uint64_t begin_us;
    std::uint64_t end_us;
  };

  std::uint64_t present_id;
  std::uint64_t input_sample_us;
  Span simulation, render, present, driver, queue, gpu;
};

struct FrameReport {
  Header<1000505004> header;
  FrameTimes times;
};

struct GetTimings {
  Header<1000505003> header;
  std::uint32_t count;
  FrameReport* reports;
};

struct SubmissionId {
  Header<1000505005> header;
  std::uint64_t present_id;
};

struct SwapchainLatency {
  Header<1000505007> header;
  VkBool32 enable;
};

struct SurfaceModes {
  Header<1000505008> header;
  std::uint32_t count;
  VkPresentModeKHR* modes;
};

using SetSleepModeFunction = VkResult (*)(VkDevice, VkSwapchainKHR, const SleepMode*);

/// The type of VkPresentId2KHR, which is laid out as VkPresentIdKHR is.

}  // namespace nv

template <typename Structure>
inline constexpr VkStructureType kTypeOf = decltype(Structure::header)::type_number;

}  // namespace tactus::runtime
