#include "runtime/auto/vulkan_loader.hpp"

#include <atomic>
#include <cstring>
#include <string>

#include "runtime/files.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

constexpr const char* kSearchVariable = "XDG_CONFIG_DIRS";

// The library is named without a folder, which finds the copy that the program has loaded. So one
// manifest serves every game.
constexpr const char* kManifest = R"({
  "file_format_version": "1.1.2",
  "layer": {
    "name": "VK_LAYER_TACTUS_auto",
    "type": "GLOBAL",
    "library_path": ")" TACTUS_AUTO_SONAME R"(",
    "api_version": "1.4.341",
    "implementation_version": "1",
    "description": "Tactus frame pacing, for the program that it is part of",
    "disable_environment": { "TACTUS_AUTO_LAYER_DISABLE": "1" }
  }
}
)";

/// The folders in which the loader is to look, ours first. Null if there is no manifest.
constinit std::atomic<std::string*> search_folders = nullptr;

char* read_variable(char* (*next)(const char*), const char* name) {
  // This keeps out an installed Tactus's layer, which the player may have turned on.
  static char set[] = "1";
  if (std::strcmp(name, kDisableVariable) == 0) return set;
  std::string* folders = search_folders;
  return folders != nullptr && std::strcmp(name, kSearchVariable) == 0 ? folders->data()
                                                                       : next(name);
}

constexpr Interposition kLoaderInterpositions[] = {
    {"getenv", Interposed<read_variable>::wrap},
    {"secure_getenv", Interposed<read_variable>::wrap},
    {"__secure_getenv", Interposed<read_variable>::wrap}};

}  // namespace

bool write_layer_manifest() {
  for (const std::string& base : {runtime_folder(), state_folder()}) {
    if (base.empty() || base.find(':') != std::string::npos) continue;
    const std::string folder = base + "/" TACTUS_AUTO_SONAME;
    if (!keep_text(folder + "/vulkan/implicit_layer.d", "tactus_auto.json", kManifest)) continue;
    const std::string others(variable(kSearchVariable));
    search_folders = new std::string(folder + ':' + (others.empty() ? "/etc/xdg" : others));
    return true;
  }
  return false;
}

bool is_vulkan_loader(std::string_view file) {
  return file.substr(file.rfind('/') + 1).starts_with("libvulkan.so");
}

std::span<const Interposition> loader_interpositions() {
  return kLoaderInterpositions;
}

}  // namespace tactus::runtime
