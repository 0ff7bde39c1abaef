#include "tools/patch/signature.hpp"

#include <llvm/BinaryFormat/MachO.h>
#include <llvm/Support/Endian.h>

#include <algorithm>
#include <map>

#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

using llvm::MachO::CS_BlobIndex;
using llvm::MachO::CS_CodeDirectory;
using llvm::MachO::CS_SuperBlob;

constexpr uint64_t kBlobHeaderSize = 8;  // A magic number and a length.
constexpr uint64_t kHashSize = sizeof(Digest);
constexpr uint32_t kMaxBlobs = 64;
constexpr uint32_t kOldestVersion = 0x20001;
constexpr uint32_t kRuntimeVersion = 0x20500;
constexpr uint32_t kNewestVersion = 0x20600;
constexpr uint64_t kPreEncryptOffset = sizeof(CS_CodeDirectory) + 4;  // LLVM's struct ends before.

using BlobsBySlot = std::map<uint32_t, ByteView>;

ByteView part_of(ByteView blob, uint64_t offset, uint64_t size) {
  if (!contains(blob, offset, size)) {
    throw Refusal(reason::kMalformedSignature, "a part of the code signature is out of bounds");
  }
  return blob.subspan(offset, size);
}

uint32_t word_at(ByteView blob, uint64_t offset) {
  return llvm::support::endian::read32be(part_of(blob, offset, 4).data());
}

ByteView blob_at(ByteView parent, uint64_t offset) {
  const uint32_t length = word_at(parent, offset + 4);
  if (length < kBlobHeaderSize) {
    throw Refusal(reason::kMalformedSignature, "a signature blob is shorter than its header");
  }
  return part_of(parent, offset, length);
}

bool overlap(ByteView a, ByteView b) {
  return a.data() < b.data() + b.size() && b.data() < a.data() + a.size();
}

BlobsBySlot read_blobs(ByteView signature) {
  if (word_at(signature, 0) != llvm::MachO::CSMAGIC_EMBEDDED_SIGNATURE) {
    throw Refusal(reason::kMalformedSignature, "the code signature has the wrong magic number");
  }
  const ByteView all = blob_at(signature, 0);
  const uint32_t count = word_at(all, offsetof(CS_SuperBlob, count));
  if (count > kMaxBlobs) {
    throw Refusal(reason::kMalformedSignature, "the code signature claims {} blobs", count);
  }
  const ByteView index = part_of(all, 0, sizeof(CS_SuperBlob) + count * sizeof(CS_BlobIndex));
  BlobsBySlot blobs;
  for (uint64_t entry = sizeof(CS_SuperBlob); entry < index.size(); entry += sizeof(CS_BlobIndex)) {
    const ByteView blob = blob_at(all, word_at(index, entry + offsetof(CS_BlobIndex, offset)));
    // Were two to share bytes, a new hash in one would change the other.
    const auto overlaps = [&](const auto& other) { return overlap(blob, other.second); };
    if (overlap(blob, index) || std::ranges::any_of(blobs, overlaps) ||
        !blobs.emplace(word_at(index, entry), blob).second) {
      throw Refusal(reason::kMalformedSignature, "two signature blobs share a slot or bytes");
    }
  }
  return blobs;
}

bool is_directory_slot(uint32_t slot) {
  return slot == llvm::MachO::CSSLOT_CODEDIRECTORY ||
         (slot >= llvm::MachO::CSSLOT_ALTERNATE_CODEDIRECTORIES &&
          slot < llvm::MachO::CSSLOT_ALTERNATE_CODEDIRECTORY_LIMIT);
}

// Each version of a CodeDirectory adds fields to the one before.
uint64_t directory_header_size(uint32_t version) {
  if (version >= kNewestVersion) return kPreEncryptOffset + 16;
  if (version >= kRuntimeVersion) return kPreEncryptOffset + 4;
  if (version >= llvm::MachO::CS_SUPPORTSEXECSEG) return sizeof(CS_CodeDirectory);
  if (version >= llvm::MachO::CS_SUPPORTSCODELIMIT64)
    return offsetof(CS_CodeDirectory, execSegBase);
  if (version >= llvm::MachO::CS_SUPPORTSTEAMID) return offsetof(CS_CodeDirectory, spare3);
  if (version >= llvm::MachO::CS_SUPPORTSSCATTER) return offsetof(CS_CodeDirectory, teamOffset);
  return offsetof(CS_CodeDirectory, scatterOffset);
}

