#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "core/formats/pattern_file.hpp"
#include "lightcone/error.hpp"
#include "tests/support/cell_map.hpp"

namespace lightcone::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

inline const std::filesystem::path cases_folder = LIGHTCONE_SOURCE_DIR "/tests/formats/cases";

inline CellMap glider(Point corner = {}) { return drawn({".O.", "..O", "OOO"}, corner); }

inline Pattern parse(std::string_view text, const ReadOptions& options = {}) {
  return parse_pattern(text, "text", options);
}
inline CellMap cells_in(std::string_view text, const ReadOptions& options = {}) {
  return to_map(parse(text, options).cells);
}

inline std::string input_error_of(const std::function<void()>& job) {
  try {
    job();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline std::string refusal_of(std::string_view text, const ReadOptions& options = {}) {
  return input_error_of([&] { parse(text, options); });
}

}  // namespace lightcone::test
