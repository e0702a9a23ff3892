#include "core/rule/table/table_search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/formats/input_file.hpp"
#include "core/formats/text.hpp"
#include "core/rule/rule_names.hpp"

namespace lightcone {
namespace {

namespace fs = std::filesystem;

constexpr std::array all_tables{
#include "builtin_tables.inc"  // made by patterns/CMakeLists.txt
};

// With no separator it cannot leave its folder, and with no blank, comma or control character it can
// stand in a pattern's header.
bool is_plain_name(std::string_view name) {
  return !name.empty() && std::ranges::none_of(name, [](unsigned char c) {
    return c <= ' ' || c == 0x7F || is_one_of(static_cast<char>(c), "/\\,");
  });
}

// A pipe or a device of that name could block for ever.
TablePtr load_if_file(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return nullptr;
  TextInput input([&path, source = ByteSource()](char* buffer, std::size_t size) mutable {
    if (!source) source = open_input_file(path);  // here, so that a failure is given the file's name
    return source(buffer, size);
  });
  return std::make_shared<const RuleTable>(read_rule_table(input, path.stem(), path));
}

}  // namespace

std::span<const BuiltinTable> builtin_tables() { return all_tables; }

TablePtr find_table_file(std::string_view name, std::span<const std::string> folders) {
  if (!is_plain_name(name)) return nullptr;
  for (const std::string& folder : folders) {
    if (TablePtr table = load_if_file(fs::path(folder) / std::string(name).append(".rule"))) return table;
  }
  return nullptr;
}

TablePtr find_table_file_in_any_case(std::string_view name, std::span<const std::string> folders) {
  if (!is_plain_name(name)) return nullptr;
  const std::string wanted = lower_case(name) + ".rule";
  for (const std::string& folder : folders) {
    std::vector<fs::path> matches;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      if (lower_case(entry->path().filename().native()) == wanted) matches.push_back(entry->path());
    }
    if (matches.size() > 1) {
      throw InputError(fmt::format("{} has several files named {} but for letter case", folder, wanted));
    }
    if (TablePtr table = matches.empty() ? nullptr : load_if_file(matches.front())) return table;
  }
  return nullptr;
}

TablePtr find_builtin_table(std::string_view name) {
  for (const BuiltinTable& table : all_tables) {
    if (name_key(table.name) != name_key(name)) continue;
    return std::make_shared<const RuleTable>(
        parse_rule_table(table.text, std::string(table.name), "built in"));
  }
  return nullptr;
}

}  // namespace lightcone
