#pragma once

// Patterns to and from files and text. docs/formats.md describes the formats and their limits.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/pattern/pattern.hpp"

namespace lightcone {

struct ReadOptions {
  // Replaces the file's rule, as though it stood in the header.
  std::optional<std::string> rule;

  // Where rule files are looked for, after the pattern's own folder.
  std::vector<std::filesystem::path> rule_folders;

  std::uint64_t memory = 0;  // bytes that the cells may take; 0: `default_memory_budget()`
};

// The one place where a rule's text, from a file or an option, becomes a Rule.
Rule resolve_rule(std::string_view text, const ReadOptions& options);

// These three tell the format by content, and throw an InputError that names the source, the line
// and the cause. `name` stands for the source in messages, such as "the clipboard".
Pattern parse_pattern(std::string_view text, std::string_view name, const ReadOptions& options = {});

// The file may be gzipped. "-" is standard input.
Pattern load_pattern(const std::filesystem::path& path, const ReadOptions& options = {});

// Takes what a user may type for a pattern: a path, "-", a built-in name, a census soup's name or an apgcode,
// in that order of preference.
Pattern open_pattern(std::string_view source, const ReadOptions& options = {});

enum class Format { rle, macrocell, plaintext, life_106 };

// By the extension, before any ".gz"; RLE where there is none. Throws a UsageError for one that
// is not known.
Format format_for(const std::filesystem::path& path);

// Throws an InputError where the format would lose the rule or its states.
void require_format_holds(Format format, const Rule& rule);

// Takes text piece by piece.
using TextSink = std::function<void(std::string_view)>;

// These three throw an InputError, before any text, where the format cannot hold the pattern.
void write_pattern(const Pattern& pattern, Format format, const TextSink& sink);
std::string pattern_text(const Pattern& pattern, Format format = Format::rle);

// In the format of the extension, through an OutputFile: all or nothing. "-" is standard output.
void save_pattern(const Pattern& pattern, const std::filesystem::path& path);

// The same, for a pattern that took work to reach. Where it has outgrown the format it goes to a new
// macrocell file beside `path`, which the InputError names.
void save_result(const Pattern& pattern, const std::filesystem::path& path);

// Throws what `save_pattern` would for this path and rule, and changes nothing. For use before a
// long run.
void require_savable(const Rule& rule, const std::filesystem::path& path);

}  // namespace lightcone
