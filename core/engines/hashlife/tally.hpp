#pragma once

#include <tsl/robin_map.h>

#include "core/engines/hashlife/forest.hpp"

namespace lightcone::hashlife {

// The population and bounds of nodes, read in place. Those of one generation are mostly those of
// the last, so it remembers them.
class Tally {
 public:
  // The highest level whose figures fit.
  static constexpr int max_level = 30;

  struct Figures {
    std::uint64_t population = 0;
    std::int32_t left = INT32_MAX;
    std::int32_t top = INT32_MAX;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
  };

  // Counts the cells that have a bit in one of the first `planes`.
  Tally(const Forest& forest, int planes);

  Figures of_root(Id root, int level);

 private:
  Figures of_node(Id id, int level);
  Figures of_square(Id id) const;

  const Forest& forest_;
  int planes_;
  std::size_t room_;  // in nodes
  tsl::robin_map<Id, Figures, IdHash> known_;
  std::size_t most_known_ = 0;
  std::uint64_t collections_ = 0;
};

}  // namespace lightcone::hashlife
