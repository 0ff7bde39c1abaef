#include "runtime/hooks/loaded_files.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace tactus::runtime {
namespace {

struct SymbolRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The symbols that may have this name. The GNU hash table has four counts, a filter, the first
/// symbol of each bucket, and then a word for each symbol whose lowest bit ends its bucket.
SymbolRange symbols_in_bucket(const std::uint32_t* table, std::string_view name) {
  std::uint32_t hash = 5381;
  for (const unsigned char letter : name) hash = hash * 33 + letter;
  const std::uint32_t bucket_count = table[0];
  const std::uint32_t first_hashed = table[1];
  const std::uint32_t* buckets = table + 4 + table[2] * (sizeof(Address) / 4);
  const std::uint32_t begin = bucket_count != 0 ? buckets[hash % bucket_count] : 0;
  if (begin < first_hashed || begin == 0) return {};
  std::uint32_t last = begin;
  while ((buckets[bucket_count + last - first_hashed] & 1U) == 0) ++last;
  return {begin, last + 1};
}

}  // namespace

bool LoadedFile::in_segment(ElfW(Word) type, Address address) const {
  return std::ranges::any_of(std::span(dlpi_phdr, dlpi_phnum), [&](const auto& segment) {
    return segment.p_type == type && address - dlpi_addr - segment.p_vaddr < segment.p_memsz;
  });
}

bool LoadedFile::is_ours() const {
  return holds(reinterpret_cast<void*>(symbols_in_bucket));
}

Address LoadedFile::dynamic_entry(long tag) const {
  for (const auto& segment : std::span(dlpi_phdr, dlpi_phnum)) {
    if (segment.p_type != PT_DYNAMIC) continue;
    for (const auto* entry = std::bit_cast<const ElfW(Dyn)*>(Address{dlpi_addr + segment.p_vaddr});
         entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
  }
  return 0;
}

void* LoadedFile::function(const char* name) const {
  SymbolRange range;
  if (const auto* table = dynamic_table<std::uint32_t>(DT_GNU_HASH)) {
    range = symbols_in_bucket(table, name);
  } else if (const auto* old_table = dynamic_table<std::uint32_t>(DT_HASH)) {
    range.end = old_table[1];  // The count of all symbols.
  }
  const auto* symbols = dynamic_table<ElfW(Sym)>(DT_SYMTAB);
  const auto* names = dynamic_table<char>(DT_STRTAB);
  for (std::uint32_t index = range.begin; index < range.end; ++index) {
    const auto& symbol = symbols[index];
    if (symbol.st_shndx != SHN_UNDEF && ELF32_ST_TYPE(symbol.st_info) == STT_FUNC &&
        std::strcmp(names + symbol.st_name, name) == 0) {
      return std::bit_cast<void*>(Address{dlpi_addr + symbol.st_value});
    }
  }
  return nullptr;
}

std::vector<Definition> definitions_of(const char* name) {
  std::vector<Definition> found;
  for_each_loaded_file([&](const LoadedFile& file) {
    void* function = file.is_ours() ? nullptr : file.function(name);
    if (function != nullptr) found.push_back({file.dlpi_name, function});
    return true;
  });
  return found;
}

}  // namespace tactus::runtime
