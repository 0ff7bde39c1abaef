#include "runtime/auto/imports.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "runtime/hooks/interpose.hpp"

namespace tactus::runtime {
namespace {

// The two kinds of relocation that fill a slot with a function's address.
#if defined(__x86_64__)
constexpr unsigned kSlotKinds[] = {R_X86_64_JUMP_SLOT, R_X86_64_GLOB_DAT};
#elif defined(__i386__)
constexpr unsigned kSlotKinds[] = {R_386_JMP_SLOT, R_386_GLOB_DAT};
#elif defined(__aarch64__)
constexpr unsigned kSlotKinds[] = {R_AARCH64_JUMP_SLOT, R_AARCH64_GLOB_DAT};
#elif defined(__arm__)
constexpr unsigned kSlotKinds[] = {R_ARM_JUMP_SLOT, R_ARM_GLOB_DAT};
#else
constexpr unsigned kSlotKinds[] = {~0U};  // Nothing is replaced, and the status says so.
#endif

constexpr bool kIs64Bit = sizeof(void*) == 8;
constexpr unsigned kKindBits = kIs64Bit ? 32 : 8;  // The rest of r_info is the symbol's index.
using Relocation = std::conditional_t<kIs64Bit, ElfW(Rela), ElfW(Rel)>;
using Address = std::uintptr_t;

/// The program or one of its libraries, as it lies in memory.
struct LoadedFile {
  std::string name;
  Address base = 0;
  std::vector<ElfW(Phdr)> segments;

  [[nodiscard]] const ElfW(Phdr) * segment_at(Address address, ElfW(Word) type) const {
    const auto found = std::ranges::find_if(segments, [&](const ElfW(Phdr) & segment) {
      return segment.p_type == type && address - base - segment.p_vaddr < segment.p_memsz;
    });
    return found != segments.end() ? &*found : nullptr;
  }

  [[nodiscard]] bool holds(const void* pointer) const {
    return segment_at(std::bit_cast<Address>(pointer), PT_LOAD) != nullptr;
  }
};

unsigned long long count_of_loads() {
  unsigned long long count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* first, std::size_t, void* result) {
        *static_cast<unsigned long long*>(result) = first->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

std::vector<LoadedFile> loaded_files() {
  std::vector<LoadedFile> files;
  dl_iterate_phdr(
      [](dl_phdr_info* file, std::size_t, void* list) {
        static_cast<std::vector<LoadedFile>*>(list)->push_back(
            {file->dlpi_name,
             file->dlpi_addr,
             {file->dlpi_phdr, file->dlpi_phdr + file->dlpi_phnum}});
        return 0;
      },
      &files);
  return files;
}

/// 0 if the file has no such entry.
Address dynamic_entry(const link_map& map, long tag) {
  for (const ElfW(Dyn)* entry = map.l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

/// The dynamic linker makes these addresses absolute only where it can write to them.
template <typename Item>
const Item* dynamic_table(const link_map& map, long tag) {
  const Address address = dynamic_entry(map, tag);
  return std::bit_cast<const Item*>(address < map.l_addr ? address + map.l_addr : address);
}

void write_slot(const LoadedFile& file, Address slot, void* function) {
  static constinit std::mutex writing;  // Or one thread could protect a page under another.
  const std::lock_guard lock(writing);
  const auto page_size = static_cast<Address>(sysconf(_SC_PAGESIZE));
  const Address page = slot & ~(page_size - 1);
  // The dynamic linker has made this segment read-only, except for any part of a page at its end.
  const bool is_read_only = file.segment_at(page + page_size - 1, PT_GNU_RELRO) != nullptr &&
                            file.segment_at(slot, PT_GNU_RELRO) != nullptr;
  if (is_read_only &&
      mprotect(std::bit_cast<void*>(page), page_size, PROT_READ | PROT_WRITE) != 0) {
    return;
  }
  std::atomic_ref(*std::bit_cast<void**>(slot)).store(function);
  if (is_read_only) mprotect(std::bit_cast<void*>(page), page_size, PROT_READ);
}

/// Null if it has none. A slot that was never called through still leads into its own file.
void* imported_function(const LoadedFile& file, void* handle, Address slot, const char* name) {
  void* function = std::atomic_ref(*std::bit_cast<void**>(slot)).load();
  if (!file.holds(function)) return function;
  function = real_dlsym(RTLD_DEFAULT, name);
  if (function == nullptr) function = real_dlsym(handle, name);
  return file.holds(function) ? nullptr : function;
}

void replace_in(const LoadedFile& file, void* handle, ChooseReplace choose) {
  link_map* map = nullptr;
  if (dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return;
  if (map->l_addr != file.base) return;  // It has been unloaded, and loaded again elsewhere.
  const auto* symbols = dynamic_table<ElfW(Sym)>(*map, DT_SYMTAB);
  const auto* names = dynamic_table<char>(*map, DT_STRTAB);
  constexpr long kTables[][2] = {{DT_JMPREL, DT_PLTRELSZ},
                                 {kIs64Bit ? DT_RELA : DT_REL, kIs64Bit ? DT_RELASZ : DT_RELSZ}};
  for (const auto [table, size] : kTables) {
    for (const Relocation& relocation : std::span(dynamic_table<Relocation>(*map, table),
                                                  dynamic_entry(*map, size) / sizeof(Relocation))) {
      const auto kind = static_cast<unsigned>(relocation.r_info & ((1ULL << kKindBits) - 1));
      if (std::ranges::find(kSlotKinds, kind) == std::end(kSlotKinds)) continue;
      const ElfW(Sym)& symbol = symbols[relocation.r_info >> kKindBits];
      const char* name = names + symbol.st_name;
      const Replace replace = symbol.st_shndx == SHN_UNDEF ? choose(file.name, name) : nullptr;
      if (replace == nullptr) continue;
      const Address slot = file.base + relocation.r_offset;
      void* imported = imported_function(file, handle, slot, name);
      void* replacement = imported != nullptr ? replace(imported) : nullptr;
      if (replacement != imported) write_slot(file, slot, replacement);
    }
  }
}

}  // namespace

void replace_imports(ChooseReplace choose) {
  static constinit std::atomic<unsigned long long> loads_handled = 0;
  const unsigned long long loads = count_of_loads();
  if (loads == loads_handled) return;
  // No lock of ours is held here: a library's constructor may call this with the linker's held.
  for (const LoadedFile& file : loaded_files()) {
    if (file.holds(&loads_handled)) continue;
    // Opening it waits until another thread has finished loading it, and then keeps it loaded.
    void* handle = dlopen(file.name.empty() ? nullptr : file.name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) continue;
    replace_in(file, handle, choose);
    dlclose(handle);
  }
  loads_handled = loads;
}

}  // namespace tactus::runtime
