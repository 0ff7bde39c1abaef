#include "tools/wheel/renderer.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "flat.frag.h"
#include "flat.vert.h"

namespace tactus::wheel {
namespace {

constexpr std::size_t kMostVertices = 3 * 16'384;

}  // namespace

Renderer::Renderer(const adapters::VulkanDevice& gpu, adapters::VulkanSwapchain& swapchain)
    : gpu_(gpu), swapchain_(swapchain) {
  for (auto& buffer : buffers_) {
    buffer = gpu.create_buffer(kMostVertices * sizeof(Vertex), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
                               cleanup_);
  }
  create_pipeline();
}

Renderer::~Renderer() {
  vkDeviceWaitIdle(gpu_.device);
}

void Renderer::create_pipeline() {
  const std::array stages{
      gpu_.create_stage(VK_SHADER_STAGE_VERTEX_BIT, kFlatVertexShader, cleanup_),
      gpu_.create_stage(VK_SHADER_STAGE_FRAGMENT_BIT, kFlatFragmentShader, cleanup_)};
  const VkVertexInputBindingDescription binding{0, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX};
  const std::array<VkVertexInputAttributeDescription, 2> attributes{
      {{0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, position)},
       {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, colour)}}};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &binding,
      .vertexAttributeDescriptionCount = attributes.size(),
      .pVertexAttributeDescriptions = attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo triangles{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
      .viewportCount = 1,
      .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineColorBlendAttachmentState over{
      .blendEnable = VK_TRUE,
      .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
      .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
      .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                        VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &over};
  const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = changing.size(),
      .pDynamicStates = changing.data()};
  const VkPipelineLayoutCreateInfo empty{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  const VkGraphicsPipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = stages.size(),
      .pStages = stages.data(),
      .pVertexInputState = &input,
      .pInputAssemblyState = &triangles,
      .pViewportState = &viewport,
      .pRasterizationState = &raster,
      .pMultisampleState = &samples,
      .pColorBlendState = &blend,
      .pDynamicState = &dynamic,
      .layout =
          cleanup_.create(gpu_.device, empty, vkCreatePipelineLayout, vkDestroyPipelineLayout),
      .renderPass = swapchain_.render_pass()};
  adapters::check(
      vkCreateGraphicsPipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_),
      "vkCreateGraphicsPipelines");
  cleanup_.add([this] { vkDestroyPipeline(gpu_.device, pipeline_, nullptr); });
}

const VkSubmitInfo* Renderer::record(const Canvas& canvas, Colour background) {
  const auto& buffer = buffers_[swapchain_.slot()];
  const std::size_t count = std::min(canvas.vertices().size(), kMostVertices);
  std::copy_n(canvas.vertices().begin(), count, static_cast<Vertex*>(buffer.data));

  const auto level = [](std::uint8_t value) { return static_cast<float>(value) / 255; };
  VkCommandBuffer commands = swapchain_.begin(
      {{level(background.red), level(background.green), level(background.blue), 1}});
  const VkRect2D area{.extent = swapchain_.extent()};
  const VkViewport viewport{.width = static_cast<float>(area.extent.width),
                            .height = static_cast<float>(area.extent.height),
                            .maxDepth = 1};
  const VkDeviceSize offset = 0;
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &area);
  vkCmdBindVertexBuffers(commands, 0, 1, &buffer.handle, &offset);
  vkCmdDraw(commands, static_cast<std::uint32_t>(count), 1, 0, 0);
  return swapchain_.end();
}

}  // namespace tactus::wheel