// The fixed fields of a CodeDirectory that has one plain table of SHA-256 hashes.
ByteView supported_header(ByteView blob) {
  if (word_at(blob, 0) != llvm::MachO::CSMAGIC_CODEDIRECTORY) {
    throw Refusal(reason::kMalformedSignature, "a CodeDirectory has the wrong magic number");
  }
  const uint32_t version = word_at(blob, offsetof(CS_CodeDirectory, version));
  if (version < kOldestVersion || version > kNewestVersion) {
    throw Refusal(reason::kUnsupportedSignature, "a CodeDirectory has version {:#x}", version);
  }
  const ByteView header = part_of(blob, 0, directory_header_size(version));
  const uint8_t hash_type = header[offsetof(CS_CodeDirectory, hashType)];
  if (hash_type != llvm::MachO::CS_HASHTYPE_SHA256) {
    throw Refusal(reason::kUnsupportedSignature, "a CodeDirectory has hash type {}, not SHA-256",
                  hash_type);
  }
  const uint8_t page_bits = header[offsetof(CS_CodeDirectory, pageSize)];
  if (page_bits < 12 || page_bits > 16) {
    throw Refusal(reason::kUnsupportedSignature, "a CodeDirectory's pages are not 4 to 64 KiB");
  }
  for (const uint64_t field :
       {uint64_t{offsetof(CS_CodeDirectory, scatterOffset)}, kPreEncryptOffset}) {
    if (field < header.size() && word_at(header, field) != 0) {
      throw Refusal(reason::kUnsupportedSignature,
                    "a CodeDirectory has scattered pages or hashes from before encryption");
    }
  }
  return header;
}

ByteView page_of(ByteView file, const CodeDirectory& directory, uint64_t page) {
  const uint64_t begin = page * directory.page_size;
  return file.subspan(begin, std::min(directory.page_size, directory.code_limit - begin));
}

// Entitlements, requirements and the like are hashed in slots that count back from the first page.
void verify_blob_hashes(ByteView hashes, const BlobsBySlot& blobs) {
  for (const auto& [slot, blob] : blobs) {
    if (is_directory_slot(slot) || slot > hashes.size() / kHashSize) continue;
    const ByteView hash = hashes.last(slot * kHashSize).first(kHashSize);
    if (!std::ranges::equal(hash, Digest{}) && !std::ranges::equal(hash, sha256(blob))) {
      throw Refusal(reason::kStaleSignature, "signature blob {} does not match its hash", slot);
    }
  }
}

CodeDirectory verify_directory(ByteView code, ByteView blob, const BlobsBySlot& blobs) {
  const ByteView header = supported_header(blob);
  const uint64_t first_hash = word_at(header, offsetof(CS_CodeDirectory, hashOffset));
  const uint64_t identifier = word_at(header, offsetof(CS_CodeDirectory, identOffset));
  const uint64_t pages = word_at(header, offsetof(CS_CodeDirectory, nCodeSlots));
  const uint64_t special_size =
      word_at(header, offsetof(CS_CodeDirectory, nSpecialSlots)) * kHashSize;
  const CodeDirectory directory{
      .hashes_offset = static_cast<uint64_t>(blob.data() - code.data()) + first_hash,
      .page_size = uint64_t{1} << header[offsetof(CS_CodeDirectory, pageSize)],
      .code_limit = word_at(header, offsetof(CS_CodeDirectory, codeLimit))};

  const ByteView hashes = part_of(blob, first_hash, pages * kHashSize);
  if (header[offsetof(CS_CodeDirectory, hashSize)] != kHashSize ||
      first_hash < header.size() + special_size || overlap(hashes, part_of(blob, identifier, 1))) {
    throw Refusal(reason::kMalformedSignature, "a CodeDirectory's hashes are misplaced");
  }
  if (directory.code_limit != code.size() ||
      pages != (directory.code_limit + directory.page_size - 1) / directory.page_size) {
    throw Refusal(reason::kMalformedSignature,
                  "a CodeDirectory does not cover just what precedes the signature");
  }
  for (uint64_t page = 0; page < pages; ++page) {
    if (!std::ranges::equal(hashes.subspan(page * kHashSize, kHashSize),
                            sha256(page_of(code, directory, page)))) {
      throw Refusal(reason::kStaleSignature, "page {} has changed since the file was signed", page);
    }
  }
  verify_blob_hashes(blob.subspan(first_hash - special_size, special_size), blobs);
  return directory;
}

}  // namespace

Signature verify_signature(ByteView file, ByteView blob) {
  const BlobsBySlot blobs = read_blobs(blob);
  if (!blobs.contains(llvm::MachO::CSSLOT_CODEDIRECTORY)) {
    throw Refusal(reason::kMalformedSignature, "the code signature has no CodeDirectory");
  }
  const ByteView code = file.first(blob.data() - file.data());
  Signature signature;
  for (const auto& [slot, part] : blobs) {
    if (is_directory_slot(slot)) {
      signature.directories.push_back(verify_directory(code, part, blobs));
    } else if (word_at(part, 0) == llvm::MachO::CSMAGIC_CODEDIRECTORY) {
      throw Refusal(reason::kUnsupportedSignature, "a CodeDirectory is in slot {:#x}", slot);
    } else if (slot == llvm::MachO::CSSLOT_SIGNATURESLOT) {
      signature.has_certificate = part.size() > kBlobHeaderSize;
    }
  }
  return signature;
}

void refresh_page_hashes(Bytes& file, const Signature& signature, uint64_t offset) {
  for (const CodeDirectory& directory : signature.directories) {
    if (offset >= directory.code_limit) {
      throw Refusal(reason::kMalformedSignature, "the code signature does not cover the code");
    }
    const uint64_t page = offset / directory.page_size;
    std::ranges::copy(sha256(page_of(file, directory, page)),
                      &file[directory.hashes_offset + page * kHashSize]);
  }
}

}  // namespace tactus::patch
