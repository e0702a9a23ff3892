#include "apps/runner/jobs/table_options.hpp"

#include "core/formats/output_file.hpp"
#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

void TableOptions::declare(Options& options) {
  options.add("--format", "F",
              "text, json (an object a line) or csv; by default text, or as -o's extension says",
              [this](const std::string& text) { format = parse_table_format(text); });
  declare_table_file(options, "-o,--output", "Write the table there, and not on standard output", path);
}

TableFormat TableOptions::format_for(const std::filesystem::path& file) const {
  const std::string extension = lower_case(file.extension().native());
  if (extension == ".csv") return TableFormat::csv;
  if (extension == ".json" || extension == ".jsonl") return TableFormat::json;
  return format.value_or(TableFormat::text);
}

void declare_table_file(Options& options, const std::string& names, const std::string& help,
                        std::optional<std::filesystem::path>& path) {
  options.add(names, "FILE", help, [&path](const std::string& text) {
    if (lower_case(text).ends_with(".gz")) throw UsageError("tables are not compressed; use a pipe to gzip");
    path = text;
  });
}

void save_text(const std::filesystem::path& path, const std::function<void(const TextSink&)>& write) {
  OutputFile file(path);
  write([&](std::string_view text) { file.write(text); });
  file.commit();
}

}  // namespace lightcone::app
