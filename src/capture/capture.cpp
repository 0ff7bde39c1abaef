#include "capture/capture.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "capture/formats.hpp"

namespace tactus::capture {
namespace {

/// Titles and system details may come before the header, but no more lines than this.
constexpr std::size_t kLongestPreamble = 200;

struct Format {
  bool (*matches)(const Header&);
  Sources (*read)(Text&, const Header&);
};

/// Each format comes before any other whose columns it includes.
constexpr std::array<Format, 6> kFormatsByHeader = {{{is_recording, read_recording},
                                                     {is_export, read_export},
                                                     {is_presentmon, read_presentmon},
                                                     {is_mangohud, read_mangohud},
                                                     {is_unreal, read_unreal},
                                                     {is_plain, read_plain}}};

/// Looks a few lines in, so that JSON under a stray title gets the JSON parser's complaint.
bool is_json(std::string_view head) {
  for (int i = 0; i < 5; ++i) {
    const std::string_view line = take_line(head);
    const auto first = line.find_first_not_of(" \t");
    if (first != std::string_view::npos && line[first] == '{') return true;
  }
  return false;
}

/// The first lines that are not blank, any of which may be the header.
std::vector<Header> possible_headers(std::string_view head) {
  std::vector<Header> headers;
  for (std::size_t line = 1; line <= kLongestPreamble && !head.empty(); ++line) {
    Header header(take_line(head));
    header.lines = line;
    const bool blank = std::ranges::count(header.names, "") == std::ssize(header.names);
    const bool json_key = header.text.find("\":") != std::string::npos;
    if (!blank && !json_key) headers.push_back(std::move(header));
  }
  return headers;
}

Sources read_sources(Text& text) {
  refuse_if_useless(text.head());
  if (is_json(text.head())) return read_capframex_json(text);

  const std::vector<Header> headers = possible_headers(text.head());
  for (const Format& format : kFormatsByHeader) {
    auto header = std::ranges::find_if(headers, format.matches);
    if (header == headers.end()) continue;
    // A title such as "Frame times" can pass for the header below it.
    while (header + 1 != headers.end() && format.matches(header[1])) ++header;
    return format.read(text, *header);
  }
  if (const auto header = header_of_bare_column(text.head())) return read_plain(text, *header);
  refuse_unknown(text.head());
}

/// The file's name, less the "_2025-01-31_23-59-59" that MangoHud adds to the program's.
std::string program_from_file(const std::string& file) {
  std::string stem = std::filesystem::path(file).stem().string();
  constexpr std::string_view kDate = "_0000-00-00_00-00-00";
  const auto fits = [](char c, char form) {
    return form == '0' ? c >= '0' && c <= '9' : c == form;
  };
  if (stem.size() > kDate.size() &&
      std::equal(stem.end() - kDate.size(), stem.end(), kDate.begin(), fits)) {
    stem.resize(stem.size() - kDate.size());
  }
  return printable(stem);
}

template <typename Open>
std::vector<Run> read_stream(Open open, const std::string& name, const Options& options) {
  try {
    auto stream = open();
    Text text(stream);
    std::vector<Run> runs = select_runs(read_sources(text), options);
    for (Run& run : runs) {
      if (run.name.empty()) run.name = program_from_file(name);
    }
    return runs;
  } catch (const Error& error) {
    throw Error(printable(name) + ": " + error.what());
  }
}

}  // namespace

std::vector<Run> read_capture(const std::filesystem::path& path, const Options& options) {
  return read_stream([&] { return open_file(path); }, path.string(), options);
}

std::vector<Run> parse_capture(std::string_view bytes, const std::string& name,
                               const Options& options) {
  return read_stream([&] { return std::istringstream(std::string(bytes)); }, name, options);
}

}  // namespace tactus::capture
