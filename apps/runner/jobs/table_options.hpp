#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "apps/runner/table.hpp"

namespace lightcone::app {

// --format, and -o where it names a table.
struct TableOptions {
  std::optional<TableFormat> format;
  std::optional<std::filesystem::path> path;  // empty for standard output

  void declare(Options& options);

  TableFormat main_format() const { return format.value_or(format_for(path.value_or(""))); }

  // By the extension .csv, .json or .jsonl, and otherwise by --format.
  TableFormat format_for(const std::filesystem::path& file) const;
};

// An option that names a file for a table.
void declare_table_file(Options& options, const std::string& names, const std::string& help,
                        std::optional<std::filesystem::path>& path);

// Writes the file all or nothing. "-" is standard output.
void save_text(const std::filesystem::path& path, const std::function<void(const TextSink&)>& write);

}  // namespace lightcone::app
