// The `grid` engine, for busy finite universes: a flat row-major bitmap, stepped a light cone at
// a time.
//
// A generation takes less time than reading the cells from memory, so a pass advances by up to 64.
// It cuts the grid into blocks that fit a core's cache, and the kernel steps each with a halo as
// deep as the pass is long. The halos are worked out twice, but memory traffic and barriers fall by
// the length of the pass. Blocks read one bitmap and write their own part of a second, so neither
// their order nor the thread count matters. A grid that fits the cache is a single block, stepped
// in place, and there is no second bitmap.
//
// A pass covers only the live bounding box, grown by how far life can spread in it. Where a torus
// is cut, a margin round the bitmap gets a copy of the far side for the halos to read. A twisted
// or shifted edge gets such a margin too, unless the grid is one block and the kernel joins it.
//
// Rows are stepped in whole vectors, so a tall, thin grid is kept on its side.

#include "core/engines/grid/grid_engine.hpp"

#include <fmt/core.h>

#include "core/base/headroom.hpp"
#include "core/engines/flat_engine.hpp"
#include "core/engines/grid/pass_plan.hpp"
#include "core/engines/long_step.hpp"
#include "core/kernel/seams.hpp"
#include "core/kernel/simd/backend.hpp"
#include "core/pattern/orient.hpp"
#include "lightcone/error.hpp"

namespace lightcone {
namespace {

constexpr std::uint64_t large_sheet_bytes = 64 << 20;

Point margins_of(const Topology& topology) {
  const auto margin = [&](bool wraps, bool may_be_cut) {
    return (wraps ? may_be_cut : topology.has_seams()) ? max_halo : 0;
  };
  return {margin(topology.wraps_x(), topology.width > max_uncut_width),
          margin(topology.wraps_y(), topology.height > max_uncut_height)};
}

// The grid as it is stored: the same, or with its width and height swapped.
Topology stored_topology(const EngineSetup& setup) {
  Topology topology = setup.topology;
  const bool thin = topology.width <= setup.simd->vector_bytes * 4 && topology.height >= 1024;
  if (!thin || !setup.kernel->takes_transposed()) return topology;
  std::swap(topology.width, topology.height);
  // Where one pair of edges is joined plainly and the other is not, they change places.
  if (topology.wraps_x() != topology.wraps_y()) topology.odd_sides = !topology.odd_sides;
  return topology;
}

// A bitmap of the whole grid, with its top left at (0, 0).
struct Sheet {
  Sheet() = default;
  Sheet(const Topology& topology, int planes) {
    const Point margins = margins_of(topology);
    const std::int64_t stride = ceil_div(topology.width + 2 * margins.x, 64);
    const std::int64_t plane_words = stride * (topology.height + 2 * margins.y);
    memory = Pages(plane_words * planes * sizeof(std::uint64_t));
    cells = {memory.as<std::uint64_t>() + margins.y * stride + margins.x / 64, stride, plane_words, planes};
  }

  Pages memory;
  Bitmap cells;
  Rect live;  // holds every cell of the grid that is not empty
};

class GridEngine final : public FlatEngine {
 public:
  GridEngine(const EngineSetup& setup, const Cells& cells)
      : FlatEngine(setup, setup.topology.bounds().corner()),
        topology_(stored_topology(setup)),
        orientation_{.transposed = topology_ != setup.topology},
        grid_{0, 0, topology_.width, topology_.height},
        front_(topology_, kernel().planes()) {
    cells.for_each_block(origin(), turned(grid_), [&](ConstBitmap bitmap, const Rect& area, Point at) {
      place_cells(bitmap, {area, turned({at.x, at.y}).corner(), orientation_}, front_.cells);
    });
    if (const auto box = cells.bounding_box()) front_.live = turned(box->seen_from(origin()));
  }

  std::string_view name() const override { return "grid"; }

