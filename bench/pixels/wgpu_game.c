/* A stamped game on wgpu-native and GLFW for Wayland, with vsync and 2 ms of work. */
#define _GNU_SOURCE
#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_WAYLAND
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <webgpu.h>

#include "game.h"

enum { kSize = 400 };

/* wgpu-native calls these before the request returns. */
static void keep_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter,
                         WGPUStringView message, void* kept, void* unused) {
  (void)status, (void)message, (void)unused;
  *(WGPUAdapter*)kept = adapter;
}

static void keep_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                        void* kept, void* unused) {
  (void)status, (void)message, (void)unused;
  *(WGPUDevice*)kept = device;
}

static void draw(WGPUDevice device, WGPUQueue queue, WGPUSurface surface, int frame) {
  WGPUSurfaceTexture image;
  wgpuSurfaceGetCurrentTexture(surface, &image);
  if (image.texture == NULL) return;
  const WGPURenderPassColorAttachment target = {
      .view = wgpuTextureCreateView(image.texture, NULL),
      .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
      .loadOp = WGPULoadOp_Clear,
      .storeOp = WGPUStoreOp_Store,
      .clearValue = {stamp_channel(frame, 0), stamp_channel(frame, 1), stamp_channel(frame, 2), 1}};
  WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
  WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
      encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &target});
  wgpuRenderPassEncoderEnd(pass);
  wgpuRenderPassEncoderRelease(pass);
  WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
  wgpuQueueSubmit(queue, 1, &commands);
  wgpuSurfacePresent(surface);
  wgpuCommandBufferRelease(commands);
  wgpuCommandEncoderRelease(encoder);
  wgpuTextureViewRelease(target.view);
  wgpuTextureRelease(image.texture);
}

int main(void) {
  IF_TACTUS(tactus_auto_init(NULL));
  glfwInit();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow* window = glfwCreateWindow(kSize, kSize, "Game", NULL, NULL);
  if (window == NULL) return 1;
  WGPUInstance instance = wgpuCreateInstance(NULL);
  const WGPUSurfaceSourceWaylandSurface source = {
      .chain.sType = WGPUSType_SurfaceSourceWaylandSurface,
      .display = glfwGetWaylandDisplay(),
      .surface = glfwGetWaylandWindow(window)};
  WGPUSurface surface =
      wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = &source.chain});
  WGPUAdapter adapter = NULL;
  WGPUDevice device = NULL;
  wgpuInstanceRequestAdapter(
      instance, &(WGPURequestAdapterOptions){.compatibleSurface = surface},
      (WGPURequestAdapterCallbackInfo){.callback = keep_adapter, .userdata1 = (void*)&adapter});
  wgpuAdapterRequestDevice(
      adapter, NULL,
      (WGPURequestDeviceCallbackInfo){.callback = keep_device, .userdata1 = (void*)&device});
  wgpuSurfaceConfigure(surface,
                       &(WGPUSurfaceConfiguration){.device = device,
                                                   .format = WGPUTextureFormat_BGRA8Unorm,
                                                   .usage = WGPUTextureUsage_RenderAttachment,
                                                   .width = kSize,
                                                   .height = kSize,
                                                   .presentMode = WGPUPresentMode_Fifo});
  WGPUQueue queue = wgpuDeviceGetQueue(device);

  for (int frame = 1; frame <= frames_to_run(); ++frame) {
    IF_TACTUS(tactus_auto_wait_frame());
    glfwPollEvents();
    say_input_was_read(frame);
    work_for(2000);
    draw(device, queue, surface, frame);
  }
  return 0;
}
