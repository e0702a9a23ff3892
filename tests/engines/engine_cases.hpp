#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "core/engines/engine.hpp"
#include "core/kernel/catalog.hpp"
#include "tests/support/naive.hpp"

namespace lightcone::test {

inline EngineSetup setup_for(const Rule& rule, int threads = 1, std::string_view simd = {}) {
  return {rule.topology,
          make_kernel(rule, find_simd(simd)),
          &find_simd(simd),
          std::make_shared<Workers>(threads),
          std::uint64_t{1} << 30,
          rule.counted_planes(),
          rule.holds_across_edges()};
}

// The engines that run on a processor and have this grid.
inline std::vector<std::string_view> engines_for(const Topology& topology) {
  if (topology.finite()) return {"auto", "grid", "tiles"};
  if (topology.unbounded()) return {"auto", "tiles", "hashlife"};
  return {"auto", "tiles"};
}

inline void advance(Engine& engine, const BigInt& generations) {
  Progress progress(generations);
  engine.advance(progress);
  ASSERT_EQ(progress.remaining(), 0);
}

inline void expect_holds(Engine& engine, const CellMap& expected) {
  EXPECT_EQ(engine.population(), expected.size());
  EXPECT_TRUE(engine.bounding_box().value_or(Box{}) == Box::of(bounds_of(expected)));
  EXPECT_TRUE(to_map(engine.snapshot()) == expected);
}

}  // namespace lightcone::test
