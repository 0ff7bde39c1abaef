#include "tools/windows/vulkan_swapchain.hpp"

#include <algorithm>
#include <stdexcept>

#include "adapters/vulkan/queries.hpp"
#include "library/base/time.hpp"

namespace tactus::adapters {
namespace {

constexpr VkSemaphoreCreateInfo kSemaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
constexpr VkPipelineStageFlags kOutputStage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;

VkSurfaceFormatKHR choose_format(const VulkanDevice& gpu) {
  const auto formats = vulkan::enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR,
                                                             gpu.gpu, gpu.surface);
  if (formats.empty()) throw std::runtime_error("the Vulkan driver has no format for the window");
  const auto plain =
      std::ranges::find(formats, VK_FORMAT_B8G8R8A8_UNORM, &VkSurfaceFormatKHR::format);
  return plain != formats.end() ? *plain : formats.front();
}

}  // namespace

VulkanSwapchain::VulkanSwapchain(const VulkanDevice& gpu, const tactus_window& window,
                                 VkPresentModeKHR mode)
    : gpu_(gpu), window_(window), mode_(mode), format_(choose_format(gpu)) {
  create_render_pass();
  const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr,
                                VK_FENCE_CREATE_SIGNALED_BIT};
  for (Slot& slot : slots_) {
    slot = {gpu.create_commands(),
            cleanup_.create(gpu.device, kSemaphore, vkCreateSemaphore, vkDestroySemaphore),
            cleanup_.create(gpu.device, fence, vkCreateFence, vkDestroyFence)};
  }
}

VulkanSwapchain::~VulkanSwapchain() {
  vkDeviceWaitIdle(gpu_.device);
  images_cleanup_.run();
  tactus_vulkan_destroy_swapchain(gpu_.adapter, swapchain_, nullptr);
}

void VulkanSwapchain::create_render_pass() {
  const VkAttachmentDescription image{.format = format_.format,
                                      .samples = VK_SAMPLE_COUNT_1_BIT,
                                      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                      .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                      .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                      .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
  const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  const VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &colour};
  const VkSubpassDependency after_acquire{.srcSubpass = VK_SUBPASS_EXTERNAL,
                                          .srcStageMask = kOutputStage,
                                          .dstStageMask = kOutputStage,
                                          .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
  const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                    .attachmentCount = 1,
                                    .pAttachments = &image,
                                    .subpassCount = 1,
                                    .pSubpasses = &subpass,
                                    .dependencyCount = 1,
                                    .pDependencies = &after_acquire};
  render_pass_ = cleanup_.create(gpu_.device, info, vkCreateRenderPass, vkDestroyRenderPass);
}

void VulkanSwapchain::recreate() {
  VkSurfaceCapabilitiesKHR surface{};
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_.gpu, gpu_.surface, &surface),
        "vkGetPhysicalDeviceSurfaceCapabilitiesKHR");
  extent_ = surface.currentExtent.width != UINT32_MAX ? surface.currentExtent : window_size_;
  if (extent_.width == 0 || extent_.height == 0) return;
  vkDeviceWaitIdle(gpu_.device);
  images_cleanup_.run();
  images_.clear();

  // Triple buffering, as most games have.
  const std::uint32_t most = surface.maxImageCount != 0 ? surface.maxImageCount : UINT32_MAX;
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = gpu_.surface,
                                      .minImageCount = std::clamp(3U, surface.minImageCount, most),
                                      .imageFormat = format_.format,
                                      .imageColorSpace = format_.colorSpace,
                                      .imageExtent = extent_,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                      .preTransform = surface.currentTransform,
                                      .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                      .presentMode = mode_,
                                      .clipped = VK_TRUE,
                                      .oldSwapchain = swapchain_};
  VkSwapchainKHR created = VK_NULL_HANDLE;
  check(tactus_vulkan_create_swapchain(gpu_.adapter, &window_, &info, nullptr, &created),
        "vkCreateSwapchainKHR");
  tactus_vulkan_destroy_swapchain(gpu_.adapter, swapchain_, nullptr);
  swapchain_ = created;
  for (VkImage image : vulkan::enumerate<VkImage>(vkGetSwapchainImagesKHR, gpu_.device, created)) {
    adopt(image);
  }
  stale_ = false;
}

void VulkanSwapchain::adopt(VkImage image) {
  const VkImageViewCreateInfo whole{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                    .image = image,
                                    .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                    .format = format_.format,
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
  VkImageView view =
      images_cleanup_.create(gpu_.device, whole, vkCreateImageView, vkDestroyImageView);
  const VkFramebufferCreateInfo target{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = render_pass_,
                                       .attachmentCount = 1,
                                       .pAttachments = &view,
                                       .width = extent_.width,
                                       .height = extent_.height,
                                       .layers = 1};
  images_.push_back(
      {images_cleanup_.create(gpu_.device, target, vkCreateFramebuffer, vkDestroyFramebuffer),
       images_cleanup_.create(gpu_.device, kSemaphore, vkCreateSemaphore, vkDestroySemaphore)});
}

bool VulkanSwapchain::acquire(VkExtent2D size) {
  stale_ = stale_ || size.width != window_size_.width || size.height != window_size_.height;
  window_size_ = size;
  if (stale_) recreate();
  if (stale_) return false;
  slot_ = (slot_ + 1) % kFramesInFlight;
  const Slot& slot = slots_[slot_];
  check(vkWaitForFences(gpu_.device, 1, &slot.done, VK_TRUE, UINT64_MAX), "vkWaitForFences");
  const VkResult result = vkAcquireNextImageKHR(gpu_.device, swapchain_, 100 * kMillisecond,
                                                slot.acquired, VK_NULL_HANDLE, &image_);
  presented(result);
  return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
}

VkCommandBuffer VulkanSwapchain::begin(VkClearColorValue background) {
  VkCommandBuffer commands = slots_[slot_].commands;
  const VkCommandBufferBeginInfo once{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                      VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands, &once), "vkBeginCommandBuffer");
  const VkClearValue clear{background};
  const VkRenderPassBeginInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                   .renderPass = render_pass_,
                                   .framebuffer = images_[image_].framebuffer,
                                   .renderArea = {.extent = extent_},
                                   .clearValueCount = 1,
                                   .pClearValues = &clear};
  vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
  return commands;
}

const VkSubmitInfo* VulkanSwapchain::end() {
  const Slot& slot = slots_[slot_];
  vkCmdEndRenderPass(slot.commands);
  check(vkEndCommandBuffer(slot.commands), "vkEndCommandBuffer");
  check(vkResetFences(gpu_.device, 1, &slot.done), "vkResetFences");
  submit_ = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
             .waitSemaphoreCount = 1,
             .pWaitSemaphores = &slot.acquired,
             .pWaitDstStageMask = &kOutputStage,
             .commandBufferCount = 1,
             .pCommandBuffers = &slot.commands,
             .signalSemaphoreCount = 1,
             .pSignalSemaphores = &images_[image_].drawn};
  present_ = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
              .waitSemaphoreCount = 1,
              .pWaitSemaphores = &images_[image_].drawn,
              .swapchainCount = 1,
              .pSwapchains = &swapchain_,
              .pImageIndices = &image_};
  return &submit_;
}

void VulkanSwapchain::presented(VkResult result) {
  if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
    stale_ = true;
  } else {
    check(result, "presenting");
  }
}

}  // namespace tactus::adapters
