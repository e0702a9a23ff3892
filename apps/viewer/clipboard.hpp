#pragma once

// Cells to and from the clipboard's text. Both throw an InputError that says what to do instead.

#include <string>

#include "core/pattern/pattern.hpp"

namespace lightcone {

// RLE with no position.
std::string text_to_copy(const Cells& cells, const Rule& rule);

// The pattern's cells for a universe of `rule`. There is at least one.
Cells cells_to_paste(const Pattern& pattern, const Rule& rule);

}  // namespace lightcone
