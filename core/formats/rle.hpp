#pragma once

#include "core/formats/draft.hpp"

namespace lightcone {

// Whether a line starts like "x = 3, y = 3".
bool is_rle_header(std::string_view line);

// Whether a line could start the cells of a file that has no header.
bool looks_like_rle(std::string_view line);

// The cursor is at the header or, where there is none, at the first cells.
Cells read_rle(Draft& draft);

void write_rle(const Pattern& pattern, const TextSink& sink);

}  // namespace lightcone
