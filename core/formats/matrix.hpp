#pragma once

// A number for each cell, as spreadsheets, NumPy, MATLAB, C and Lisp write a matrix.

#include "core/formats/draft.hpp"

namespace lightcone {

// Where a matrix starts in a line: at 0, after a name as in "glider = [[0, 1, 0],", or at `npos`.
std::size_t find_matrix(std::string_view line);

Cells read_matrix(Draft& draft);

}  // namespace lightcone
