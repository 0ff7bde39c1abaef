#include "tools/patch/fixture.hpp"

#include <arpa/inet.h>

#include <cstring>
#include <stdexcept>

#include "tools/patch/refusal.hpp"

namespace tactus::patch {
namespace {

const std::string kFixtures = TACTUS_SOURCE_DIR "/tests/tools/patch/fixtures";

void run_tool(test::Arguments arguments, const test::Arguments& more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
  const test::Outcome outcome = test::run_program(arguments);
  if (outcome.status != 0) throw std::runtime_error(arguments[0] + " failed: " + outcome.err);
}

uint32_t get_word(ByteView bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.subspan(offset, 4).data(), 4);
  return word;
}

void put_word(Bytes& bytes, size_t offset, uint32_t word) {
  std::memcpy(&bytes.at(offset), &word, 4);
}

size_t last_command(ByteView file, uint32_t type) {
  size_t found = 0;
  for (size_t i = 0, at = 32; i < get_word(file, 16); ++i, at += get_word(file, at + 4)) {
    if (get_word(file, at) == type) found = at;
  }
  return found;
}

constexpr uint32_t kSegmentCommand = 0x19, kSignatureCommand = 0x1d;

std::string big_endian(std::initializer_list<size_t> words) {
  Bytes bytes(4 * words.size());
  for (size_t i = 0; i < words.size(); ++i) put_big_endian(bytes, 4 * i, words.begin()[i]);
  return text_of(bytes);
}

std::string make_blob(uint32_t magic, const std::string& body) {
  return big_endian({magic, 8 + body.size()}) + body;
}

std::string make_directory(ByteView code, int page_bits, const std::string& entitlements) {
  const std::string identifier = std::string("com.example.compositor") + '\0';
  const size_t header = 96, special_slots = 5, page = size_t{1} << page_bits;
  const size_t pages = (code.size() + page - 1) / page;
  std::string body =
      big_endian({0x20500, 2, header + identifier.size() + 32 * special_slots, header,
                  special_slots, pages, code.size(), 0x20020000U + page_bits});
  body.resize(header - 8);
  body += identifier + text_of(sha256(bytes_of(entitlements))) + std::string(4 * 32, '\0');
  for (size_t at = 0; at < code.size(); at += page) {
    body += text_of(sha256(code.subspan(at, std::min(page, code.size() - at))));
  }
  return make_blob(0xfade0c02, body);
}

std::string make_signature(ByteView code, const Signing& signing) {
  const std::string entitlements = make_blob(0xfade7171, "<plist><key>display</key></plist>");
  std::vector<std::pair<size_t, std::string>> blobs;
  for (const int bits : signing.page_bits) {
    const size_t slot = blobs.empty() ? 0 : 0xfff + blobs.size();
    blobs.emplace_back(slot, make_directory(code, bits, entitlements));
  }
  blobs.emplace_back(5, entitlements);
  blobs.emplace_back(0x10000, make_blob(0xfade0b01, signing.certificate));
  std::string index = big_endian({blobs.size()}), contents;
  for (const auto& [slot, blob] : blobs) {
    index += big_endian({slot, 12 + 8 * blobs.size() + contents.size()});
    contents += blob;
  }
  return make_blob(0xfade0cc0, index + contents);
}

}  // namespace

Bytes build_fixture(const Recipe& recipe) {
  const test::TempDir dir;
  test::write_file(dir / "dequeue.inc", recipe.dequeue);
  test::Arguments sources{kFixtures + "/compositor.c"}, objects = recipe.linker_flags;
  if (!recipe.second_source.empty()) {
    sources.push_back(test::write_file(dir / "second.c", recipe.second_source));
  }
  for (const std::string& source : sources) {
    objects.push_back(dir / (std::to_string(objects.size()) + ".o"));
    run_tool({TACTUS_CLANG, "-target",
              recipe.architecture + "-apple-" + recipe.system + recipe.version, "-ffreestanding",
              recipe.optimisation, recipe.truncates ? "-DROUND=" : "-DROUND=__builtin_ceil", "-I",
              dir.path(), "-c", source, "-o", objects.back()},
             recipe.compiler_flags);
  }
  run_tool({recipe.linker, "-arch", recipe.architecture, "-platform_version", recipe.system,
            recipe.version, recipe.version, "-no_uuid", kFixtures + "/libSystem.tbd", "-o",
            dir / "wakeboardd"},
           objects);
  return bytes_of(test::read_file(dir / "wakeboardd"));
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  const size_t at = text.find(from);
  if (at == std::string_view::npos || at != text.rfind(from)) {
    throw std::invalid_argument("not there exactly once: " + std::string(from));
  }
  return std::string(text).replace(at, from.size(), to);
}

std::string text_of(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Bytes bytes_of(std::string_view text) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  return {bytes, bytes + text.size()};
}

std::vector<size_t> differences(ByteView a, ByteView b) {
  std::vector<size_t> offsets;
  for (size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    if (i >= a.size() || i >= b.size() || a[i] != b[i]) offsets.push_back(i);
  }
  return offsets;
}

std::string verdict(ByteView file) {
  try {
    make_fix(file, Versions::kReviewedOnly);
    return "accepted";
  } catch (const Refusal& refusal) {
    return refusal.name();
  }
}

Bytes sign(Bytes file, const Signing& signing) {
  file.resize(signature_offset(file));
  const size_t size = make_signature(file, signing).size();
  const size_t linkedit = last_command(file, kSegmentCommand);
  const size_t linkedit_size = file.size() + size - get_word(file, linkedit + 40);
  put_word(file, last_command(file, kSignatureCommand) + 12, size);
  put_word(file, linkedit + 32, linkedit_size);  // In memory.
  put_word(file, linkedit + 48, linkedit_size);  // In the file.
  return bytes_of(text_of(file) + make_signature(file, signing));
}

size_t signature_offset(ByteView file) {
  return get_word(file, last_command(file, kSignatureCommand) + 8);
}

size_t blob_offset(ByteView file, size_t index) {
  const size_t signature = signature_offset(file);
  return signature + ntohl(get_word(file, signature + 16 + 8 * index));
}

void put_big_endian(Bytes& bytes, size_t offset, uint32_t value) {
  put_word(bytes, offset, htonl(value));
}

}  // namespace tactus::patch
