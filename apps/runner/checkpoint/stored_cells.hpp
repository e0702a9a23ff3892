#pragma once

#include "apps/runner/checkpoint/checkpoint.hpp"
#include "core/pattern/cells.hpp"

namespace lightcone::app {

// The tree as it is, at a bit a cell and with each shared node once.
void save_cells(OutputArchive& archive, const Cells& cells);
Cells load_cells(InputArchive& archive);

}  // namespace lightcone::app
