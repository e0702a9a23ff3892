#pragma once

#include <cstdint>
#include <vector>

#include "core/base/geometry.hpp"

namespace lightcone {

// The deepest halo that a pass uses, in cells.
inline constexpr std::int64_t max_halo = 64;

// A side no longer than this is never cut, so it needs no margin for halos.
inline constexpr std::int64_t max_uncut_width = 4096;
inline constexpr std::int64_t max_uncut_height = 2 * max_halo;

// Edges that are joined with a twist or a shift, which a kernel's plain wrapping cannot do.
struct SeamRequest {
  bool x = false;
  bool y = false;
  bool kernel_joins = false;  // a grid that is one block may leave them to the kernel
  bool deep_halos = true;     // otherwise a halo across them lasts for one generation

  friend bool operator==(SeamRequest, SeamRequest) = default;
};

// What one pass over the grid has to do.
struct PassRequest {
  Rect region;  // x is a multiple of 8
  bool wrap_x = false;
  bool wrap_y = false;
  std::int64_t most_generations = 0;
  int radius = 1;
  int planes = 1;
  int effort = 1;  // as Kernel::effort
  int threads = 1;
  int vector_bits = 0;
  SeamRequest seams;

  friend bool operator==(const PassRequest&, const PassRequest&) = default;
};

// A stretch of one axis: the cells that a block writes, and those that it reads.
struct Cut {
  std::int64_t keep_first;
  std::int64_t keep_end;
  std::int64_t first;
  std::int64_t end;
};

// A block for each pair of a column and a row.
struct PassPlan {
  int generations = 0;
  std::vector<Cut> columns;
  std::vector<Cut> rows;
  Point halo;  // 0 on an axis with one cut, unless it reads across a seam
  bool kernel_joins = false;

  std::size_t blocks() const { return columns.size() * rows.size(); }
};

// Picks the blocks and the depth with the least estimated time for each generation. Deep passes
// spread the cost of loading a block and of waking threads; shallow ones waste less on halos.
PassPlan plan_pass(const PassRequest& request);

}  // namespace lightcone
