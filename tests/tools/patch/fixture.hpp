// Compiles Mach-O fixtures and takes them apart.
#pragma once

#include <string>
#include <string_view>

#include "support/process.hpp"
#include "tools/patch/fix.hpp"

namespace tactus::patch {

// The body of the dequeue function as the vphone-cli note describes it.
inline constexpr std::string_view kPlainDequeue = R"(
  d->tick += d->period; d->host_tick += d->period; d->count++; d->sequence++;
  i64 late = (i64)(mach_absolute_time() - d->tick);
  if (late > 0) {
    i64 n = (i64)ROUND((double)late / (double)d->period);
    d->tick += n * d->period; d->host_tick += n * d->period; d->count += n; d->sequence += n;
  }
  mach_wait_until(d->tick);
  return d->tick;
)";

struct Recipe {
  std::string dequeue{kPlainDequeue};
  std::string optimisation = "-O2";
  bool truncates = false;
  std::string architecture = "arm64";
  std::string system = "xros";
  std::string version = "26.4";
  test::Arguments compiler_flags;
  std::string linker = TACTUS_LLD;
  test::Arguments linker_flags{"-adhoc_codesign"};
  std::string second_source;  // Linked in too, unless empty.
};

// Throws if the compiler or the linker fails.
Bytes build_fixture(const Recipe& recipe = {});

// `text` with its one `from` replaced.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

std::string text_of(ByteView bytes);
Bytes bytes_of(std::string_view text);
std::vector<size_t> differences(ByteView a, ByteView b);

// The name of make_fix's refusal, or "accepted".
std::string verdict(ByteView file);

// A signature as codesign writes it, where a linker's holds a CodeDirectory alone.
struct Signing {
  std::vector<int> page_bits{12};  // One CodeDirectory for each.
  std::string certificate;
};
Bytes sign(Bytes file, const Signing& signing = {});

size_t signature_offset(ByteView file);
// The offset of the blob that the signature lists at `index`.
size_t blob_offset(ByteView file, size_t index);
void put_big_endian(Bytes& bytes, size_t offset, uint32_t value);

}  // namespace tactus::patch
