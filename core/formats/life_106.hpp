#pragma once

// Life 1.06: the coordinates of each live cell, a pair a line.

#include "core/formats/draft.hpp"

namespace lightcone {

// For text with no header. Throws an InputError where it could as well be a matrix.
bool looks_like_coordinates(std::string_view sample);

Cells read_life_106(Draft& draft);
void write_life_106(const Pattern& pattern, const TextSink& sink);

}  // namespace lightcone
