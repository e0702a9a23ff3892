#include "apps/runner/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/formats/text.hpp"
#include "lightcone/error.hpp"

namespace lightcone::app {

TableFormat parse_table_format(const std::string& text) {
  for (const TableFormat format : {TableFormat::text, TableFormat::json, TableFormat::csv}) {
    if (lower_case(text) == name_of(format)) return format;
  }
  throw UsageError("expected text, json or csv, not " + excerpt(text));
}

std::string name_of(TableFormat format) {
  return format == TableFormat::json ? "json" : format == TableFormat::csv ? "csv" : "text";
}

void declare_format(Options& options, TableFormat& chosen) {
  options.add("--format", "F", "text (the default), json (an object a line) or csv",
              [&chosen](const std::string& text) { chosen = parse_table_format(text); });
}

TableFormat for_single_row(TableFormat format) {
  return format == TableFormat::text ? TableFormat::record : format;
}

TextSink sink_for(Stream stream) {
  return [stream](std::string_view text) { print(text, stream); };
}

TableWriter::TableWriter(TableFormat format, std::vector<Column> columns, TextSink sink)
    : format_(format), columns_(std::move(columns)), sink_(std::move(sink)) {}

void TableWriter::write(std::span<const Value> row) {
  assert(row.size() == columns_.size());
  add_header();
  switch (format_) {
    case TableFormat::text: add_text_row(row); break;
    case TableFormat::record: add_record(row); break;
    case TableFormat::json: add_json_row(row); break;
    case TableFormat::csv: add_csv_row(row); break;
  }
  flush_unless_busy();
}

void TableWriter::write_text(std::string_view text) {
  pending_ += text;
  flush_unless_busy();
}

void TableWriter::finish() {
  add_header();
  flush();
}

void TableWriter::flush() {
  if (!pending_.empty()) sink_(pending_);
  pending_.clear();
  last_flush_ = std::chrono::steady_clock::now();
}

void TableWriter::flush_unless_busy() {
  using namespace std::chrono_literals;
  constexpr std::size_t most_pending = std::size_t{64} << 10;
  const auto now = std::chrono::steady_clock::now();
  if (now - std::exchange(last_write_, now) > 200us || now - last_flush_ > 20ms ||
      pending_.size() > most_pending)
    flush();
}

void TableWriter::add_header() {
  if (!std::exchange(header_due_, false)) return;
  std::vector<Value> names;
  for (const Column& column : columns_) {
    if (column.is_box && format_ == TableFormat::csv) {
      for (const char* part : {"_x", "_y", "_width", "_height"}) names.emplace_back(column.name + part);
    } else {
      names.emplace_back(column.name);
    }
  }
  if (format_ == TableFormat::text) add_text_row(names);
  if (format_ != TableFormat::csv) return;
  for (const Value& name : names) {
    name.append_csv(pending_);
    pending_ += &name == &names.back() ? '\n' : ',';
  }
}

void TableWriter::add_text_row(std::span<const Value> row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    Column& column = columns_[index];
    if (index != 0) pending_ += "  ";
    const std::size_t start = pending_.size();
    row[index].append_text(pending_);
    // A column widens for a value that overflows it, so that later rows line up again.
    const auto length = static_cast<int>(pending_.size() - start);
    const int width = std::max(std::abs(column.width), length);
    if (widens_) column.width = column.width > 0 ? width : -width;
    if (column.width > 0) {
      pending_.insert(start, width - length, ' ');
    } else if (index + 1 < row.size()) {
      pending_.append(width - length, ' ');
    }
  }
  pending_ += '\n';
}

void TableWriter::add_record(std::span<const Value> row) {
  std::size_t width = 0;
  for (const Column& column : columns_) width = std::max(width, column.name.size());
  for (std::size_t index = 0; index < row.size(); ++index) {
    pending_ += fmt::format("{:{}}  ", columns_[index].name, width);
    row[index].append_text(pending_);
    pending_ += '\n';
  }
}

void TableWriter::add_json_row(std::span<const Value> row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (columns_[index].is_optional && row[index].is_null()) continue;
    // The names are the program's own, and need no escaping.
    pending_.append(index == 0 ? "{\"" : ",\"").append(columns_[index].name).append("\":");
    row[index].append_json(pending_);
  }
  pending_ += "}\n";
}

void TableWriter::add_csv_row(std::span<const Value> row) {
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (columns_[index].is_box && row[index].is_null()) pending_ += ",,,";
    row[index].append_csv(pending_);
    pending_ += index + 1 == row.size() ? '\n' : ',';
  }
}

}  // namespace lightcone::app
