#include "runtime/auto/imports.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "runtime/hooks/interpose.hpp"
#include "runtime/hooks/loaded_files.hpp"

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

struct Import {
  Address slot = 0;
  bool is_read_only = false;
  std::string name;
  Replace replace = nullptr;
  void* function = nullptr;  ///< Null if the dynamic linker has not looked it up yet.
};

struct LoadCounts {
  unsigned long long loaded = 0;  ///< Ever.
  unsigned long long unloaded = 0;

  bool operator==(const LoadCounts&) const = default;
};

LoadCounts counts_at(const LoadedFile& file) {
  return {file.dlpi_adds, file.dlpi_subs};
}

Address page_size() {
  return static_cast<Address>(sysconf(_SC_PAGESIZE));
}

std::atomic_ref<void*> slot_at(Address slot) {
  return std::atomic_ref(*std::bit_cast<void**>(slot));
}

void collect_imports(const LoadedFile& file, ChooseReplace choose, std::vector<Import>& imports) {
  const auto* symbols = file.dynamic_table<ElfW(Sym)>(DT_SYMTAB);
  const auto* names = file.dynamic_table<char>(DT_STRTAB);
  constexpr long kTables[][2] = {{DT_JMPREL, DT_PLTRELSZ},
                                 {kIs64Bit ? DT_RELA : DT_REL, kIs64Bit ? DT_RELASZ : DT_RELSZ}};
  for (const auto [table, size] : kTables) {
    for (const Relocation& relocation : std::span(file.dynamic_table<Relocation>(table),
                                                  file.dynamic_entry(size) / sizeof(Relocation))) {
      const auto kind = static_cast<unsigned>(relocation.r_info & ((1ULL << kKindBits) - 1));
      if (std::ranges::find(kSlotKinds, kind) == std::end(kSlotKinds)) continue;
      const auto& symbol = symbols[relocation.r_info >> kKindBits];
      const char* name = names + symbol.st_name;
      const Replace replace = symbol.st_shndx == SHN_UNDEF ? choose(file.dlpi_name, name) : nullptr;
      const Address slot = file.dlpi_addr + relocation.r_offset;
      void* function = replace != nullptr ? slot_at(slot).load() : nullptr;
      if (function == nullptr) continue;
      // The dynamic linker has protected this segment, except for any part of a page at its end.
      const bool is_read_only = file.in_segment(PT_GNU_RELRO, slot) &&
                                file.in_segment(PT_GNU_RELRO, slot | (page_size() - 1));
      // A slot that was never called through still leads into its own file.
      imports.push_back(
          {slot, is_read_only, name, replace, file.holds(function) ? nullptr : function});
    }
  }
}

/// What the dynamic linker would find; null if there are private copies that it might choose from.
void* look_up_import(const std::string& name) {
  const std::vector<Definition> all = definitions_of(name.c_str());
  const void* shared = real_dlsym(RTLD_DEFAULT, name.c_str());
  if (const auto same = std::ranges::find(all, shared, &Definition::function); same != all.end()) {
    return same->function;
  }
  // In a program that is not position-independent, dlsym can give the program's own stub.
  return all.size() == 1 || (shared != nullptr && !all.empty()) ? all.front().function : nullptr;
}

void write_slot(const Import& import) {
  void* page = std::bit_cast<void*>(import.slot & ~(page_size() - 1));
  if (import.is_read_only && mprotect(page, page_size(), PROT_READ | PROT_WRITE) != 0) return;
  slot_at(import.slot).store(import.function);
  if (import.is_read_only) mprotect(page, page_size(), PROT_READ);
}

/// Returns false if another thread loaded or unloaded a library meanwhile.
bool try_to_replace_imports(ChooseReplace choose) {
  static constinit std::atomic<unsigned long long> loads_handled = 0;
  LoadCounts counts;
  unsigned long long files_left = 0;
  for_each_loaded_file([&](const LoadedFile& file) {
    counts = counts_at(file);
    ++files_left;
    return counts.loaded != loads_handled;
  });
  if (counts.loaded <= loads_handled) return true;
  const unsigned long long new_files = counts.loaded - loads_handled;  // At most; they come last.

  // A library is listed before its slots are filled. This call waits for any thread that is
  // loading.
  Dl_info unused{};
  dladdr(&loads_handled, &unused);
  std::vector<Import> imports;
  for_each_loaded_file([&](const LoadedFile& file) {
    if (counts_at(file) != counts) return false;
    if (files_left-- <= new_files && !file.is_ours()) collect_imports(file, choose, imports);
    return true;
  });

  for (Import& import : imports) {
    void* imported = import.function != nullptr ? import.function : look_up_import(import.name);
    import.function = imported != nullptr ? import.replace(imported) : nullptr;
    if (import.function == imported) import.function = nullptr;
  }

  bool unchanged = false;
  for_each_loaded_file([&](const LoadedFile& file) {
    unchanged = counts_at(file) == counts;
    if (!unchanged) return false;
    for (const Import& import : imports) {
      if (import.function != nullptr) write_slot(import);
    }
    loads_handled = counts.loaded;
    return false;
  });
  return unchanged;
}

}  // namespace

void replace_imports(ChooseReplace choose) {
  constexpr int kMostTries = 8;  // What is left then is handled with the next library.
  for (int tries = 1; !try_to_replace_imports(choose) && tries < kMostTries;) ++tries;
}

}  // namespace tactus::runtime
