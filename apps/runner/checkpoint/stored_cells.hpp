#pragma once

#include "apps/runner/checkpoint/checkpoint.hpp"
#include "core/pattern/cells.hpp"

namespace lightcone::app {

// The tree as it is, at a bit a cell and with each shared node once.
void save_cells(OutputArchive& archive, const Cells& cells);
Cells load_cells(InputArchive& archive);

// The same for the same cells, however their tree is cut and in every release, and seldom otherwise.
// Its time follows the distinct nodes.
std::uint64_t fingerprint(const Cells& cells);

}  // namespace lightcone::app
