#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/formats/life_106.hpp"
#include "core/formats/macrocell.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/pattern_file.hpp"
#include "core/formats/plaintext.hpp"
#include "core/formats/rle.hpp"
#include "core/formats/text.hpp"

namespace lightcone {
namespace {

namespace fs = std::filesystem;

struct Writer {
  Format format;
  std::string_view extension;
  void (*write)(const Pattern&, const TextSink&);
  bool holds_rule;
};

constexpr std::array writers{
    Writer{Format::rle, ".rle", write_rle, true},
    Writer{Format::macrocell, ".mc", write_macrocell, true},
    Writer{Format::plaintext, ".cells", write_plaintext, false},
    Writer{Format::life_106, ".lif", write_life_106, false},
    Writer{Format::life_106, ".life", write_life_106, false},
};

const Writer& writer_of(Format format) { return *std::ranges::find(writers, format, &Writer::format); }

bool is_gzip(const fs::path& path) { return lower_case(path.extension().native()) == ".gz"; }

// The format's refusal, where it cannot hold the pattern. The file's own errors are thrown.
std::optional<std::string> try_to_save(const Pattern& pattern, const fs::path& path) {
  const Format format = format_for(path);
  OutputFile file(path, is_gzip(path) ? OutputFile::Compression::gzip : OutputFile::Compression::none);
  bool accepted = false;
  try {
    write_pattern(pattern, format, [&](std::string_view piece) {
      accepted = true;
      file.write(piece);
    });
  } catch (const InputError& error) {
    if (accepted) throw;
    return error.what();
  }
  file.commit();
  return std::nullopt;
}

// A name that is free: ash.mc or ash-2.mc for ash.rle, and result.mc for a pipe or a device.
fs::path macrocell_beside(const fs::path& path) {
  std::error_code ignored;
  const bool is_stream = OutputFile::is_standard_output(path) || fs::is_other(path, ignored);
  fs::path stem = is_stream ? "result" : path;
  if (is_gzip(stem)) stem.replace_extension();
  stem.replace_extension();
  fs::path free = stem.native() + ".mc";
  for (int number = 2; fs::exists(fs::symlink_status(free, ignored)); ++number)
    free = fmt::format("{}-{}.mc", stem.native(), number);
  return free;
}

}  // namespace

Format format_for(const fs::path& path) {
  const std::string extension = lower_case((is_gzip(path) ? path.stem() : path).extension().native());
  if (extension.empty()) return Format::rle;
  const auto* found = std::ranges::find(writers, extension, &Writer::extension);
  if (found != writers.end()) return found->format;
  throw UsageError(
      fmt::format("{}: no format has the extension {}; use .rle, .mc, .cells or .lif, with or without .gz",
                  path.string(), extension));
}

void require_format_holds(Format format, const Rule& rule) {
  const Writer& writer = writer_of(format);
  if (writer.holds_rule || rule == Rule{}) return;
  throw InputError(
      fmt::format("{} holds only Life on the unbounded plane, and would lose {}: use .rle or .mc",
                  writer.extension, rule.name()));
}

void write_pattern(const Pattern& pattern, Format format, const TextSink& sink) {
  require_format_holds(format, pattern.rule);
  writer_of(format).write(pattern, sink);
}

std::string pattern_text(const Pattern& pattern, Format format) {
  std::string text;
  write_pattern(pattern, format, [&](std::string_view piece) { text += piece; });
  return text;
}

void save_pattern(const Pattern& pattern, const fs::path& path) {
  if (const auto refusal = try_to_save(pattern, path)) throw write_error(path, *refusal);
}

void save_result(const Pattern& pattern, const fs::path& path) {
  const auto refusal = try_to_save(pattern, path);
  if (!refusal) return;
  const fs::path other = macrocell_beside(path);
  if (try_to_save(pattern, other)) throw write_error(path, *refusal);
  throw write_error(path, fmt::format("{}. It has been saved as {}", *refusal, other.native()));
}

void require_savable(const Rule& rule, const fs::path& path) {
  try {
    require_format_holds(format_for(path), rule);
  } catch (const InputError& error) {
    throw write_error(path, error.what());
  }
  OutputFile::require_writable(path);
}

}  // namespace lightcone
