#pragma once

// Reads the program's and its libraries' ELF tables in memory. Opening a library to ask about it
// would run its constructors, perhaps before those of the libraries that it needs have finished.

#include <link.h>

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tactus::runtime {

using Address = std::uintptr_t;

/// The program or one of its libraries. It lasts only for a visit of for_each_loaded_file.
struct LoadedFile : dl_phdr_info {
  [[nodiscard]] bool in_segment(ElfW(Word) type, Address address) const;
  [[nodiscard]] bool holds(const void* pointer) const {
    return in_segment(PT_LOAD, std::bit_cast<Address>(pointer));
  }
  [[nodiscard]] bool is_ours() const;

  /// 0 if the file has no such entry.
  [[nodiscard]] Address dynamic_entry(long tag) const;
  /// Null if it has none. The dynamic linker makes these addresses absolute only in some files.
  template <typename Item>
  [[nodiscard]] const Item* dynamic_table(long tag) const {
    const Address address = dynamic_entry(tag);
    return std::bit_cast<const Item*>(address != 0 && address < dlpi_addr ? address + dlpi_addr
                                                                          : address);
  }

  /// Null unless this file itself defines the function.
  [[nodiscard]] void* function(const char* name) const;
};

/// Visits them in the order of loading, until `visit` returns false. Meanwhile none can be unloaded
/// and no other thread can visit. `visit` must not call dlopen, dlsym or dladdr, which could
/// deadlock.
template <typename Visit>
void for_each_loaded_file(Visit visit) {
  dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t, void* user) {
        return (*static_cast<Visit*>(user))(LoadedFile{*file}) ? 0 : 1;
      },
      &visit);
}

struct Definition {
  std::string file;
  void* function = nullptr;
};

/// Every definition but ours, in the order of loading, even in a library that a plug-in loaded for
/// itself alone.
std::vector<Definition> definitions_of(const char* name);

}  // namespace tactus::runtime
