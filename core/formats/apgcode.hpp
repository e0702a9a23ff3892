#pragma once

// An apgcode names an object and spells its cells: "xq4_153" is a spaceship of period 4, the glider.
// After the underscore come strips 5 rows high, joined by 'z', with a character for each column
// (the top cell is bit 0) and w, x and y for runs of empty columns.

#include <string>
#include <string_view>

#include "core/pattern/cells.hpp"

namespace lightcone {

// By the prefix alone, so that a mistyped code gets a message of its own.
bool looks_like_apgcode(std::string_view text);

// Takes a whole code of a still life, oscillator or spaceship (xs, xp or xq). The first strip
// starts at (0, 0). Throws InputError.
Cells decode_apgcode(std::string_view code, int planes = 1);

// What follows the underscore, for the cells of plane 0 as they lie. `area` is their bounding box.
// The canonical code is the least of these over all phases and orientations, by `precedes_apgcode`.
std::string encode_apgcode_phase(ConstBitmap bitmap, const Rect& area);

inline bool precedes_apgcode(std::string_view a, std::string_view b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace lightcone
