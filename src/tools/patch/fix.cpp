#include "tools/patch/fix.hpp"

#include "tools/patch/macho.hpp"
#include "tools/patch/refusal.hpp"
#include "tools/patch/shape.hpp"
#include "tools/patch/signature.hpp"

namespace tactus::patch {
namespace {

constexpr std::string_view kDequeueSymbol = "_rt_v201_display_vsync_dequeue";
constexpr std::string_view kStatusSymbol = "_rt_v201_display_status";
constexpr uint64_t kMaxFunctionSize = 16 << 10;

// Bits 20 and 19 of the instruction are its rounding mode: 01 upwards, 11 towards zero.
constexpr uint64_t kRoundingByte = 2;
constexpr uint8_t kTowardsZero = 0x10;

uint64_t address_of(const Image& image, std::string_view name) {
  const auto count = std::ranges::count(image.symbols, name, &Symbol::name);
  if (count == 0) throw Refusal(reason::kMissingSymbol, "it does not define {}", name);
  if (count > 1) throw Refusal(reason::kDuplicateSymbol, "it defines {} {} times", name, count);
  return std::ranges::find(image.symbols, name, &Symbol::name)->address;
}

std::vector<Instruction> decode_dequeue(const Image& image) {
  const uint64_t begin = address_of(image, kDequeueSymbol);
  const uint64_t end = address_of(image, kStatusSymbol);
  const auto is_between = [&](const Symbol& s) { return s.address > begin && s.address < end; };
  if (end <= begin || std::ranges::any_of(image.symbols, is_between)) {
    throw Refusal(reason::kSymbolsNotAdjacent, "{} is not the next symbol after {}", kStatusSymbol,
                  kDequeueSymbol);
  }
  const uint64_t offset = begin - image.text.address, size = end - begin;
  if (!contains(image.text.bytes, offset, size) ||
      (begin | end | (image.text.file_offset + offset)) % kInstructionSize != 0) {
    throw Refusal(reason::kMalformedMachO, "{} is not code in __TEXT", kDequeueSymbol);
  }
  if (size > kMaxFunctionSize) {
    throw Refusal(reason::kChangedControlFlow, "the function is {} bytes long; the limit is {}",
                  size, kMaxFunctionSize);
  }
  return decode(image.text.bytes.subspan(offset, size), begin);
}

uint64_t find_site(const Image& image) {
  const std::vector<Instruction> code = decode_dequeue(image);
  const auto is_wait = [](const auto& import) { return import.second == kWaitSymbol; };
  if (std::ranges::none_of(image.imports, is_wait)) {
    throw Refusal(reason::kChangedControlFlow, "it does not import the symbol {}", kWaitSymbol);
  }
  Atoms atoms;
  return match_shape(follow_paths(code, image, atoms), atoms);
}

}  // namespace

Fix make_fix(ByteView file, Versions versions) {
  const Image image = read_image(file);
  if (versions == Versions::kReviewedOnly && image.built_for != kReviewedVersion) {
    throw Refusal(reason::kWrongVersion, "it is built for {}, not {}; --any-version allows that",
                  image.built_for, kReviewedVersion);
  }
  const uint64_t address = find_site(image);
  if (!image.signature) throw Refusal(reason::kMissingSignature, "it has no code signature");
  const Signature signature = verify_signature(file, *image.signature);

  Fix fix{.bytes = Bytes(file.begin(), file.end()),
          .architecture = image.architecture,
          .built_for = image.built_for,
          .site_address = address,
          .site_offset = image.text.file_offset + (address - image.text.address),
          .has_certificate = signature.has_certificate};
  uint8_t& rounding = fix.bytes[fix.site_offset + kRoundingByte];
  fix.was_fixed_already = rounding & kTowardsZero;
  rounding |= kTowardsZero;
  refresh_page_hashes(fix.bytes, signature, fix.site_offset);
  return fix;
}

}  // namespace tactus::patch
