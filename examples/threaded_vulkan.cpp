// The Vulkan adapter in an engine with a game thread and a render thread. The frame's id travels
// between them. Usage: example_threaded_vulkan [FRAMES]
//
// To stay short it takes the first GPU, queue and format, and its window cannot be resized.

#include <SDL.h>
#include <SDL_vulkan.h>
#include <tactus/sdl2.h>
#include <tactus/vulkan.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <future>
#include <stdexcept>
#include <string>
#include <tactus/tactus.hpp>
#include <utility>
#include <vector>

constexpr VkExtent2D kSize{640, 360};

struct Renderer {
  VkInstance instance;
  VkPhysicalDevice gpu;
  VkSurfaceKHR surface;
  VkDevice device;
  VkQueue queue;
  VkSwapchainKHR swapchain;
  std::vector<VkImage> images;
  std::vector<VkSemaphore> drawn;  // One for each image.
  VkSemaphore acquired;
  VkFence finished;
  VkCommandPool pool;
  VkCommandBuffer commands;
  tactus_vulkan* adapter;
};

void check(bool succeeded, const char* what) {
  if (!succeeded) throw std::runtime_error(std::string("Could not ") + what);
}

/// The result of one of Vulkan's calls that give first a count and then a list.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> list_of(Function function, Arguments... arguments) {
  std::uint32_t count = 0;
  function(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  function(arguments..., &count, items.data());
  return items;
}

void create_instance_and_adapter(Renderer& renderer, tactus_pacer* pacer, SDL_Window* window) {
  auto extensions = list_of<const char*>(SDL_Vulkan_GetInstanceExtensions, window);
  const auto offered =
      list_of<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr);
  for (const char* const* name = tactus_vulkan_instance_extensions(); *name != nullptr; ++name) {
    const auto is_it = [&](const auto& each) { return std::string(*name) == each.extensionName; };
    if (std::ranges::any_of(offered, is_it)) extensions.push_back(*name);
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_1};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application,
                                  .enabledExtensionCount = std::uint32_t(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
  check(vkCreateInstance(&info, nullptr, &renderer.instance) == VK_SUCCESS, "start Vulkan");
  check(SDL_Vulkan_CreateSurface(window, renderer.instance, &renderer.surface), "get a surface");
  renderer.gpu = list_of<VkPhysicalDevice>(vkEnumeratePhysicalDevices, renderer.instance).at(0);

  tactus_vulkan_config config = tactus_vulkan_default_config();
  config.api_version = application.apiVersion;
  config.instance_extension_count = info.enabledExtensionCount;
  config.instance_extensions = extensions.data();
  config.get_instance_proc_addr = vkGetInstanceProcAddr;
  config.instance = renderer.instance;
  config.physical_device = renderer.gpu;
  check(tactus_vulkan_create(pacer, &config, &renderer.adapter) == TACTUS_OK, "get an adapter");
}

void create_device(Renderer& renderer) {
  const float priority = 1;
  const char* extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo own{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = 1,
                               .ppEnabledExtensionNames = &extension};
  // The adapter adds the timing extensions that this GPU has.
  const VkDeviceCreateInfo* info = tactus_vulkan_device_info(renderer.adapter, &own);
  check(vkCreateDevice(renderer.gpu, info, nullptr, &renderer.device) == VK_SUCCESS,
        "get a device");
  tactus_vulkan_attach(renderer.adapter, renderer.device, info);
  vkGetDeviceQueue(renderer.device, 0, 0, &renderer.queue);
}

void create_swapchain(Renderer& renderer, SDL_Window* window) {
  VkSurfaceCapabilitiesKHR limits;
  vkGetPhysicalDeviceSurfaceCapabilitiesKHR(renderer.gpu, renderer.surface, &limits);
  const VkSurfaceFormatKHR format =
      list_of<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, renderer.gpu,
                                  renderer.surface)
          .at(0);
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = renderer.surface,
                                      .minImageCount = limits.minImageCount,
                                      .imageFormat = format.format,
                                      .imageColorSpace = format.colorSpace,
                                      .imageExtent = kSize,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                      .preTransform = limits.currentTransform,
                                      .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                      .presentMode = VK_PRESENT_MODE_FIFO_KHR};
  const tactus_window native = tactus_window_from_sdl2(window);
  check(tactus_vulkan_create_swapchain(renderer.adapter, &native, &info, nullptr,
                                       &renderer.swapchain) == VK_SUCCESS,
        "get a swapchain");
  renderer.images = list_of<VkImage>(vkGetSwapchainImagesKHR, renderer.device, renderer.swapchain);
}

