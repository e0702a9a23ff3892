#include <lightcone/lightcone.hpp>

#include "core/formats/pattern_file.hpp"
#include "core/simulation.hpp"

namespace lightcone {
namespace {

ReadOptions reading(std::string_view rule, const SimulationOptions& options) {
  return {.rule = rule.empty() ? std::nullopt : std::optional<std::string>(rule), .memory = options.memory};
}

}  // namespace

World World::open(std::string_view source, std::string_view rule, const SimulationOptions& options) {
  return World(Simulation(open_pattern(source, reading(rule, options)), options));
}

World World::parse(std::string_view text, std::string_view rule, const SimulationOptions& options) {
  return World(Simulation(parse_pattern(text, "the text", reading(rule, options)), options));
}

World World::soup(std::int64_t width, std::int64_t height, double density, std::uint64_t seed,
                  std::string_view rule, const SimulationOptions& options) {
  return World(Simulation(Start{{.rule = Rule::parse(rule)}, Soup{width, height, density, seed}}, options));
}

World::World(Simulation simulation) : simulation_(std::make_unique<Simulation>(std::move(simulation))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

bool World::advance(const mpz_class& generations, std::optional<std::chrono::nanoseconds> time_limit) {
  AdvanceOptions options;
  const Clock::time_point now = Clock::now();
  if (time_limit) options.stop.deadline = now + std::min(*time_limit, Clock::time_point::max() - now);
  return simulation_->advance(generations, options) == StopReason::generations;
}

std::string World::rule() const { return simulation_->rule().name(); }
mpz_class World::generation() const { return simulation_->generation(); }
mpz_class World::population() { return simulation_->population(); }

std::optional<Region> World::bounding_box() {
  const std::optional<Box> box = simulation_->bounding_box();
  if (!box) return std::nullopt;
  return Region{box->x, box->y, box->width, box->height};
}

void World::for_each_cell(const Region& region,
                          const std::function<void(std::int64_t, std::int64_t, int)>& visit) {
  if (region.width > coordinate_limit || region.height > coordinate_limit)
    throw UsageError("a region's sides may be up to 2^61");
  const Box box{region.x, region.y, region.width, region.height};
  simulation_->engine().for_each_block(
      box.corner(), box.seen_from(box.corner()), [&](ConstBitmap bitmap, const Rect& area, Point at) {
        for_each_occupied(bitmap, area, [&](Point cell) {
          visit(cell.x - area.x + at.x, cell.y - area.y + at.y, bitmap.state(cell));
        });
      });
}

std::string World::rle() { return pattern_text(simulation_->snapshot()); }
void World::save(const std::filesystem::path& path) { save_pattern(simulation_->snapshot(), path); }

}  // namespace lightcone
