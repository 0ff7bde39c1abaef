#include "tools/patch/macho.hpp"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/MachO.h>
#include <llvm/Support/Endian.h>

#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

namespace macho = llvm::MachO;
using llvm::object::MachOObjectFile;

template <typename T>
T value_or_refuse(llvm::Expected<T> result) {
  if (result) return std::move(*result);
  const std::string message = llvm::toString(result.takeError());
  // LLVM has one error code for both.
  const bool truncated = message.find("past the end of the file") != std::string::npos;
  throw Refusal(truncated ? reason::kTruncatedFile : reason::kMalformedMachO, "{:?}", message);
}

std::unique_ptr<MachOObjectFile> open_object(ByteView file) {
  const llvm::StringRef bytes(reinterpret_cast<const char*>(file.data()), file.size());
  const llvm::StringRef magic = "\xcf\xfa\xed\xfe";
  if (bytes.size() < sizeof(macho::mach_header_64) && magic.starts_with(bytes.take_front(4))) {
    throw Refusal(reason::kTruncatedFile, "{} bytes are too few for a header", bytes.size());
  }
  if (llvm::identify_magic(bytes) == llvm::file_magic::macho_universal_binary) {
    throw Refusal(reason::kUnsupportedMachO,
                  "it is a universal file; extract one architecture with lipo -thin");
  }
  if (bytes.starts_with("\xce\xfa\xed\xfe")) {
    throw Refusal(reason::kUnsupportedMachO, "it is a 32-bit file");
  }
  if (!bytes.starts_with(magic)) throw Refusal(reason::kNotMachO, "it is not a Mach-O file");

  // Checked first because LLVM validates less of other file types, such as debug symbols.
  const uint32_t type =
      llvm::support::endian::read32le(&file[offsetof(macho::mach_header_64, filetype)]);
  if (type != macho::MH_EXECUTE && type != macho::MH_DYLIB && type != macho::MH_BUNDLE) {
    throw Refusal(reason::kUnsupportedMachO, "it is not a linked program or library");
  }
  return value_or_refuse(MachOObjectFile::create(llvm::MemoryBufferRef(bytes, "file"),
                                                 /*IsLittleEndian=*/true, /*Is64Bits=*/true));
}

std::string read_architecture(const macho::mach_header_64& header) {
  if (header.cputype != macho::CPU_TYPE_ARM64) {
    throw Refusal(reason::kUnsupportedMachO, "its architecture is neither arm64 nor arm64e");
  }
  const uint32_t subtype = header.cpusubtype & ~macho::CPU_SUBTYPE_MASK;
  return subtype == macho::CPU_SUBTYPE_ARM64E ? "arm64e" : "arm64";
}

std::string describe_build(const macho::build_version_command& build) {
  const std::string platform = build.platform == macho::PLATFORM_XROS
                                   ? "visionOS"
                                   : MachOObjectFile::getBuildPlatform(build.platform);
  return platform + " " + MachOObjectFile::getVersionString(build.minos).c_str();
}

std::vector<Symbol> read_symbols(const MachOObjectFile& object) {
  std::vector<Symbol> symbols;
  for (const auto& symbol : object.symbols()) {
    const macho::nlist_64 entry = object.getSymbol64TableEntry(symbol.getRawDataRefImpl());
    // A debug build repeats each function's name in a debugger's entry.
    if ((entry.n_type & macho::N_STAB) || (entry.n_type & macho::N_TYPE) != macho::N_SECT) continue;
    symbols.push_back({value_or_refuse(symbol.getName()), entry.n_value});
  }
  return symbols;
}

// The size of one stub or pointer, or 0 if the section holds neither.
uint32_t import_size(const macho::section_64& section) {
  switch (section.flags & macho::SECTION_TYPE) {
    case macho::S_SYMBOL_STUBS:
      return section.reserved2;
    case macho::S_NON_LAZY_SYMBOL_POINTERS:
    case macho::S_LAZY_SYMBOL_POINTERS:
      return sizeof(uint64_t);
    default:
      return 0;
  }
}

Imports read_imports(const MachOObjectFile& object) {
  const macho::dysymtab_command table = object.getDysymtabLoadCommand();
  const uint32_t symbol_count = object.getSymtabLoadCommand().nsyms;
  uint64_t entries_left = table.nindirectsyms;  // Sections share none, which bounds the work.
  Imports imports;
  for (const auto& reference : object.sections()) {
    const macho::section_64 section = object.getSection64(reference.getRawDataRefImpl());
    const uint32_t size = import_size(section);
    if (size == 0) continue;
    const uint64_t count = section.size / size;
    if (count > entries_left || section.reserved1 > table.nindirectsyms - count) {
      throw Refusal(reason::kMalformedMachO, "a section outruns the indirect symbol table");
    }
    entries_left -= count;
    for (uint64_t i = 0; i < count; ++i) {
      const uint32_t index = object.getIndirectSymbolTableEntry(table, section.reserved1 + i);
      if (index >= symbol_count) continue;  // Marks a local or absolute entry.
      const auto symbol = object.getSymbolByIndex(index);
      const macho::nlist_64 entry = object.getSymbol64TableEntry(symbol->getRawDataRefImpl());
      if ((entry.n_type & macho::N_TYPE) != macho::N_UNDF) continue;
      imports[section.addr + i * size] = value_or_refuse(symbol->getName());
    }
  }
  return imports;
}

// LLVM reads a name up to a zero byte, wherever that is.
void require_terminated_names(const MachOObjectFile& object) {
  const llvm::StringRef names = object.getStringTableData();
  if (!names.empty() && names.back() != '\0') {
    throw Refusal(reason::kMalformedMachO, "its last symbol name has no end");
  }
}

}  // namespace

Image read_image(ByteView file) {
  const auto object = open_object(file);
  Image image{.architecture = read_architecture(object->getHeader64()),
              .built_for = "no stated system"};
  // LLVM has checked that each range below lies within the file.
  for (const auto& command : object->load_commands()) {
    if (command.C.cmd == macho::LC_BUILD_VERSION) {
      image.built_for = describe_build(object->getBuildVersionLoadCommand(command));
    } else if (command.C.cmd == macho::LC_CODE_SIGNATURE) {
      const auto data = object->getLinkeditDataLoadCommand(command);
      image.signature = file.subspan(data.dataoff, data.datasize);
    } else if (command.C.cmd == macho::LC_SEGMENT) {
      throw Refusal(reason::kMalformedMachO, "it has a 32-bit segment");
    } else if (command.C.cmd == macho::LC_SEGMENT_64) {
      const auto segment = object->getSegment64LoadCommand(command);
      if (std::strncmp(segment.segname, "__TEXT", sizeof segment.segname) != 0) continue;
      image.text = {segment.vmaddr, segment.fileoff,
                    file.subspan(segment.fileoff, segment.filesize)};
    }
  }
  require_terminated_names(*object);
  image.symbols = read_symbols(*object);
  image.imports = read_imports(*object);
  return image;
}

}  // namespace tactus::patch
