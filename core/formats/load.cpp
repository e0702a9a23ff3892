#include <fmt/core.h>

#include "core/analysis/census/soups.hpp"
#include "core/formats/apgcode.hpp"
#include "core/formats/builtin_patterns.hpp"
#include "core/formats/draft.hpp"
#include "core/formats/input_file.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/formats/recognise.hpp"

namespace lightcone {
namespace {

namespace fs = std::filesystem;

Pattern read_pattern(const std::function<ByteSource()>& open, std::string_view name,
                     const ReadOptions& options) {
  // A mistake in this rule is not the file's.
  std::optional<Rule> forced_rule;
  if (options.rule) forced_rule = resolve_rule(*options.rule, options);

  std::optional<TextInput> input;
  try {
    Draft draft(input.emplace(open()), options, std::move(forced_rule));
    return draft.finish(recognise(draft)(draft));
  } catch (const InputError& error) {
    throw placed_in(name, input ? input->line_number() : PlacedError::whole_file, error);
  } catch (const std::bad_alloc&) {
    throw InputError(fmt::format("{}: the pattern does not fit in memory", name));
  }
}

}  // namespace

Rule resolve_rule(std::string_view text, const ReadOptions& options) {
  const std::vector<std::string> folders(options.rule_folders.begin(), options.rule_folders.end());
  return Rule::parse(text, folders);
}

Pattern parse_pattern(std::string_view text, std::string_view name, const ReadOptions& options) {
  return read_pattern([&] { return source_of(text); }, name, options);
}

Pattern load_pattern(const fs::path& path, const ReadOptions& options) {
  ReadOptions beside_file = options;
  beside_file.rule_folders.insert(beside_file.rule_folders.begin(),
                                  path.has_parent_path() ? path.parent_path() : ".");
  return read_pattern([&] { return open_input_file(path); }, path == "-" ? "standard input" : path.native(),
                      beside_file);
}

Pattern open_pattern(std::string_view source, const ReadOptions& options) {
  std::error_code ignored;
  const fs::file_status status = fs::status(source, ignored);
  if (source == "-" || (fs::exists(status) && !fs::is_directory(status)))
    return load_pattern(source, options);
  if (const BuiltinPattern* builtin = find_builtin_pattern(source))
    return parse_pattern(builtin->rle, source, options);
  if (const std::optional<NamedSoup> soup = parse_soup_name(source)) {
    return {cells_of(census_soup(soup->text, soup->symmetry)),
            resolve_rule(options.rule.value_or(soup->rule), options)};
  }
  if (fs::exists(status) || source.find_first_of("./") != std::string_view::npos)
    return load_pattern(source, options);
  if (looks_like_apgcode(source)) return parse_pattern(source, source, options);
  throw InputError(
      fmt::format("{}: no such file or built-in pattern; `lightcone patterns` lists those", source));
}

}  // namespace lightcone
