#pragma once

// Pictures with a character a cell: plaintext (.cells), and Life 1.05, which places each of
// several pictures with a #P line.

#include "core/formats/draft.hpp"

namespace lightcone {

bool looks_like_picture(std::string_view line);

// Whether text is all '#' and '.', so that a '#' is a cell and starts no comment.
bool is_drawn_with_hashes(std::string_view sample);

Cells read_plaintext(Draft& draft);
Cells read_life_105(Draft& draft);

void write_plaintext(const Pattern& pattern, const TextSink& sink);

}  // namespace lightcone
