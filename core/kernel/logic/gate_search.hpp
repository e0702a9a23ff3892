#pragma once

// Finds a few gates that tell one set of points from another.

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

namespace lightcone {

// One case of a boolean function: bit i of `signals` is the value of signal i.
struct Example {
  std::uint32_t signals;
  bool result;
};

// Signals 0 to 31 are those of the examples, and gate n gives signal 32 + n.
struct FoundGates {
  static constexpr int first_gate = 32;

  struct Gate {
    std::array<int, 3> operands;
    std::uint8_t table;
  };

  std::vector<Gate> gates;  // some may be unused
  int result = 0;
  bool inverted = false;
  std::int64_t effort = 0;  // follows the time that the search took
};

// One greedy attempt, with some choices left to chance. It uses only the signals that are in the
// mask `allowed`, and gives nothing where those do not settle the result. There are at most 512
// examples, some of each result. Without `ternary` it prefers gates that are cheap in two-input ones.
std::optional<FoundGates> search_gates(std::span<const Example> examples, std::uint32_t allowed, bool ternary,
                                       std::minstd_rand& random);

}  // namespace lightcone
