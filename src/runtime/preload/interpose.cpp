#include "runtime/preload/interpose.hpp"

#include <dlfcn.h>
#include <link.h>
#include <tactus/base.h>

#include <cstring>
#include <string>
#include <vector>

#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

using Dlsym = void* (*)(void*, const char*) noexcept;  // Or ours could not tail-call it.

/// Another overlay's, or the C library's. Sanitizers and allocators call dlsym before any
/// constructor has run, so this uses no guarded static and allocates nothing.
Dlsym next_dlsym() {
  static std::atomic<Dlsym> next = nullptr;
  if (next.load() == nullptr) {
    void* found = nullptr;
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.0", "GLIBC_2.17"}) {
      if (found == nullptr) found = dlvsym(RTLD_NEXT, "dlsym", version);
    }
    next = reinterpret_cast<Dlsym>(reinterpret_cast<Dlsym>(found)(RTLD_NEXT, "dlsym"));
  }
  return next;
}

const Interposition* find_interposition(const char* name) {
  const auto begins = [name](const char* prefix) {
    return std::strncmp(name, prefix, std::strlen(prefix)) == 0;
  };
  std::span<const Interposition> candidates;
  if (begins("glX")) candidates = glx_interpositions();
  if (begins("egl")) candidates = egl_interpositions();
  if (begins("SDL_P") || begins("glfwP")) candidates = input_interpositions();
  for (const Interposition& candidate : candidates) {
    if (std::strcmp(name, candidate.name) == 0) return &candidate;
  }
  return nullptr;
}

bool is_ours(const void* function) {
  Dl_info ours{};
  Dl_info theirs{};
  return function != nullptr && dladdr(function, &theirs) != 0 &&
         dladdr(reinterpret_cast<void*>(real_dlsym), &ours) != 0 &&
         ours.dli_fbase == theirs.dli_fbase;
}

/// A definition other than ours, even in a library that a plug-in loaded for itself alone.
void* find_in_any_library(const char* name) {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* loaded, std::size_t, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(loaded->dlpi_name);
        return 0;
      },
      &files);
  for (const std::string& file : files) {
    void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    void* found = real_dlsym(library, name);
    if (found != nullptr && !is_ours(found)) return found;  // The library is kept loaded.
    dlclose(library);
  }
  return nullptr;
}

/// Whether the program would find no such function without us. A program that asks so as to learn
/// whether it has OpenGL must not be told that it does.
bool only_we_define(void* handle, const char* name) {
  // We come first among the libraries, so what is next after the program is also the default.
  if (!is_ours(real_dlsym(handle == RTLD_NEXT ? RTLD_DEFAULT : handle, name))) return false;
  const void* next = real_dlsym(RTLD_NEXT, name);
  if (next != nullptr && !is_ours(next)) return false;
  // A plug-in also sees the libraries that it was loaded with.
  return find_in_any_library(name) == nullptr;
}

}  // namespace

void* real_dlsym(void* library, const char* name) {
  // Volatile forbids a tail call, after which RTLD_NEXT would count from our caller.
  void* volatile found = next_dlsym()(library, name);
  return found;
}

bool is_preloaded() {
  return is_ours(real_dlsym(dlopen(nullptr, RTLD_LAZY), "vkNegotiateLoaderLayerInterfaceVersion"));
}

void* Library::find_if_loaded(const char* name) const {
  void* library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);  // Kept, so that the result stays valid.
  return library != nullptr ? real_dlsym(library, name) : nullptr;
}

void* Library::find_next(const char* name) const {
  // Loading it first keeps it loaded for as long as we hold one of its functions.
  void* library = file != nullptr ? dlopen(file, RTLD_LAZY) : nullptr;
  void* own = library != nullptr ? real_dlsym(library, name) : find_in_any_library(name);
  void* next = real_dlsym(RTLD_NEXT, name);
  return next != nullptr && !is_ours(next) ? next : own;  // Another overlay's dlsym can find ours.
}

void* interpose(const char* name, void* real) {
  const Interposition* ours =
      real != nullptr && name != nullptr ? find_interposition(name) : nullptr;
  return ours != nullptr && settings().enabled ? ours->wrap(real) : real;
}

}  // namespace tactus::runtime

/// For programs that load OpenGL or a toolkit themselves.
extern "C" TACTUS_API void* dlsym(void* handle, const char* name) noexcept {
  using namespace tactus::runtime;
  if (find_interposition(name) != nullptr) {
    // A lookup that fails, so that dlerror() has something to say.
    if (only_we_define(handle, name)) return real_dlsym(RTLD_NEXT, name);
    if (handle != RTLD_NEXT && handle != RTLD_DEFAULT) {
      return interpose(name, real_dlsym(handle, name));
    }
  }
  // It must be a tail call: what these two handles mean depends on the return address.
  return next_dlsym()(handle, name);
}
