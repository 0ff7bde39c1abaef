#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "report/comparison.hpp"
#include "report/names.hpp"
#include "report/verdict.hpp"

namespace tactus::report {
namespace {

constexpr std::size_t kLineWidth = 96;

std::string wrap(std::string_view text, std::size_t indent) {
  std::istringstream words{std::string(text)};
  std::string lines;
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > kLineWidth) {
      lines += line + '\n';
      line.clear();
    }
    line.append(line.empty() ? indent : 1, ' ').append(printable(word));
  }
  return lines + line + '\n';
}

std::size_t columns_of(const std::string& text) {
  // fmt pads by display width, so what it adds tells how wide the text is.
  const std::size_t padded = 2 * text.size();
  return padded + text.size() - fmt::formatted_size("{:{}}", text, padded);
}

std::string section_text(const Section& section) {
  if (section.paragraphs.empty() && section.table.empty()) return {};
  std::string text = '\n' + printable(section.title) + '\n';
  for (const std::string& paragraph : section.paragraphs) text += wrap(paragraph, 2);
  std::istringstream rows(to_text(section.table));
  for (std::string row; std::getline(rows, row);) text += "  " + row + '\n';
  return text;
}

/// A remedy is given once, however many runs need it.
std::string entry_text(const Entry& entry, std::set<std::string>& remedies) {
  std::string text = fmt::format("\nFindings for {}\n", printable(entry.label));
  if (looks_healthy(entry)) text += "  No pacing fault found.\n";
  for (analysis::Finding finding : entry.findings) {
    if (!remedies.insert(finding.remedy).second) finding.remedy.clear();
    text += to_text(finding);
  }
  if (const std::string spots = blind_spots(entry); !spots.empty()) text += wrap(spots, 2);
  for (const std::string& note : entry.run.notes) text += wrap("Note: " + note, 2);
  for (const Section& section : entry.sections) text += section_text(section);
  return text;
}

}  // namespace

std::string to_text(const Table& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], columns_of(printable(row[column])));
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      text += column == 0 ? fmt::format("{:<{}}", cell, widths[column])
                          : fmt::format("   {:>{}}", cell, widths[column]);
    }
    text += '\n';
  }
  return text;
}

std::string to_text(const analysis::Finding& finding) {
  return fmt::format("  [{}] {}: {}\n", name_of(finding.severity), finding.id, finding.title) +
         wrap(finding.summary, 6) +
         (finding.remedy.empty() ? "" : wrap("Remedy: " + finding.remedy, 6));
}

std::string to_text(const Document& document) {
  std::string text = to_text(comparison_table(document));
  for (const std::string& caution : document.cautions()) text += '\n' + wrap(caution, 0);
  std::set<std::string> remedies;
  for (const Entry& entry : document.entries) text += entry_text(entry, remedies);
  for (const Section& section : document.sections) text += section_text(section);
  return text;
}

}  // namespace tactus::report
