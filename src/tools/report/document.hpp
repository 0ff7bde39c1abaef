#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/findings.hpp"

namespace tactus::report {

using Json = nlohmann::ordered_json;

/// The first row is the header, and the first column holds labels.
using Table = std::vector<std::vector<std::string>>;

/// What a verb has to say beyond the measurements.
struct Section {
  std::string title;
  std::vector<std::string> paragraphs;
  Table table;                 ///< May be empty. Shown after the paragraphs.
  Json keys = Json::object();  ///< Merged into the JSON of the document or run that holds it.
};

/// A run and all that was learned from it.
struct Entry {
  explicit Entry(Run measured_run, std::string source_file = {});

  [[nodiscard]] bool diagnosed() const { return analysis::can_diagnose(metrics); }

  Run run;
  std::string file;   ///< That it was read from, if any.
  std::string label;  ///< Its name, told apart from the other runs'.
  analysis::Series series;
  analysis::Metrics metrics;
  std::vector<analysis::Finding> findings;
  std::vector<std::string> unchecked;  ///< Ids of findings that it holds too little to show.
  std::vector<Section> sections;
};

/// The runs of one setting: often just one.
struct Group {
  std::string label;
  std::vector<std::size_t> runs;        ///< Indices into Document::entries.
  std::optional<std::size_t> baseline;  ///< The group that it is compared with.
};

struct Verdict {
  std::string headline;
  std::string detail;
};

/// What the table, the JSON, the page and the trace all present.
struct Document {
  std::string title;
  std::vector<Entry> entries;
  std::vector<Group> groups;  ///< See compare/groups.hpp.
  std::vector<Section> sections;
  std::optional<Verdict> choice;      ///< The verdict, if the verb itself chooses between its runs.
  std::vector<std::string> breaches;  ///< A sentence for each budget that is broken.

  /// Measures and diagnoses a run, and groups the runs afresh. The reference lasts until the next
  /// is added.
  Entry& add(Run run, std::string file = {});

  /// Why figures of different runs should not be compared.
  [[nodiscard]] std::vector<std::string> cautions() const;
};

}  // namespace tactus::report
