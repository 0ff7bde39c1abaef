#include "tools/capture/capture.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "tools/capture/formats.hpp"

namespace tactus::capture {
namespace {

/// Titles and system details may come before the header, but no more lines than this.
constexpr std::size_t kLongestPreamble = 200;

struct Format {
  bool (*matches)(const Header&);
  Sources (*read)(Text&, const Header&);
};

/// Each format comes before any other whose columns it includes.
constexpr std::array<Format, 9> kFormatsByHeader = {{{is_recording, read_recording},
                                                     {is_export, read_export},
                                                     {is_presentmon, read_presentmon},
                                                     {is_mangohud, read_mangohud},
                                                     {is_unreal, read_unreal},
                                                     {is_nvidia_app, read_nvidia_app},
                                                     {is_afterburner, read_afterburner},
                                                     {is_gfxinfo, read_gfxinfo},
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
    const bool blank = header.named_columns() == 0;
    const bool json_key = header.text.find("\":") != std::string::npos;
    if (!blank && !json_key) headers.push_back(std::move(header));
  }
  return headers;
}

using Reader = std::function<Sources(Text&)>;

/// Null unless the text begins as a table of frames does.
Reader table_reader_for(std::string_view head) {
  // Android prints hundreds of lines of statistics above its table.
  if (head.find("---PROFILEDATA---") != std::string_view::npos) {
    return [](Text& text) { return read_gfxinfo(text, {}); };
  }
  if (is_surfaceflinger(head)) return read_surfaceflinger;
  const std::vector<Header> headers = possible_headers(head);
  for (const Format& format : kFormatsByHeader) {
    auto header = std::ranges::find_if(headers, format.matches);
    if (header == headers.end()) continue;
    // A title such as "Frame times" can pass for the header below it.
    // So can a row of units below that, but it names fewer columns.
    while (header + 1 != headers.end() && format.matches(header[1]) &&
           header[1].named_columns() >= header->named_columns())
      ++header;
    return [&format, header = *header](Text& text) { return format.read(text, header); };
  }
  if (const auto header = header_of_bare_column(head)) {
    return [header = *header](Text& text) { return read_plain(text, header); };
  }
  return nullptr;
}

Sources read_sources(Text& text) {
  refuse_if_useless(text.head());
  if (is_json(text.head())) return read_capframex_json(text);
  if (const Reader read = table_reader_for(text.head())) return read(text);
  refuse_unknown(text.head());
}

/// The file's name, less the "_2025-01-31_23-59-59" that MangoHud adds to the program's.
std::string program_from_file(const std::string& file) {
  std::string stem = file_label(file);
  constexpr std::string_view kDate = "_0000-00-00_00-00-00";
  const auto fits = [](char c, char form) {
    return form == '0' ? c >= '0' && c <= '9' : c == form;
  };
  if (stem.size() > kDate.size() &&
      std::equal(stem.end() - kDate.size(), stem.end(), kDate.begin(), fits)) {
    stem.resize(stem.size() - kDate.size());
  }
  return stem;
}

std::vector<Run> read_input(const std::function<Input()>& open, const std::string& name,
                            const Options& options) {
  try {
    Input input = open();
    Text text(input);
    std::vector<Run> runs = select_runs(read_sources(text), options);
    for (Run& run : runs) {
      if (run.name.empty()) run.name = program_from_file(name);
    }
    return runs;
  } catch (const Error& error) {
    throw Error((name == "-" ? file_label(name) : printable(name)) + ": " + error.what());
  }
}

}  // namespace

std::vector<Run> read_capture(const std::filesystem::path& path, const Options& options) {
  return read_input([&] { return open_file(path); }, path.string(), options);
}

std::vector<Run> parse_capture(std::string_view bytes, const std::string& name,
                               const Options& options) {
  return read_input([&] { return open_bytes(bytes); }, name, options);
}

bool is_capture(const std::filesystem::path& path) try {
  Input input = open_file(path);
  const Text text(input);
  refuse_if_useless(text.head());
  return is_json(text.head()) ? is_capframex_json(text.head())
                              : table_reader_for(text.head()) != nullptr;
} catch (const Unreadable&) {
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace tactus::capture
