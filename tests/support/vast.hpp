#pragma once

#include "tests/support/cell_map.hpp"

namespace lightcone::test {

// The leaf that holds `motif`, repeated over a square of 2^level cells a side from (0, 0).
inline Cells wallpaper(const CellMap& motif, int level) {
  NodePtr node = to_cells(motif).root();
  while (node->level < level) node = Node::branch({node, node, node, node});
  return {node, {}};
}

}  // namespace lightcone::test
