#include "tools/capture/text.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/capture/capture.hpp"

namespace tactus::capture {
namespace {

constexpr std::size_t kBlockBytes = 256 << 10;  // With its parsed rows, fits a core's own cache.
constexpr std::size_t kLongestLine = 4 << 20;   // A longer one is handed over in pieces.

/// Old Macs end a line with a lone carriage return.
void end_lines_with_newline(std::string& block) {
  for (auto at = block.find('\r'); at != std::string::npos; at = block.find('\r', at + 1)) {
    if (block[at + 1] != '\n' && block[at + 1] != '\r') block[at] = '\n';
  }
}

}  // namespace

class Text::Decoder {
 public:
  explicit Decoder(const char* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding, &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    if (U_FAILURE(status)) throw Error(std::string("cannot decode ") + encoding + " text");
  }

  /// Replaces the bytes of `block` from `begin` on with their UTF-8.
  void decode(std::string& block, std::size_t begin, bool last) {
    raw_.assign(block, begin);
    block.resize(begin + 2 * raw_.size() + 16);
    const char* source = raw_.data();
    char* target = block.data() + begin;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, block.data() + block.size(), &source,
                   source + raw_.size(), pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), false, static_cast<UBool>(last), &status);
    if (U_FAILURE(status)) throw Error("its text cannot be decoded; save it as UTF-8");
    block.resize(target - block.data());
  }

 private:
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::string raw_;
  std::array<UChar, 4096> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
};

Text::Text(Input& input) : input_(input) {
  next(head_);
  heads_ = input_.whole_over_read();
}

Text::~Text() = default;

void Text::rewind() {
  input_.rewind();
  ended_ = false;
  at_start_ = true;
  partial_line_.clear();
  std::string head;
  next(head);
}

void Text::append(std::string& block) {
  const std::size_t begin = block.size();
  while (!ended_ && block.size() < begin + kBlockBytes) {
    const std::string_view bytes = input_.next();
    block += bytes;
    ended_ = bytes.empty();
  }
  if (std::exchange(at_start_, false)) {
    UErrorCode status = U_ZERO_ERROR;
    int mark = 0;
    const char* encoding =
        ucnv_detectUnicodeSignature(block.data(), static_cast<int>(block.size()), &mark, &status);
    if (encoding != nullptr && std::string_view(encoding) != "UTF-8") {
      decoder_ = std::make_unique<Decoder>(encoding);
    }
    block.erase(0, mark);
  }
  if (decoder_) decoder_->decode(block, begin, ended_);
}

bool Text::next(std::string& block) {
  block = partial_line_;
  partial_line_.clear();
  while (!ended_ && block.size() < kLongestLine) {
    const std::size_t searched = block.size();
    append(block);
    const std::string_view added = std::string_view(block).substr(searched);
    if (ended_ || added.size() < 2) break;
    auto end = added.rfind('\n');
    // A return in the very last byte may be the first half of "\r\n".
    if (end == std::string::npos) end = added.rfind('\r', added.size() - 2);
    if (end == std::string::npos) continue;
    partial_line_ = added.substr(end + 1);
    block.resize(searched + end + 1);
    break;
  }
  end_lines_with_newline(block);
  return !block.empty();
}

std::string Text::all(std::size_t most_megabytes) {
  std::string text = head_;
  for (std::string block; next(block);) {
    text += block;
    if (text.size() > most_megabytes << 20) {
      throw Error("is larger than the limit of " + std::to_string(most_megabytes) + " MB");
    }
  }
  return text;
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace tactus::capture
