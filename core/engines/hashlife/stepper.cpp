#include "core/engines/hashlife/stepper.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lightcone::hashlife {
namespace {

// Nodes whose look-ups are in flight together.
constexpr std::size_t group_size = 12;
static_assert(5 * group_size <= Forest::max_batch);

// The fewest nodes that repay waking other threads.
constexpr std::size_t least_parallel_squares = 48;
constexpr std::size_t least_parallel_nodes = 128;

// A quad is made a row at a time, because a key is read so: a load that spans two recent stores has to wait.
using Rows = std::array<std::uint64_t, 2>;

Quad quad_of(Id north_west, Id north_east, Id south_west, Id south_east) {
  return std::bit_cast<Quad>(
      Rows{north_west | std::uint64_t{north_east} << 32, south_west | std::uint64_t{south_east} << 32});
}

// The part across the join of two.
Quad beside(const Quad& west, const Quad& east) { return quad_of(west[1], east[0], west[3], east[2]); }
Quad above(const Quad& north, const Quad& south) {
  return std::bit_cast<Quad>(Rows{std::bit_cast<Rows>(north)[1], std::bit_cast<Rows>(south)[0]});
}

// A chunk's parts are held at every level at once, so a small budget needs small chunks.
std::size_t chunk_size_for(const EngineSetup& setup) {
  const std::size_t wanted = 1024 * static_cast<std::size_t>(setup.workers->count());
  return std::clamp<std::size_t>(setup.memory / setup.kernel->planes() >> 16, 4, wanted);
}

}  // namespace

Stepper::Stepper(Forest& forest, const EngineSetup& setup)
    : forest_(forest),
      workers_(*setup.workers),
      radius_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(setup.kernel->radius() - 1)))),
      chunk_size_(chunk_size_for(setup)),
      scratch_(workers_.count()) {}

Stepper::Outcome Stepper::step(Id& node, int level, const BigInt& generations, const Kernel& kernel,
                               const StopCondition& stop, int most_collections, Id& also_keep) {
  if (generations != generations_ || &kernel != kernel_) forest_.forget_partial_results();
  generations_ = generations;
  kernel_ = &kernel;
  trailing_zeros_ = static_cast<int>(mpz_scan1(generations.get_mpz_t(), 0));
  stop_ = stop;
  collections_left_ = most_collections;
  outer_roots_ = {{&node, 1}, {&also_keep, 1}};
  frames_.resize(std::max<std::size_t>(frames_.size(), level + 1));
  try {
    if (Id& result = forest_.node(node).results[partial]; result == unknown) {
      result = claimed;
      frames_[level].work = {node};
    }
    evaluate(level, partial);
  } catch (const Abandoned& abandoned) {
    release_claims();
    return abandoned.why;
  } catch (const std::bad_alloc&) {
    release_claims();
    return Outcome::out_of_memory;
  }
  node = forest_.node(node).results[partial];
  return Outcome::done;
}

// Gives a result to each node that has been claimed at this level.
void Stepper::evaluate(int level, Span span) {
  Frame& frame = frames_[level];
  if (frame.work.empty()) return;
  if (span == partial) forest_.expect_partial_results(frame.work);
  for (std::size_t first = 0; first < frame.work.size(); first += chunk_size_) {
    const auto chunk = std::span(frame.work).subspan(first, std::min(chunk_size_, frame.work.size() - first));
    if ((work_since_poll_ += chunk.size()) > 512) {
      work_since_poll_ = 0;
      if (stop_.met()) throw Abandoned{Outcome::stopped};
    }
    if (level == forest_.base_level()) {
      evaluate_fours(span, chunk);
    } else {
      evaluate_chunk(level, span, chunk);
    }
  }
  frame.work.clear();
}

void Stepper::evaluate_fours(Span span, std::span<const Id> chunk) {
  const int most = 1 << reach(forest_.base_level());
  const int generations = span == full ? most : static_cast<int>(mpz_fdiv_ui(generations_.get_mpz_t(), most));
  make_room_for(0, chunk.size());
  const std::size_t least_parallel =
      forest_.base_level() == square_level ? least_parallel_squares : least_parallel_nodes;
  in_groups(chunk.size(), least_parallel, [&](std::size_t first, std::size_t count, Worker worker) {
    Quad quads[group_size] = {};
    Id results[group_size];
    for (std::size_t i = 0; i < count; ++i) quads[i] = forest_.node(chunk[first + i]).quad;
    forest_.leaves().step({quads, count}, *kernel_, generations, results, worker, scratch_[worker.index]);
    for (std::size_t i = 0; i < count; ++i) forest_.node(chunk[first + i]).results[span] = results[i];
  });
}

