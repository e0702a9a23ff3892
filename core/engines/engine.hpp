#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/workers.hpp"
#include "core/engines/progress.hpp"
#include "core/kernel/kernel.hpp"
#include "core/pattern/cells.hpp"
#include "core/rule/topology.hpp"

namespace lightcone {

struct SimdBackend;

// All that an engine needs besides its cells.
struct EngineSetup {
  Topology topology;
  std::shared_ptr<const Kernel> kernel;
  const SimdBackend* simd = nullptr;  // for moving cells about
  std::shared_ptr<Workers> workers;
  std::uint64_t memory = 0;  // budget in bytes

  // The population and the box count the cells that have a bit in one of this many first planes.
  int counted_planes = max_planes;

  // From Rule::holds_across_edges. Without it, a halo across a seam is good for one generation.
  bool rule_holds_across_edges = false;

  std::string first_choice;  // as in SimulationOptions
};

// Holds one universe and advances it. The results are the same for every engine, instruction set
// and thread count. One caller at a time.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::string_view name() const = 0;

  // Advances until nothing remains or the stop condition is met, and records what it has done.
  // Throws LimitError where it runs out of room. Either way it then holds a whole generation.
  virtual void advance(Progress& progress) = 0;

  // Worked out when asked for.
  virtual BigInt population() = 0;
  virtual std::optional<Box> bounding_box() = 0;

  virtual Cells snapshot() = 0;

  // Whether `snapshot` is cheap, because the engine's own cells are a tree.
  virtual bool holds_tree() const { return false; }

  // As Cells::for_each_block. An engine that holds no tree hands out its own memory.
  virtual void for_each_block(const BigPoint& from, const Rect& area, const BlockVisitor& visit) = 0;

  // Where within `area` the engine is at work, measured from `from`.
  virtual std::vector<Rect> active_areas(const BigPoint& /*from*/, const Rect& /*area*/) { return {}; }
};

// `name` is one of `engine_names()`. The cells lie within the grid. Throws a UsageError where the
// engine is unknown or lacks this grid, and an InputError where the cells do not fit in memory.
std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSetup& setup, const Cells& cells);

// "auto" first.
std::vector<std::string_view> engine_names();

// Throws a UsageError for any other name.
void require_known_engine(std::string_view name);

}  // namespace lightcone
