#pragma once

// Between the forest and a pattern's tree. Both ways take time by the distinct nodes.

#include <tsl/robin_map.h>

#include "core/engines/hashlife/forest.hpp"
#include "core/pattern/cells.hpp"

namespace lightcone::hashlife {

static_assert(square_level == leaf_level, "a pattern's leaf is one Square");

// Throws InputError where the forest cannot afford it.
Id import_tree(Forest& forest, const NodePtr& root);

// Remembers what it has made, so that a second tree costs only what is new in it, and shares the rest.
class Exporter {
 public:
  // Keeps only the first `planes` of each leaf.
  Exporter(Forest& forest, int planes) : forest_(forest), planes_(planes) {}

  // Where memory is short it empties the forest of all else, which renumbers the root.
  NodePtr tree_of(Id& root, int level);

 private:
  NodePtr convert(Id id, int level);

  std::size_t bytes_per_node() const;
  void forget();

  Forest& forest_;
  std::size_t room_ = 0;  // in nodes
  int planes_;
  tsl::robin_map<Id, NodePtr, IdHash> known_;
  std::size_t most_known_ = 0;
  std::uint64_t collections_ = 0;
};

}  // namespace lightcone::hashlife