void Stepper::evaluate_chunk(int level, Span span, std::span<const Id> chunk) {
  Frame& frame = frames_[level];
  const int half_reach = reach(level - 1);
  const bool first_half_moves = span == full || mpz_tstbit(generations_.get_mpz_t(), half_reach) != 0;
  const Task first_half = first_half_moves ? Task::full_step : Task::centre;
  const Task second_half = span == full                   ? Task::full_step
                           : trailing_zeros_ < half_reach ? Task::partial_step
                                                          : Task::centre;

  const auto nine_parts = [&](std::size_t index, Quad* sides, Quad& corners) {
    const Branch* const nodes = forest_.nodes();
    corners = nodes[chunk[index]].quad;
    const Quad& nw = nodes[corners[0]].quad;
    const Quad& ne = nodes[corners[1]].quad;
    const Quad& sw = nodes[corners[2]].quad;
    const Quad& se = nodes[corners[3]].quad;
    sides[0] = beside(nw, ne);
    sides[1] = above(nw, sw);
    sides[3] = above(ne, se);
    sides[4] = beside(sw, se);
    sides[2] = above(sides[0], sides[4]);
  };
  resolve<5, 4>(level - 1, first_half, chunk.size(), frame.nine, nine_parts);

  const auto four_parts = [&](std::size_t index, Quad* parts, Quad& /*corners*/) {
    const Id* const sides = &frame.nine[5 * index];
    const Id* const corners = &frame.nine[5 * chunk.size() + 4 * index];
    parts[0] = quad_of(corners[0], sides[0], sides[1], sides[2]);
    parts[1] = quad_of(sides[0], corners[1], sides[2], sides[3]);
    parts[2] = quad_of(sides[1], sides[2], corners[2], sides[4]);
    parts[3] = quad_of(sides[2], sides[3], sides[4], corners[3]);
  };
  resolve<4, 0>(level - 1, second_half, chunk.size(), frame.four, four_parts);
  frame.nine.clear();

  make_room_for(chunk.size(), 0);
  in_groups(chunk.size(), 4 * least_parallel_nodes, [&](std::size_t first, std::size_t count, Worker worker) {
    Quad quads[group_size];
    Id results[group_size];
    std::memcpy(quads, &frame.four[4 * first], count * sizeof(Quad));
    forest_.join(quads, count, results, worker);
    for (std::size_t i = 0; i < count; ++i) forest_.node(chunk[first + i]).results[span] = results[i];
  });
  frame.four.clear();
}

// Fills `ids` with the outcome of the task for each part, of this level, of each of `count` nodes.
// split(index, parts, corners) gives the parts of a node that have to be looked up, and the ids of
// any that are its own corners. The outcomes for all corners come last.
template <std::size_t Parts, std::size_t Corners, class Split>
void Stepper::resolve(int level, Task task, std::size_t count, std::vector<Id>& ids, Split split) {
  const std::size_t all = (Parts + Corners) * count;
  const bool makes_leaves = task == Task::centre && level == forest_.base_level();
  make_room_for(makes_leaves ? 0 : all, makes_leaves ? all : 0);
  ids.resize(all);
  const auto span = static_cast<Span>(task);
  std::vector<Id>& work = frames_[level].work;
  if (task != Task::centre) work.resize(all);

  std::atomic<std::size_t> claims = 0;
  in_groups(count, least_parallel_nodes, [&](std::size_t first, std::size_t size, Worker worker) {
    Quad parts[Parts * group_size];
    Id* const part_ids = ids.data() + Parts * first;
    Id* const corner_ids = ids.data() + Parts * count + Corners * first;
    for (std::size_t i = 0; i < size; ++i) {
      Quad corners{};
      split(first + i, &parts[Parts * i], corners);
      std::copy_n(corners.begin(), Corners, corner_ids + Corners * i);
    }
    if (task == Task::centre) {
      take_centres(level, parts, Parts * size, part_ids, worker);
      for (std::size_t i = 0; i < Corners * size; ++i) parts[i] = forest_.node(corner_ids[i]).quad;
      return take_centres(level, parts, Corners * size, corner_ids, worker);
    }
    forest_.join(parts, Parts * size, part_ids, worker);
    Id won[(Parts + Corners) * group_size];
    Id* end = select_unknown({part_ids, Parts * size}, span, won);
    end = select_unknown({corner_ids, Corners * size}, span, end);
    const std::size_t won_count = claim({won, end}, span, worker);
    const std::size_t place = worker.alone ? claims.load(std::memory_order_relaxed)
                                           : claims.fetch_add(won_count, std::memory_order_relaxed);
    if (worker.alone) claims.store(place + won_count, std::memory_order_relaxed);
    std::copy_n(won, won_count, work.data() + place);
  });
  if (task == Task::centre) return;

  work.resize(claims);
  evaluate(level, span);
  const Branch* const nodes = forest_.nodes();
  for (Id& id : ids) id = nodes[id].results[span];
}

