#include "core/engines/grid/pass_plan.hpp"

#include <unistd.h>

#include <limits>

namespace lightcone {
namespace {

// Costs are in the time that it takes to step one vector once.
constexpr double transfer_generations = 6;  // to load a block and store it again
constexpr std::int64_t seam_cells_per_vector = 4;
constexpr double parallel_start = 12'000;

// A block that is alone needs no halo, and goes on for about this long between looks at the clock.
constexpr double lone_block_work = 2e6;

// No block can be stopped, so under a costly rule passes are short.
constexpr double most_block_work = 3e7;

// Leaves room in the cache for the rows that stream in and out.
std::int64_t block_bytes() {
  static const std::int64_t cache = std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), 512L << 10);
  return cache * 5 / 8;
}

// Blocks of equal width, rounded so that with their halos they fill whole vectors.
std::vector<Cut> cut_axis(std::int64_t first, std::int64_t size, bool wraps, std::int64_t count,
                          std::int64_t halo, std::int64_t unit) {
  const std::int64_t end = first + size;
  if (count == 1) return {{first, end, first - halo, end + halo}};
  const std::int64_t units = ceil_div(size + 2 * halo * (wraps ? count : count - 1), unit);
  std::vector<Cut> cuts;
  for (std::int64_t index = 0, from = first; from < end; ++index) {
    const std::int64_t span = (units / count + (index < units % count ? 1 : 0)) * unit;
    const std::int64_t start = wraps ? from - halo : std::max(first, from - halo);
    const std::int64_t to = index + 1 == count ? end : std::min(end, start + span - halo);
    cuts.push_back({from, to, start, wraps ? to + halo : std::min(end, to + halo)});
    from = to;
  }
  return cuts;
}

struct Shape {
  std::int64_t generations;
  std::int64_t columns;
  std::int64_t rows;
  bool kernel_joins = false;
};

Point halo_of(const PassRequest& request, const Shape& shape) {
  if (shape.kernel_joins) return {};
  const std::int64_t halo = round_up(shape.generations * request.radius, 8);
  return {shape.columns > 1 || request.seams.x ? halo : 0, shape.rows > 1 || request.seams.y ? halo : 0};
}

std::int64_t block_width(const PassRequest& request, const Shape& shape) {
  return round_up(ceil_div(request.region.width, shape.columns) + 2 * halo_of(request, shape).x,
                  request.vector_bits);
}

double block_vectors(const PassRequest& request, const Shape& shape) {
  constexpr std::int64_t ghost_rows = 24;
  const std::int64_t height =
      ceil_div(request.region.height, shape.rows) + 2 * halo_of(request, shape).y + ghost_rows;
  const std::int64_t seam_cells =
      (request.seams.x ? request.region.height : 0) + (request.seams.y ? request.region.width : 0);
  const std::int64_t seams = shape.kernel_joins ? seam_cells / seam_cells_per_vector : 0;
  const std::int64_t vectors = block_width(request, shape) / request.vector_bits * height + seams;
  return static_cast<double>(vectors * request.planes);
}

// To step a block by one generation.
double block_work(const PassRequest& request, const Shape& shape) {
  return block_vectors(request, shape) * std::max(1.0, static_cast<double>(request.effort) / request.planes);
}

double cost_per_generation(const PassRequest& request, const Shape& shape) {
  const std::int64_t blocks = shape.columns * shape.rows;
  const auto generations = static_cast<double>(shape.generations);
  const double in_turn =
      static_cast<double>(ceil_div(blocks, request.threads)) *
      (block_work(request, shape) * generations + block_vectors(request, shape) * transfer_generations);
  return (in_turn + (blocks > 1 && request.threads > 1 ? parallel_start : 0)) / generations;
}

Shape best_shape(const PassRequest& request) {
  const Rect& region = request.region;
  Shape best{};
  double best_cost = std::numeric_limits<double>::infinity();
  const auto consider = [&](Shape shape) {
    const bool alone = halo_of(request, shape) == Point{};
    const auto lasting =
        static_cast<std::int64_t>((alone ? lone_block_work : most_block_work) / block_work(request, shape)) +
        1;
    shape.generations = std::min(alone ? request.most_generations : shape.generations, lasting);
    const double cost = cost_per_generation(request, shape);
    if (cost >= best_cost) return;
    best = shape;
    best_cost = cost;
  };

  const bool fits_cache =
      region.width <= max_uncut_width &&
      region.height <= block_bytes() * 8 / (round_up(region.width, request.vector_bits) * request.planes);
  const bool may_be_one_block = fits_cache || (!request.seams.deep_halos && region.width <= max_uncut_width &&
                                               region.height <= max_uncut_width);
  if (request.seams.kernel_joins && may_be_one_block) consider({1, 1, 1, true});
  const std::int64_t most_generations = request.seams.deep_halos ? request.most_generations : 1;
  for (const std::int64_t halo : {max_halo, max_halo * 3 / 4, max_halo / 2, max_halo / 4, max_halo / 8}) {
    Shape shape{std::min(halo / request.radius, most_generations), 1, 1};
    if (region.width > max_uncut_width) shape.columns = ceil_div(region.width, max_uncut_width - 2 * halo);
    if (region.height <= max_uncut_height) {
      consider(shape);
      continue;
    }
    const std::int64_t fitting_rows = block_bytes() * 8 / (block_width(request, shape) * request.planes);
    const std::int64_t fewest =
        region.height <= fitting_rows ? 1 : ceil_div(region.height, std::max(fitting_rows - 2 * halo, halo));
    const std::int64_t most = std::max(fewest, std::min(fewest + request.threads - 1, region.height / halo));
    for (shape.rows = fewest; shape.rows <= most; ++shape.rows) consider(shape);
  }
  return best;
}

}  // namespace

PassPlan plan_pass(const PassRequest& request) {
  const Shape shape = best_shape(request);
  const Rect& region = request.region;
  const Point halo = halo_of(request, shape);
  return {static_cast<int>(shape.generations),
          cut_axis(region.x, region.width, request.wrap_x, shape.columns, halo.x, request.vector_bits),
          cut_axis(region.y, region.height, request.wrap_y, shape.rows, halo.y, 1), halo, shape.kernel_joins};
}

}  // namespace lightcone
