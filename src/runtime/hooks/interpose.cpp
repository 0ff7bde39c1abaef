#include "runtime/hooks/interpose.hpp"

#include <dlfcn.h>

#include <cstring>

#include "runtime/hooks/loaded_files.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {

namespace {

// Sanitizers and allocators call dlsym before any constructor has run, so this and next_dlsym use
// no guarded static and allocate nothing.
Dlsym c_librarys_dlsym() {
  static std::atomic<Dlsym> found = nullptr;
  for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.0", "GLIBC_2.17"}) {
    if (found.load() == nullptr)
      found = reinterpret_cast<Dlsym>(dlvsym(RTLD_NEXT, "dlsym", version));
  }
  return found;
}

}  // namespace

Dlsym next_dlsym() {
  static std::atomic<Dlsym> next = nullptr;
  if (next.load() == nullptr) next = reinterpret_cast<Dlsym>(real_dlsym(RTLD_NEXT, "dlsym"));
  return next;
}

const Interposition* find_among(std::span<const Interposition> candidates, const char* name) {
  for (const Interposition& candidate : candidates) {
    if (std::strcmp(name, candidate.name) == 0) return &candidate;
  }
  return nullptr;
}

const Interposition* find_interposition(const char* name) {
  const auto begins = [name](const char* prefix) {
    return std::strncmp(name, prefix, std::strlen(prefix)) == 0;
  };
  std::span<const Interposition> candidates;
  if (begins("glX")) candidates = glx_interpositions();
  if (begins("egl")) candidates = egl_interpositions();
  if (begins("SDL_P") || begins("glfwP")) candidates = input_interpositions();
  return find_among(candidates, name);
}

bool is_ours(const void* function) {
  Dl_info ours{};
  Dl_info theirs{};
  return function != nullptr && dladdr(function, &theirs) != 0 &&
         dladdr(reinterpret_cast<void*>(real_dlsym), &ours) != 0 &&
         ours.dli_fbase == theirs.dli_fbase;
}

void* real_dlsym(void* library, const char* name) {
  // Volatile forbids a tail call, after which RTLD_NEXT would count from our caller.
  void* volatile found = c_librarys_dlsym()(library, name);
  return found;
}

void* Library::find_if_loaded(const char* name) const {
  void* library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD);  // Kept, so that the result stays valid.
  return library != nullptr ? real_dlsym(library, name) : nullptr;
}

void* Library::find_next(const char* name) const {
  // Loading it first keeps it loaded for as long as we hold one of its functions.
  void* library = file != nullptr ? dlopen(file, RTLD_LAZY) : nullptr;
  void* own = library != nullptr ? real_dlsym(library, name) : nullptr;
  if (const auto others = definitions_of(name); library == nullptr && !others.empty()) {
    dlopen(others.front().file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    own = others.front().function;
  }
  void* next = real_dlsym(RTLD_NEXT, name);
  return next != nullptr ? next : own;
}

void* interpose(const char* name, void* real) {
  const Interposition* ours =
      real != nullptr && name != nullptr ? find_interposition(name) : nullptr;
  // Another overlay can hand out our exported function, which is already in front of its own.
  return ours != nullptr && starter() != Starter::kNobody && !is_ours(real) ? ours->wrap(real)
                                                                            : real;
}

}  // namespace tactus::runtime
