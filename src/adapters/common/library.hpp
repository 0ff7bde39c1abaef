#pragma once

#include <dlfcn.h>

namespace tactus::adapters {

/// A shared library loaded at run time, so that a program starts where it is not installed. It is
/// never unloaded.
class Library {
 public:
  explicit Library(const char* name) : handle_(dlopen(name, RTLD_NOW | RTLD_LOCAL)) {}

  /// Null if the library or the symbol is missing, which complete() remembers.
  template <typename Pointer>
  Pointer find(const char* name) {
    void* symbol = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
    complete_ = complete_ && symbol != nullptr;
    return reinterpret_cast<Pointer>(symbol);
  }

  [[nodiscard]] bool complete() const { return complete_; }

 private:
  void* handle_;
  bool complete_ = true;
};

}  // namespace tactus::adapters

/// Declares a member with the name and type of one of the library's symbols.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define TACTUS_IMPORT(library, symbol) \
  decltype(&::symbol) symbol = (library).find<decltype(symbol)>(#symbol)
// NOLINTEND(bugprone-macro-parentheses)
