// What only the preloaded library does: it hides dlsym, and gives way to a program's own Tactus.

#include <dlfcn.h>
#include <tactus/base.h>

#include "runtime/hooks/interpose.hpp"
#include "runtime/hooks/loaded_files.hpp"
#include "runtime/session.hpp"

namespace tactus::runtime {
namespace {

/// Whether the program would find no such function without us. A program that asks so as to learn
/// whether it has OpenGL must not be told that it does.
bool only_we_define(void* handle, const char* name) {
  // We come first among the libraries, so what is next after the program is also the default.
  if (!is_ours(real_dlsym(handle == RTLD_NEXT ? RTLD_DEFAULT : handle, name))) return false;
  // A plug-in also sees the libraries that it was loaded with.
  return definitions_of(name).empty();
}

}  // namespace

/// We may have been loaded only as a Vulkan layer, and not before the program's libraries.
bool sees_opengl() {
  return is_ours(real_dlsym(dlopen(nullptr, RTLD_LAZY), "vkNegotiateLoaderLayerInterfaceVersion"));
}

}  // namespace tactus::runtime

/// See kGiveWayFunction.
extern "C" TACTUS_API bool tactus_runtime_give_way() {
  return tactus::runtime::Session::forbid();
}

/// For programs that load OpenGL or a toolkit themselves.
extern "C" TACTUS_API void* dlsym(void* handle, const char* name) noexcept {
  using namespace tactus::runtime;
  if (find_interposition(name) != nullptr) {
    // A lookup that fails, so that dlerror() has something to say.
    if (only_we_define(handle, name)) return real_dlsym(RTLD_NEXT, name);
    if (handle != RTLD_NEXT && handle != RTLD_DEFAULT) {
      return interpose(name, next_dlsym()(handle, name));
    }
  }
  // It must be a tail call: what these two handles mean depends on the return address.
  return next_dlsym()(handle, name);
}