  void advance(Progress& progress) override {
    while (progress.should_continue()) {
      if (front_.live.empty()) return progress.record(progress.remaining());
      progress.record(pass(kernel().starting_at(progress.odd_generation()),
                           progress.remaining_up_to(std::int64_t{1} << 30), progress.stop()));
    }
  }

  BigInt population() override { return count_cells(counted_cells(), front_.live); }

  std::optional<Box> bounding_box() override {
    const Rect bounds = occupied_bounds(counted_cells(), front_.live);
    return bounds.empty() ? std::nullopt : std::optional(Box::of(turned(bounds), origin()));
  }

  // A large grid's second bitmap makes way for the snapshot, which holds the peak near two bits a cell.
  Cells snapshot() override {
    if (is_large()) back_ = {};
    return FlatEngine::snapshot();
  }

 private:
  void for_each_own_block(const Rect& area, const BlockVisitor& visit) const override {
    const Rect part = area.intersected(turned(front_.live));
    if (part.empty()) return;
    if (!orientation_.transposed) return visit(front_.cells, part, part.corner());
    constexpr std::int64_t strip_rows = 256;
    const std::int64_t stride = ceil_div(part.width, 64);
    std::vector<std::uint64_t> words(stride * strip_rows * kernel().planes());
    const Bitmap upright{words.data(), stride, stride * strip_rows, kernel().planes()};
    for (std::int64_t y = part.y; y < part.bottom(); y += strip_rows) {
      const Rect strip = part.intersected({part.x, y, part.width, strip_rows});
      place_cells(front_.cells, {turned(strip), {}, orientation_}, upright);
      visit(upright, {0, 0, strip.width, strip.height}, strip.corner());
    }
  }

  ConstBitmap counted_cells() const { return front_.cells.first_planes(setup().counted_planes); }

  // From the grid's coordinates to those of the bitmaps, or back.
  Rect turned(const Rect& area) const {
    return orientation_.transposed ? Rect{area.y, area.x, area.height, area.width} : area;
  }

  std::vector<Rect> own_active_areas() const override { return {turned(front_.live)}; }

  PassRequest request_for(std::int64_t generations) const {
    const std::int64_t halo_generations = std::min(generations, max_halo / kernel().radius());
    const Rect reach = front_.live.grown(halo_generations * kernel().radius());
    const bool crosses_x = reach.x < 0 || reach.right() > grid_.width;
    const bool crosses_y = reach.y < 0 || reach.bottom() > grid_.height;
    PassRequest request{.wrap_x = crosses_x && topology_.wraps_x(),
                        .wrap_y = crosses_y && topology_.wraps_y(),
                        .radius = kernel().radius(),
                        .planes = kernel().planes(),
                        .effort = kernel().effort(),
                        .threads = setup().workers->count(),
                        .vector_bits = setup().simd->vector_bytes * 8};
    if (topology_.has_seams() && (crosses_x != request.wrap_x || crosses_y != request.wrap_y))
      return across_seams(request, generations);
    const Rect& across = request.wrap_x ? grid_ : reach;
    const Rect& down = request.wrap_y ? grid_ : reach;
    request.region = Rect::between(across.x & ~7, down.y, across.right(), down.bottom()).intersected(grid_);
    request.most_generations = halo_generations;
    if (request.region == grid_) {
      if (topology_.has_seams()) return across_seams(request, generations);
      // With nothing left to grow into, the pass may go on for as long as it likes.
      request.wrap_x = topology_.wraps_x();
      request.wrap_y = topology_.wraps_y();
      request.most_generations = generations;
    }
    return request;
  }

  PassRequest across_seams(PassRequest request, std::int64_t generations) const {
    request.region = grid_;
    request.wrap_x = request.wrap_y = true;
    request.most_generations = generations;
    request.seams = {.x = !topology_.wraps_x(),
                     .y = !topology_.wraps_y(),
                     .kernel_joins = kernel().takes_seams(),
                     .deep_halos = setup().rule_holds_across_edges};
    return request;
  }