template <class Body>
void Stepper::in_groups(std::size_t count, std::size_t least_parallel, Body body) {
  const auto run = [&](std::size_t first, std::size_t end, Worker worker) {
    for (; first < end; first += group_size) body(first, std::min(group_size, end - first), worker);
  };
  if (count < least_parallel || workers_.count() == 1) return run(0, count, {});
  const std::size_t tasks = std::min<std::size_t>(2 * count / least_parallel, 2 * workers_.count());
  workers_.for_each(tasks, [&](std::size_t task, int worker) {
    run(count * task / tasks, count * (task + 1) / tasks, {worker, false});
  });
}

void Stepper::take_centres(int level, Quad* quads, std::size_t count, Id* ids, Worker worker) {
  if (level == forest_.base_level())
    return forest_.leaves().step({quads, count}, *kernel_, 0, ids, worker, scratch_[worker.index]);
  for (Quad& quad : std::span(quads, count)) {
    for (int corner = 0; corner < 4; ++corner) quad[corner] = forest_.node(quad[corner]).quad[3 - corner];
  }
  forest_.join(quads, count, ids, worker);
}

// Copies the ids of the nodes that lack a result, and returns the end of the copy.
Id* Stepper::select_unknown(std::span<const Id> ids, Span span, Id* selected) const {
  Branch* const nodes = forest_.nodes();
  for (const Id id : ids) {
    *selected = id;
    selected += std::atomic_ref(nodes[id].results[span]).load(std::memory_order_relaxed) == unknown ? 1 : 0;
  }
  return selected;
}

// Marks nodes so that each is worked out once however often it occurs. Moves those that it was the
// first to mark to the front, and counts them.
std::size_t Stepper::claim(std::span<Id> ids, Span span, Worker worker) const {
  Branch* const nodes = forest_.nodes();
  std::size_t won = 0;
  for (const Id id : ids) {
    Id& result = nodes[id].results[span];
    const Id before = worker.alone ? std::exchange(result, claimed)
                                   : std::atomic_ref(result).exchange(claimed, std::memory_order_relaxed);
    ids[won] = id;
    won += before == unknown ? 1 : 0;
  }
  return won;
}

void Stepper::make_room_for(std::size_t nodes, std::size_t leaves) {
  if (forest_.has_room_for(nodes, leaves)) return;
  if (!forest_.can_afford(nodes, leaves)) {
    Roots roots = outer_roots_;
    for (Frame& frame : frames_) roots.insert(roots.end(), {frame.work, frame.nine, frame.four});
    if (!forest_.collect(roots, stop_)) throw Abandoned{Outcome::stopped};
    if (--collections_left_ < 0 || !forest_.can_afford(nodes, leaves))
      throw Abandoned{Outcome::out_of_memory};
  }
  if (!forest_.make_room_for(nodes, leaves, stop_)) throw Abandoned{Outcome::stopped};
}

void Stepper::release_claims() {
  for (Frame& frame : frames_) {
    for (const Id id : frame.work) std::ranges::replace(forest_.node(id).results, claimed, unknown);
    frame = {};
  }
}

}  // namespace lightcone::hashlife
