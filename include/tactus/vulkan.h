/* GPU spans and display times for Vulkan. CMake target tactus::vulkan; it links no loader.
 *
 * An adapter serves one device, and follows one swapchain at a time. The calls that stand in for
 * Vulkan's have the same results and the same rules for threads. If anything of the adapter's own
 * fails they still do the program's work, and the status says what is missing. */
#ifndef TACTUS_VULKAN_H
#define TACTUS_VULKAN_H

#include <tactus/window.h>
#include <vulkan/vulkan_core.h>

TACTUS_BEGIN_C

typedef struct tactus_vulkan tactus_vulkan;

typedef struct tactus_vulkan_config {
  uint32_t from_defaults; /* Set by tactus_vulkan_default_config; leave it alone. */
  /* The instance's VkApplicationInfo::apiVersion and extensions, read during creation. Before 1.1,
   * device extensions need those of tactus_vulkan_instance_extensions. */
  uint32_t api_version;
  uint32_t instance_extension_count;
  /* Sources of display times never to use, as 1 << tactus_source, for a driver that has one wrong.
   */
  uint32_t disabled_sources;
  const char* const* instance_extensions;
  PFN_vkGetInstanceProcAddr get_instance_proc_addr;
  VkInstance instance;
  VkPhysicalDevice physical_device;
  /* For a layer, else null: the next link's vkGetDeviceProcAddr, and the loader's
   * PFN_vkSetDeviceLoaderData for the command buffers that the adapter allocates. */
  PFN_vkGetDeviceProcAddr get_device_proc_addr;
  VkResult(VKAPI_PTR* set_device_loader_data)(VkDevice device, void* object);
  uint64_t reserved[8];
} tactus_vulkan_config;

/* Enable those of these that the instance offers. The list ends with null. */
TACTUS_API const char* const* tactus_vulkan_instance_extensions(void);

TACTUS_API tactus_vulkan_config tactus_vulkan_default_config(void);

/* On failure *adapter is null. Unlike other adapters' calls, those below that return a VkResult
 * need an adapter; it is refused only for a wrong config or want of memory. */
TACTUS_API tactus_result tactus_vulkan_create(tactus_pacer* pacer,
                                              const tactus_vulkan_config* config,
                                              tactus_vulkan** adapter);
/* Call it once the device is idle, before destroying the device. */
TACTUS_API void tactus_vulkan_destroy(tactus_vulkan* adapter);

/* Returns `info` plus the extensions and features that the adapter can use on this GPU, to pass to
 * vkCreateDevice. It points into `info`, and lasts until the next such call. */
TACTUS_API const VkDeviceCreateInfo* tactus_vulkan_device_info(tactus_vulkan* adapter,
                                                               const VkDeviceCreateInfo* info);
/* Once, with the info that the device was created from. The calls below need it. */
TACTUS_API tactus_result tactus_vulkan_attach(tactus_vulkan* adapter, VkDevice device,
                                              const VkDeviceCreateInfo* info);

/* vkCreateSwapchainKHR. The adapter picks the new swapchain's source of display times, and follows
 * it until a frame is presented to another. The window is the one behind info->surface, or null. */
TACTUS_API VkResult tactus_vulkan_create_swapchain(tactus_vulkan* adapter,
                                                   const tactus_window* window,
                                                   const VkSwapchainCreateInfoKHR* info,
                                                   const VkAllocationCallbacks* allocator,
                                                   VkSwapchainKHR* swapchain);
/* vkDestroySwapchainKHR, for any swapchain. */
TACTUS_API void tactus_vulkan_destroy_swapchain(tactus_vulkan* adapter, VkSwapchainKHR swapchain,
                                                const VkAllocationCallbacks* allocator);

/* vkQueueSubmit and vkQueueSubmit2, timed as work of the given frame; 0 is no frame. */
TACTUS_API VkResult tactus_vulkan_submit(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                                         uint32_t count, const VkSubmitInfo* submits,
                                         VkFence fence);
TACTUS_API VkResult tactus_vulkan_submit2(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                                          uint32_t count, const VkSubmitInfo2* submits,
                                          VkFence fence);

/* vkQueuePresentKHR. It ends the frame's GPU work, keeps the image from being shown early, reports
 * the span of the call, and later the frame's display. Present ids of the program's own are kept.
 * Make every present to the adapter's swapchains through it, with 0 for one that is no frame. */
TACTUS_API VkResult tactus_vulkan_present(tactus_vulkan* adapter, uint64_t frame_id, VkQueue queue,
                                          const VkPresentInfoKHR* info);
/* Ends the GPU work of a frame that is not presented. */
TACTUS_API void tactus_vulkan_end_frame(tactus_vulkan* adapter, uint64_t frame_id);

TACTUS_API tactus_adapter_status tactus_vulkan_status(const tactus_vulkan* adapter);

TACTUS_END_C

#endif