  // Returns the generations done, which are none where it was stopped.
  int pass(const Kernel& stepper, std::int64_t most_generations, const StopCondition& stop) {
    const PassRequest request = request_for(most_generations);
    if (request != planned_) plan_ = plan_pass(planned_ = request);
    const bool in_place = plan_.blocks() == 1;
    const Point margins{request.wrap_x ? plan_.halo.x : 0, request.wrap_y ? plan_.halo.y : 0};
    if (margins != Point{}) fill_margins(margins);
    if (!in_place && back_.memory.size() == 0) add_back();
    if (!in_place && !request.region.contains(back_.live)) clear_cells(back_.cells, back_.live);
    if (plan_.kernel_joins && !seams_) seams_.emplace(topology_);

    const Bitmap target = in_place ? front_.cells : back_.cells;
    if (!in_place) back_.live = request.region;
    LongStep long_step(stop);
    setup().workers->for_each(plan_.blocks(), [&](std::size_t index, int worker) {
      if (index != 0 && long_step.should_give_up()) return;
      const Cut& column = plan_.columns[index % plan_.columns.size()];
      const Cut& row = plan_.rows[index / plan_.columns.size()];
      stepper.step({.source = front_.cells,
                    .area = Rect::between(column.first, row.first, column.end, row.end),
                    .wrap_x = request.wrap_x && plan_.halo.x == 0 && !request.seams.x,
                    .wrap_y = request.wrap_y && plan_.halo.y == 0 && !request.seams.y,
                    .target = target,
                    .keep = Rect::between(column.keep_first, row.keep_first, column.keep_end, row.keep_end),
                    .seams = plan_.kernel_joins ? &*seams_ : nullptr,
                    .transposed = orientation_.transposed},
                   plan_.generations, scratch(worker));
    });
    if (long_step.given_up()) return 0;
    if (!in_place) std::swap(front_, back_);
    front_.live = occupied_bounds(front_.cells, request.region);
    return plan_.generations;
  }

  bool is_large() const { return front_.memory.size() > std::min(setup().memory / 8, large_sheet_bytes); }

  void add_back() {
    if (is_large()) release_free_heap();  // that of the starting cells, or of a snapshot
    back_ = Sheet(topology_, kernel().planes());
  }

  void fill_margins(Point margins) {
    const Point corner = topology_.bounds().corner();
    const Rect framed{-margins.x, -margins.y, grid_.width + 2 * margins.x, grid_.height + 2 * margins.y};
    topology_.for_each_piece(framed.moved(corner), [&](const Placement& placed) {
      const Placement piece = placed.moved(-corner, -corner);
      if (piece.seen() != grid_) place_cells(front_.cells, piece, front_.cells);
    });
  }

  Topology topology_;  // as stored
  Orientation orientation_;
  Rect grid_;
  Sheet front_;
  Sheet back_;
  PassRequest planned_;
  PassPlan plan_;
  std::optional<Seams> seams_;
};

}  // namespace

double grid_engine_bytes(const EngineSetup& setup) {
  const Topology topology = stored_topology(setup);
  const Point margins = margins_of(topology);
  return 2.0 * setup.kernel->planes() * static_cast<double>(round_up(topology.width + 2 * margins.x, 64)) *
         static_cast<double>(topology.height + 2 * margins.y) / 8;
}

std::unique_ptr<Engine> make_grid_engine(const EngineSetup& setup, const Cells& cells) {
  if (!setup.topology.finite()) {
    throw UsageError(
        "the grid engine needs a finite grid, such as B3/S23:T256,256; the tiles engine has this one");
  }
  require_memory(fmt::format("a {}x{} grid", setup.topology.width, setup.topology.height),
                 grid_engine_bytes(setup), setup.memory);
  return std::make_unique<GridEngine>(setup, cells);
}

}  // namespace lightcone
