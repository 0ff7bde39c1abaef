// The page hashes of an embedded code signature. The layout is that of cs_blobs.h in XNU.
#pragma once

#include <vector>

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

// Offsets are from the start of the file.
struct CodeDirectory {
  uint64_t hashes_offset = 0;  // Of the first page's hash.
  uint64_t page_size = 0;
  uint64_t code_limit = 0;  // Where the last page ends.
};

struct Signature {
  std::vector<CodeDirectory> directories;
  bool has_certificate = false;  // As opposed to ad hoc.
};

// Reads the signature at `blob`, a part of `file`. Throws a Refusal unless it is well formed, uses
// SHA-256 alone, and matches every page of the file and every blob that it holds.
Signature verify_signature(ByteView file, ByteView blob);

// Rewrites, in each directory, the hash of the page that holds `offset`.
void refresh_page_hashes(Bytes& file, const Signature& signature, uint64_t offset);

}  // namespace tactus::patch