void create_frame_objects(Renderer& renderer) {
  const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
  vkCreateSemaphore(renderer.device, &semaphore, nullptr, &renderer.acquired);
  renderer.drawn.resize(renderer.images.size());
  for (auto& drawn : renderer.drawn)
    vkCreateSemaphore(renderer.device, &semaphore, nullptr, &drawn);
  const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                .flags = VK_FENCE_CREATE_SIGNALED_BIT};
  vkCreateFence(renderer.device, &fence, nullptr, &renderer.finished);
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  vkCreateCommandPool(renderer.device, &pool, nullptr, &renderer.pool);
  const VkCommandBufferAllocateInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = renderer.pool,
                                           .commandBufferCount = 1};
  vkAllocateCommandBuffers(renderer.device, &buffer, &renderer.commands);
}

void record_clear(VkCommandBuffer commands, VkImage image, const VkClearColorValue& colour) {
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                               .image = image,
                               .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  const auto change_to = [&](VkImageLayout layout, VkAccessFlags access) {
    barrier.oldLayout = std::exchange(barrier.newLayout, layout);
    barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, access);
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, nullptr, 0, nullptr, 1, &barrier);
  };
  vkBeginCommandBuffer(commands, &begin);
  change_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_ACCESS_TRANSFER_WRITE_BIT);
  vkCmdClearColorImage(commands, image, barrier.newLayout, &colour, 1, &barrier.subresourceRange);
  change_to(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, 0);
  vkEndCommandBuffer(commands);
}

void render(tactus::Pacer& pacer, const Renderer& renderer, std::uint64_t frame_id,
            double seconds) {
  std::uint32_t image = 0;
  vkWaitForFences(renderer.device, 1, &renderer.finished, VK_TRUE, UINT64_MAX);
  check(vkAcquireNextImageKHR(renderer.device, renderer.swapchain, UINT64_MAX, renderer.acquired,
                              VK_NULL_HANDLE, &image) >= 0,
        "get an image");
  const std::int64_t begin = tactus_now();  // After the waits: those are not work.
  vkResetFences(renderer.device, 1, &renderer.finished);
  vkResetCommandPool(renderer.device, renderer.pool, 0);
  record_clear(renderer.commands, renderer.images[image],
               {{0.1F, 0.4F + 0.2F * static_cast<float>(std::sin(seconds)), 0.5F, 1}});
  pacer.report_stage(frame_id, TACTUS_STAGE_RENDER, begin, tactus_now());

  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
  const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           nullptr,
                           1,
                           &renderer.acquired,
                           &stage,
                           1,
                           &renderer.commands,
                           1,
                           &renderer.drawn[image]};
  const VkPresentInfoKHR present{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                 nullptr,
                                 1,
                                 &renderer.drawn[image],
                                 1,
                                 &renderer.swapchain,
                                 &image};
  // These two stand in for vkQueueSubmit and vkQueuePresentKHR.
  check(tactus_vulkan_submit(renderer.adapter, frame_id, renderer.queue, 1, &batch,
                             renderer.finished) == VK_SUCCESS,
        "submit");
  check(tactus_vulkan_present(renderer.adapter, frame_id, renderer.queue, &present) >= 0,
        "present");
}

void play(std::uint64_t frames) {
  tactus::Pacer pacer;
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("Tactus", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                        kSize.width, kSize.height, SDL_WINDOW_VULKAN);
  check(window != nullptr, "open a window");
  Renderer renderer{};
  create_instance_and_adapter(renderer, pacer.get(), window);
  create_device(renderer);
  create_swapchain(renderer, window);
  create_frame_objects(renderer);
  std::future<void> rendering = std::async([] {});

  double seconds = 0;
  for (std::uint64_t i = 0; i < frames; ++i) {
    const tactus_frame frame = pacer.wait_frame();  // On the thread that reads input.
    if (SDL_QuitRequested()) break;
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    seconds += static_cast<double>(frame.delta_ns) / 1e9;
    pacer.report_stage(frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    rendering.get();  // The previous frame may still be rendering.
    rendering = std::async(std::launch::async, render, std::ref(pacer), std::cref(renderer),
                           frame.id, seconds);
  }
  rendering.get();
  std::printf("Display times: %s\n",
              tactus_source_name(tactus_vulkan_status(renderer.adapter).source));
  vkDeviceWaitIdle(renderer.device);
  tactus_vulkan_destroy(renderer.adapter);  // Before its device. The rest goes with the process.
}

int main(int argc, char** argv) try {
  play(argc > 1 ? std::stoull(argv[1]) : UINT64_MAX);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
