#include "runtime/auto/redirect.hpp"

#include <dlfcn.h>

#include <atomic>
#include <cstring>
#include <new>
#include <utility>

#include "runtime/auto/imports.hpp"
#include "runtime/auto/vulkan_loader.hpp"
#include "runtime/hooks/interpose.hpp"
#include "runtime/hooks/loaded_files.hpp"

namespace tactus::runtime {
namespace {

/// The one that the program was calling: an overlay's, or the C library's.
constinit std::atomic<Dlsym> programs_dlsym = nullptr;

void* look_up(void* handle, const char* name) noexcept;

void* replace_dlsym(void* imported) {
  return reinterpret_cast<Dlsym>(imported) == programs_dlsym ? reinterpret_cast<void*>(look_up)
                                                             : imported;
}

Replace choose(std::string_view file, const char* name) {
  if (std::strcmp(name, "dlsym") == 0) return replace_dlsym;
  const Interposition* ours = find_interposition(name);
  if (ours == nullptr) ours = find_among(sleep_interpositions(), name);
  if (ours == nullptr && is_vulkan_loader(file)) ours = find_among(loader_interpositions(), name);
  return ours != nullptr ? ours->wrap : nullptr;
}

/// Not inlined, since its locals would keep look_up from ending in a tail call.
[[gnu::noinline]] void redirect_new_libraries() noexcept try {
  // A library's constructor, or an allocator, may look something up while we are at work.
  constinit thread_local bool is_busy = false;
  if (std::exchange(is_busy, true)) return;
  replace_imports(choose);
  is_busy = false;
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): they stay unseen.
}

/// Stands in for dlsym. A lookup in a library is also the first sign that it has been loaded.
void* look_up(void* handle, const char* name) noexcept {
  const Dlsym next = programs_dlsym;
  if (handle != RTLD_NEXT && handle != RTLD_DEFAULT) {
    redirect_new_libraries();
    return interpose(name, next(handle, name));
  }
  if (handle == RTLD_DEFAULT && find_interposition(name) != nullptr) {
    if (void* found = next(handle, name)) return interpose(name, found);
  }
  // It must be a tail call: what these two handles mean depends on the return address.
  return next(handle, name);
}

}  // namespace

void redirect_program() {
  const std::vector<Definition> all = definitions_of("dlsym");
  if (!all.empty()) programs_dlsym = reinterpret_cast<Dlsym>(all.front().function);
  redirect_new_libraries();
  dlerror();  // Our failed lookups are not the program's errors.
}

}  // namespace tactus::runtime
