#pragma once

#include <openssl/sha.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus::patch {

using Bytes = std::vector<uint8_t>;
using ByteView = std::span<const uint8_t>;
using Digest = std::array<uint8_t, SHA256_DIGEST_LENGTH>;

// Whether `size` bytes from `offset` lie within `bytes`, however large the two are.
inline bool contains(ByteView bytes, uint64_t offset, uint64_t size) {
  return offset <= bytes.size() && size <= bytes.size() - offset;
}

inline Digest sha256(ByteView bytes) {
  Digest digest{};
  SHA256(bytes.data(), bytes.size(), digest.data());
  return digest;
}

}  // namespace tactus::patch
