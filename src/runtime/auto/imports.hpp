#pragma once

// A library calls another's function through a slot that the dynamic linker fills with its address.
// Writing our own address there has the effect of a preload, but in a process that has started.

#include <string_view>

namespace tactus::runtime {

/// Is given the function that a library imports under some name, and returns the one to call.
using Replace = void* (*)(void* imported);
/// Returns null to leave an import alone. The program's own file name is empty.
using ChooseReplace = Replace (*)(std::string_view file, const char* name);

/// Replaces imports in the program and in every library but this one. It does nothing if no library
/// has been loaded since the last call. Replacing a replacement must give the same function again.
void replace_imports(ChooseReplace choose);

}  // namespace tactus::runtime
