#include "tools/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "tools/report/compare/standings.hpp"
#include "tools/report/comparison.hpp"
#include "tools/report/names.hpp"
#include "tools/report/verdict.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

constexpr std::size_t kLongestProse = 96;
constexpr std::size_t kGap = 3;  // Between columns.

std::string wrap(std::string_view text, std::size_t indent, std::size_t width) {
  std::istringstream words{std::string(text)};
  std::string lines;
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > std::min(width, kLongestProse)) {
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

std::string section_text(const Section& section, std::size_t width) {
  if (section.paragraphs.empty() && section.table.empty()) return {};
  std::string text = '\n' + wrap(section.title, 0, width);
  for (const std::string& paragraph : section.paragraphs) text += wrap(paragraph, 2, width);
  std::istringstream rows(to_text(section.table, width - 2));
  for (std::string row; std::getline(rows, row);) text += (row.empty() ? "" : "  ") + row + '\n';
  return text;
}

/// A remedy is given once, however many runs need it.
std::string entry_text(const Entry& entry, std::set<std::string>& remedies, std::size_t width) {
  std::string text = fmt::format("\nFindings for {}\n", printable(entry.label));
  if (looks_healthy(entry)) text += "  No pacing fault found.\n";
  for (analysis::Finding finding : entry.findings) {
    if (!remedies.insert(finding.remedy).second) finding.remedy.clear();
    text += to_text(finding, width);
  }
  const analysis::RateLimit& limit = entry.metrics.limit;
  const bool is_a_finding =
      limit.cause == analysis::Limit::kGpu || limit.cause == analysis::Limit::kCpu;
  if (!is_a_finding && entry.diagnosed()) {
    text += wrap(fmt::format("Limited by: {}. {}", name_of(limit.cause), limit.reason), 2, width);
  }
  if (const std::string spots = blind_spots(entry); !spots.empty()) text += wrap(spots, 2, width);
  for (const std::string& note : entry.run.notes) text += wrap("Note: " + note, 2, width);
  for (const Section& section : entry.sections) text += section_text(section, width);
  return text;
}

}  // namespace

std::string to_text(const Table& table, std::size_t width) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], columns_of(printable(row[column])));
    }
  }
  std::string text;
  for (std::size_t begin = 1, end = 1; !widths.empty(); begin = end) {
    for (std::size_t used = widths[0]; end < widths.size(); ++end) {
      used += kGap + widths[end];
      if (used > width && end > begin) break;
    }
    for (const auto& row : table) {
      text += fmt::format("{:<{}}", row.empty() ? "" : printable(row[0]), widths[0]);
      for (std::size_t column = begin; column < std::min(end, row.size()); ++column) {
        text += fmt::format("{:>{}}", printable(row[column]), kGap + widths[column]);
      }
      text += '\n';
    }
    if (end == widths.size()) break;
    text += '\n';
  }
  return text;
}

std::string to_text(const analysis::Finding& finding, std::size_t width) {
  return wrap(fmt::format("[{}] {}: {}", name_of(finding.severity), finding.id, finding.title), 2,
              width) +
         wrap(finding.summary, 6, width) +
         (finding.remedy.empty() ? "" : wrap("Remedy: " + finding.remedy, 6, width));
}

std::string to_text(const Document& document, std::size_t width) {
  const Verdict verdict = verdict_on(document);
  std::string text = wrap(verdict.headline, 0, width) + wrap(verdict.detail, 2, width);
  const Standings standings(document);
  if (!standings.rows.empty()) text += '\n' + to_text(standings_table(document, standings), width);
  if (!standings.method.empty()) text += '\n' + wrap(standings.method, 0, width);
  for (const std::string& caution : document.cautions()) text += '\n' + wrap(caution, 0, width);
  text += '\n' + to_text(comparison_table(document), width);
  std::set<std::string> remedies;
  for (const Entry& entry : document.entries) text += entry_text(entry, remedies, width);
  for (const Section& section : document.sections) text += section_text(section, width);
  return text;
}

}  // namespace tactus::report
