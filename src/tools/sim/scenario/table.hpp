#pragma once

#include <toml++/toml.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::sim {

/// Typed access to a TOML table. Each call leaves its target alone if the key is absent, returns
/// whether it was there, and throws ScenarioError with the place and the valid choices if its value
/// is wrong.
class Table {
 public:
  using Names = std::span<const std::string_view>;

  /// `source` is a file's name, or a flag's if there are no `lines` to point at.
  Table(const toml::table& table, std::string source, bool lines, std::string path = {})
      : table_(&table), source_(std::move(source)), lines_(lines), path_(std::move(path)) {}

  bool read(std::string_view key, double& target, double min, double max);
  bool read(std::string_view key, std::optional<double>& target, double min, double max);
  bool read(std::string_view key, int& target, int min, int max);
  bool read(std::string_view key, bool& target);
  bool read(std::string_view key, std::string& target);

  /// The index of the name that is the key's value, or of each name in its list.
  std::optional<int> choice(std::string_view key, Names names);
  std::vector<int> choices(std::string_view key, Names names);

  std::optional<Table> table(std::string_view key);
  std::vector<Table> tables(std::string_view key);

  /// Refuses any key that nothing has asked for.
  void finish() const;

  /// Throws, pointing at the key, or at the table if the key is absent.
  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  const toml::node* find(std::string_view key);
  [[nodiscard]] int index_in(Names names, std::string_view key, const toml::node& node) const;
  [[noreturn]] void expected(std::string_view key, const toml::node& node,
                             std::string_view what) const;
  [[noreturn]] void fail_at(const toml::node& node, std::string_view message) const;

  const toml::table* table_;
  std::string source_;
  bool lines_;
  std::string path_;  ///< Such as "display.", or empty at the top.
  std::vector<std::string_view> asked_;
};

}  // namespace tactus::sim
