#pragma once

// Hensel's notation gives a letter to each way of placing so many neighbours, up to rotation and
// reflection: the 2a of B2a is two neighbours side by side.

#include <string_view>

namespace lightcone {

// In alphabetical order. Counts 0 and 8 have none.
std::string_view hensel_letters(int count);

// The place in `hensel_letters` of the letter for these cells, whose centre is ignored; 0 where
// the count has no letters.
int hensel_index(unsigned cells);

}  // namespace lightcone
