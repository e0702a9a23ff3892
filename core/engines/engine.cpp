#include "core/engines/engine.hpp"

#include <fmt/format.h>

#include <array>

#include "core/engines/auto/auto_engine.hpp"
#include "core/engines/cuda/cuda_engine.hpp"
#include "core/engines/grid/grid_engine.hpp"
#include "core/engines/hashlife/hashlife_engine.hpp"
#include "core/engines/tiles/tiles_engine.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

struct EngineMaker {
  std::string_view name;
  std::unique_ptr<Engine> (*make)(const EngineSetup&, const Cells&);
};

constexpr std::array engine_makers{
    EngineMaker{"auto", make_auto_engine},
    EngineMaker{"grid", make_grid_engine},
    EngineMaker{"tiles", make_tiles_engine},
    EngineMaker{"hashlife", make_hashlife_engine},
    EngineMaker{"cuda",
                [](const EngineSetup& setup, const Cells& cells) { return make_cuda_engine(setup, cells); }},
};

}  // namespace

std::unique_ptr<Engine> make_engine(std::string_view name, const EngineSetup& setup, const Cells& cells) {
  require_known_engine(name);
  return std::ranges::find(engine_makers, name, &EngineMaker::name)->make(setup, cells);
}

void require_known_engine(std::string_view name) {
  if (std::ranges::count(engine_makers, name, &EngineMaker::name) != 0) return;
  throw UsageError(fmt::format("unknown engine '{}': choose from {}", name, fmt::join(engine_names(), ", ")));
}

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  names.reserve(engine_makers.size());
  for (const EngineMaker& maker : engine_makers) names.push_back(maker.name);
  return names;
}

}  // namespace lightcone
