#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "apps/common/command_line.hpp"
#include "apps/common/console.hpp"
#include "apps/runner/value.hpp"
#include "core/formats/pattern_file.hpp"

namespace lightcone::app {

enum class TableFormat {
  text,    // a header, then a line a row, in columns
  record,  // text for a single row: a line a field
  json,    // an object a line
  csv,
};

// By the names that --format takes.
TableFormat parse_table_format(const std::string& text);
std::string name_of(TableFormat format);

// --format.
void declare_format(Options& options, TableFormat& chosen);

// Text becomes a record, and the others stay as they are.
TableFormat for_single_row(TableFormat format);

struct Column {
  std::string name;
  int width = 0;             // in text; above 0 to align on the right, below 0 on the left
  bool is_box = false;       // in CSV it is then four: NAME_x, NAME_y, NAME_width and NAME_height
  bool is_optional = false;  // JSON leaves it out where it is null; not for the first column
};

TextSink sink_for(Stream stream);

// Writes rows as they come. Rows that follow each other closely are gathered for a moment, so call
// `flush` at the end and before a long pause.
class TableWriter {
 public:
  TableWriter(TableFormat format, std::vector<Column> columns, TextSink sink = sink_for(Stream::output));

  // For adding to a table that has its header already.
  void omit_header() { header_due_ = false; }

  // Text's columns then do not widen for the rows after a long value.
  void keep_widths() { widens_ = false; }

  // A value for each column.
  void write(std::span<const Value> row);
  void write(std::initializer_list<Value> row) { write(std::span(row)); }

  // Text that goes out in order with the rows.
  void write_text(std::string_view text);

  // Also writes the header, if no row has.
  void finish();
  void flush();

 private:
  void add_header();
  void add_text_row(std::span<const Value> row);
  void add_record(std::span<const Value> row);
  void add_json_row(std::span<const Value> row);
  void add_csv_row(std::span<const Value> row);
  void flush_unless_busy();

  TableFormat format_;
  std::vector<Column> columns_;
  TextSink sink_;
  std::string pending_;
  bool header_due_ = true;
  bool widens_ = true;
  std::chrono::steady_clock::time_point last_write_;
  std::chrono::steady_clock::time_point last_flush_;
};

}  // namespace lightcone::app
