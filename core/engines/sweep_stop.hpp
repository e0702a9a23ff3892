#pragma once

namespace lightcone {

// Where a run of a sweep ends.
enum class SweepStop {
  // At the cap.
  none,

  // At the first generation without cells, if that is at most the cap.
  extinct,

  // At `first`, if and only if first + period <= cap. `first` is the earliest generation whose cells
  // ever recur, and `period` the least time in which they do. An empty universe has period 1. Where
  // the background flashes, its phase must recur too.
  stable,
};

}  // namespace lightcone
