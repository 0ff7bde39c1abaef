#include <stddef.h>
#include <tactus/auto.h>
#include <vulkan/vulkan_core.h>

/* Starts Vulkan, whose loader then names its layers if asked to, and plays two frames. */
int main(void) {
  if (tactus_auto_init(NULL) != TACTUS_OK) return 1;
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  VkInstance instance;
  if (vkCreateInstance(&info, NULL, &instance) != VK_SUCCESS) return 2;
  tactus_auto_wait_frame();
  const tactus_frame frame = tactus_auto_wait_frame();
  vkDestroyInstance(instance, NULL);
  return frame.id == 2 && tactus_pacer_get_config(tactus_auto_pacer()).max_fps == 0 ? 0 : 3;
}
